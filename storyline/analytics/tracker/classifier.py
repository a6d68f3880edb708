"""The learned decision: the log-odds that two clusters tell the same story."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from storyline.analytics.tracker.arrays import Floats, Indices, Mask
from storyline.analytics.tracker.pair_features import PairFeatures, pair_features
from storyline.analytics.tracker.window import Pairs, Window

WEIGHTS = Path(__file__).with_name("weights.npz")
BATCH = 4096  # pairs at a time, to bound the memory of the hidden layer

# The log-odds that a day between two clusters costs. It is set, not learned: most labelled stories
# are cut at midnight, and would teach that no story outlives its day.
COST_OF_A_DAY = 1.5
# The log-odds that a join needs. It is above 0 because a wrong join draws in further ones.
LEAST_ODDS = 0.4
# The log-odds that a pair loses when it may be tied by chance alone.
COST_OF_CHANCE = 1.0
# The log-odds between the coarsest granularity and the finest.
GRANULARITY_RANGE = 4.0

type Scorer = Callable[[Window, Indices, Pairs], Floats]


class Weights(NamedTuple):
    """A logistic regression on `PairFeatures`, plus one hidden layer of rectified units.

    Each feature is held between `low` and `high`, the range seen in training, so that a window
    unlike any of those is scored like the nearest of them. Then it is standardised.
    """

    low: Floats
    high: Floats
    mean: Floats
    spread: Floats
    linear: Floats  # for each input
    hidden: Floats  # for each input and unit
    output: Floats  # for each unit

    def inputs(self, features: Floats) -> Floats:
        """The standardised features, and a last column of ones."""
        standard = (features.clip(self.low, self.high) - self.mean) / self.spread
        return np.column_stack([standard, np.ones(len(features))])

    def log_odds(self, features: Floats) -> Floats:
        batches = map(self.inputs, np.array_split(features, 1 + len(features) // BATCH))
        return np.concatenate(
            [x @ self.linear + np.maximum(x @ self.hidden, 0) @ self.output for x in batches]
        )


@cache
def shipped_weights() -> Weights:
    """The weights that `training/tracker.py` wrote."""
    with np.load(WEIGHTS) as stored:
        return Weights(*(stored[name] for name in Weights._fields))


def cost_of_time(days: Floats) -> Floats:
    """`COST_OF_A_DAY × log₂(1 + days)`, in log-odds.

    >>> cost_of_time(np.array([0, 1, 3])).tolist()
    [0.0, 1.5, 3.0]
    """
    return np.asarray(COST_OF_A_DAY * np.log2(1 + days))


def _tied_by_chance(evidence: PairFeatures) -> Mask:
    """Whether a pair shares just one term and little meaning, and has hardly any other neighbour.

    In a small window that tie is most of the ties that they have, which the classifier overrates.
    """
    one_term, isolated = evidence.breadth < 0.1, evidence.higher_density < 0.1
    return one_term & isolated & (evidence.mean_meaning < 0.35)


def make_scorer(weights: Weights, granularity: float) -> Scorer:
    """A scorer whose score on a pair of clusters is positive when they should be one."""

    def scorer(window: Window, labels: Indices, pairs: Pairs) -> Floats:
        if not len(pairs.first):
            return np.zeros(0)
        evidence, days = pair_features(window, labels, pairs)
        odds = weights.log_odds(np.column_stack(evidence)) - cost_of_time(days)
        odds -= COST_OF_CHANCE * _tied_by_chance(evidence)
        return odds - LEAST_ODDS - GRANULARITY_RANGE * (granularity - 0.5)

    return scorer
