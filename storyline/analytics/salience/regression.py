"""Regression salience: a chain's importance as readers and judges would rank it, from 0 to 1."""

from collections.abc import Callable, Mapping
from functools import cache
from math import log1p, tanh
from pathlib import Path

from storyline.model import Profile, Regression

FEATURES: Mapping[str, Callable[[Profile], float]] = {
    "bestPosition": lambda p: p.best_position,
    "duration": lambda p: duration(p.duration_hours),
    "earlyDuration": lambda p: duration(p.duration_hours, half=12),
    "liveShare": lambda p: p.live_share,
    "clustered": lambda p: clustered(p.average_articles),
    "clusteredPosition": lambda p: clustered(p.average_articles) * p.best_position,
    "logHours": lambda p: log1p(p.duration_hours),
    "cohesiveness": lambda p: p.cohesiveness,
    "logAverageArticles": lambda p: log1p(p.average_articles),
    "logCardinality": lambda p: log1p(p.cardinality),
    "averageSubClusters": lambda p: p.average_sub_clusters,
    "shareOfDiscourse": lambda p: p.share_of_discourse,
    "logSalience": lambda p: log1p(p.salience),
}

DEFAULT_FILE = Path(__file__).with_suffix(".json")
THESIS_FILE = Path(__file__).with_name("thesis_regression.json")


def duration(hours: float, half: float = 72) -> float:
    """From 0 to 1, and ½ at `half` hours, so that a story of months stays in the model's range."""
    return hours / (hours + half)


def clustered(average_articles: float) -> float:
    """0 for a story that is one article in a slot, and near 1 for a cluster of many."""
    return 1 - 1 / average_articles


@cache
def default_regression() -> Regression:
    return Regression.from_json(DEFAULT_FILE.read_text("utf-8"))


def thesis_regression() -> Regression:
    return Regression.from_json(THESIS_FILE.read_text("utf-8"))


def contributions(profile: Profile, model: Regression | None) -> dict[str, float]:
    """What the intercept and each feature add to a chain's score."""
    model = model or default_regression()
    terms = {name: weight * FEATURES[name](profile) for name, weight in model.weights}
    return {"intercept": model.intercept} | terms


def regression_salience(profile: Profile, model: Regression | None) -> float:
    return squash(sum(contributions(profile, model).values()))


def squash(score: float) -> float:
    """A logistic curve that keeps scores in order within 0 to 1, and leaves those near ½ alone.

    >>> squash(0.5), round(squash(0.6), 2), round(squash(1.5), 2)
    (0.5, 0.6, 0.98)
    """
    return (1 + tanh(2 * score - 1)) / 2
