"""Fit the resurgence classifier on each half of `wikipedia`, and score it on the other.

python -m training.resurgence DATA

The weights fitted on half 0 are shipped in `storyline/analytics/sagas/weights.json`.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from sklearn.linear_model import LogisticRegression

from storyline.analytics.sagas.resurgence import FITTED, Classifier, resurgences
from storyline.analytics.sagas.resurgence_features import gather
from storyline.analytics.sagas.resurgence_horizon import dead_before, utc_midnight
from storyline.model import Tracking
from training.story_sets import StorySet, load
from training.themes_replay import Tracked, tracked
from training.themes_scoring import HELD_OUT, TUNING, label_chains, resurgence_score, scored_rows


def fit(story_set: StorySet, news: Tracked, half: int) -> Classifier:
    """Learn from the candidate pairs that have no chain in the other half."""
    labelled = label_chains(story_set, news.chains)
    this_half, other_half = scored_rows(story_set, half), scored_rows(story_set, 1 - half)
    evidence, same_story = [], []
    for batch in gather(news.documents, _days(news), _dead_before(news)):
        for *pair, row in zip(batch.later, batch.earlier, batch.evidence, strict=True):
            later, earlier = (labelled.get(batch.documents[index].chain) for index in pair)
            if (
                later
                and earlier
                and later.mostly_in(this_half)
                and other_half.isdisjoint(later.urls + earlier.urls)
            ):
                evidence.append(row)
                same_story.append(later.story == earlier.story)
    model = LogisticRegression(alpha=0.1, max_iter=500).fit(evidence, same_story)
    return Classifier(tuple(model.coef_[0].round(2).tolist()), round(float(model.intercept_[0]), 2))


def report(story_set: StorySet, news: Tracked, classifier: Classifier, half: int) -> str:
    found = resurgences(news.documents, _days(news), (), _dead_before(news), classifier)
    score = resurgence_score(story_set, news.chains, ((r.later, r.earlier) for r in found), half)
    return (
        f"half {half}, threshold {classifier.threshold}: precision {score.precision:.2f} of "
        f"{score.edges} edges, recall {score.recall:.2f} of {score.returns} returns"
    )


def _days(news: Tracked) -> set[datetime]:
    return {utc_midnight(document.began) for document in news.documents}


def _dead_before(news: Tracked) -> Callable[[datetime], datetime]:
    return partial(dead_before, timeline=news.timeline, tracking=Tracking())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds stories/")
    story_set = load(parser.parse_args().data, "wikipedia")
    news = tracked(story_set, Tracking())
    for tuned, scored in ((TUNING, HELD_OUT), (HELD_OUT, TUNING)):
        classifier = fit(story_set, news, tuned)
        print(f"Fitted on half {tuned}: {classifier}")
        for threshold in (0.1, 0.3, 0.5, 0.7, 0.85):
            print("  " + report(story_set, news, replace(classifier, threshold=threshold), scored))
    print("Shipped, " + report(story_set, news, FITTED, HELD_OUT))


if __name__ == "__main__":
    main()
