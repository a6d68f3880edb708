"""Fit the saga classifier, and score it on the days that it was not fitted to.

Which pairs come up depends on the joins made before. So each round groups the news with the
classifiers of the round before, and adds the pairs that it met to the examples (DAgger).
"""

import argparse
from dataclasses import asdict
from pathlib import Path
from statistics import fmean

import numpy as np

from storyline.analytics.sagas.classifier import WEIGHTS, Classifier
from storyline.analytics.sagas.grouping import group
from training.sagas.examples import Examples, Recorder
from training.sagas.fitting import by_cosine, crossed, fit
from training.sagas.scoring import across_languages, saga_f1
from training.sagas.sets import TrainingSet, training_sets

ROUNDS = 5


def one_round(news: TrainingSet, classifiers: list[Classifier]) -> list[Examples]:
    decide = crossed(classifiers, news.folds()) if classifiers else by_cosine
    recorder = Recorder(news, decide)
    found = news.found(group(news.chains, news.lone, recorder))
    f1 = fmean(saga_f1(news.truth, found).values())
    together = across_languages(news.truth, found, news.polish)
    print(f"  {news.name}: saga F1 {f1:.3f}, Polish with English {together:.2f}", flush=True)
    return recorder.examples


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cache", type=Path, help="a file in which to keep the tracked chains")
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()

    tracked = training_sets(arguments.data, arguments.cache)
    examples: list[Examples] = []
    for number in range(ROUNDS):
        print(f"Round {number + 1}")
        classifiers = [fit(examples, fold) for fold in (0, 1)] if examples else []
        for news in tracked:
            examples += one_round(news, classifiers)
    np.savez_compressed(arguments.output, **asdict(fit(examples)))
