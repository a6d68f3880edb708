"""The learned decision: the log-odds that two clusters tell the same story."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from storyline.analytics.tracker.arrays import Floats, Indices
from storyline.analytics.tracker.pair_features import PairFeatures, pair_features
from storyline.analytics.tracker.window import Pairs, Window

# The log-odds that a day between two clusters costs. It is set, not learned: most labelled stories
# are cut at midnight, and would teach that no story outlives its day.
COST_OF_A_DAY = 1.5
# The log-odds between the coarsest granularity and the finest.
GRANULARITY_RANGE = 4.0

type Scorer = Callable[[Window, Indices, Pairs], Floats]


@dataclass(frozen=True)
class Weights:
    """A logistic regression, with one slope for each feature of `PairFeatures`.

    Each feature is held between `low` and `high`, the range seen in training, so that a window
    unlike any of those is scored like the nearest of them.
    """

    intercept: float
    slope: Floats
    low: Floats
    high: Floats

    def log_odds(self, evidence: Floats) -> Floats:
        return np.asarray(evidence.clip(self.low, self.high) @ self.slope + self.intercept)


@cache
def shipped_weights() -> Weights:
    """The weights that `training/tracker.py` wrote."""
    stored = json.loads(files(__package__).joinpath("weights.json").read_text(encoding="utf-8"))
    features = [stored["features"][name] for name in PairFeatures._fields]
    slope, low, high = (
        np.array([each[key] for each in features]) for key in ("slope", "low", "high")
    )
    return Weights(stored["intercept"], slope, low, high)


def cost_of_time(days: Floats) -> Floats:
    """`COST_OF_A_DAY × log₂(1 + days)`, in log-odds.

    >>> cost_of_time(np.array([0, 1, 3])).tolist()
    [0.0, 1.5, 3.0]
    """
    return np.asarray(COST_OF_A_DAY * np.log2(1 + days))


def make_scorer(weights: Weights, granularity: float) -> Scorer:
    """A scorer whose score on a pair of clusters is positive when they should be one."""

    def scorer(window: Window, labels: Indices, pairs: Pairs) -> Floats:
        if not len(pairs.first):
            return np.zeros(0)
        evidence, days = pair_features(window, labels, pairs)
        odds = weights.log_odds(np.column_stack(evidence)) - cost_of_time(days)
        return odds - GRANULARITY_RANGE * (granularity - 0.5)

    return scorer
