"""Fit the classifier that tells a development's reports from previews and reactions.

python -m training.developments DATA

It learns from January to April of `stream-2023`, and lists the verbs of those months too.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import fill

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from storyline.analytics.developments.classifier import WEIGHTS, features
from storyline.analytics.developments.clustering import clusters
from storyline.analytics.developments.roles import headline_scores, ranking
from storyline.analytics.developments.similarity import texts_of
from storyline.analytics.developments.verbs import VERBS
from storyline.analytics.text.words import STOP_WORDS
from storyline.analytics.tracker.edition import UNLISTED
from storyline.ingest import ReadOptions, read
from storyline.model import Article
from training.sagas.scoring import labels
from training.tracker_data import with_kinds

LABELS = Path(__file__).with_name("development_labels.txt")
_AFTER_MODAL = re.compile(r"\b(?:will|would|could|should|must|(?:plans|set|agreed) to) ([a-z]+)")


def list_verbs(articles: Iterable[Article]) -> None:
    """Write the words that often follow "will" and the like."""
    counts = Counter(verb for a in articles for verb in _AFTER_MODAL.findall(a.summary))
    common = {word for word, count in counts.items() if count >= 3 and not word.endswith("ly")}
    verbs = sorted(common - STOP_WORDS | {"be", "become", "get"})
    VERBS.write_text(fill(" ".join(verbs), 100) + "\n", "utf-8")


def labelled_sagas(data: Path, articles: Iterable[Article]) -> list[list[Article]]:
    """The articles of each, in time order."""
    saga_of = labels(data, "stream-2023")
    sagas = defaultdict(list)
    for article in with_kinds(a for a in articles if a.url in saga_of):
        if article.url and article.kind not in UNLISTED:
            sagas[saga_of[article.url]].append(article)
    return [sorted(its, key=lambda a: (a.at, a.id)) for its in sagas.values()]


def examples(sagas: Iterable[list[Article]]) -> Iterator[tuple[dict[str, float], bool, int]]:
    """The features, label and saga of each labelled article that is in its headline's cluster."""
    lines = (line.split() for line in LABELS.read_text("utf-8").splitlines() if line[0] != "#")
    judged = {headline: {x[1:]: x[0] == "+" for x in others} for headline, *others in lines}
    for saga, articles in enumerate(sagas):
        for texts, alike in clusters(texts_of(articles)):
            rows = {text.article.id: row for row, text in enumerate(texts)}
            for headline in sorted(rows.keys() & judged):
                ranked = dict.fromkeys([rows[headline], *ranking(headline_scores(texts, alike))])
                columns = features(texts, alike, list(ranked))
                for id, label in judged[headline].items():
                    if id in rows:
                        yield {name: its[rows[id]] for name, its in columns.items()}, label, saga


def fit(sagas: Iterable[list[Article]]) -> None:
    rows, truth, groups = zip(*examples(sagas), strict=True)
    x, y = np.array([list(row.values()) for row in rows]), np.array(truth)
    model = LogisticRegression(alpha=0.1, fit_intercept=False, max_iter=1000)
    odds = cross_val_predict(
        model, x, y, groups=groups, cv=GroupKFold(), method="decision_function"
    )
    print(f"{len(y)} articles, {y.mean():.0%} reports. On sagas left out of training:")
    print(f"accuracy {np.mean((odds > 0) == y):.3f}, AUC {roc_auc_score(y, odds):.3f}")
    weights = dict(
        zip(rows[0], model.fit(x, y).coef_[0].astype(float).round(3).tolist(), strict=True)
    )
    WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds stream-2023/ and sagas/")
    data = parser.parse_args().data
    files = sorted((data / "stream-2023").glob("2023-0[1-4].*"))
    news = [article for file in files for article in read(str(file), ReadOptions()).articles]
    list_verbs(news)
    fit(labelled_sagas(data, news))
