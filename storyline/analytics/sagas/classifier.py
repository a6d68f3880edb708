"""The learned decision: the chance that two sagas are one story."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from storyline.analytics.sagas.candidates import Candidates
from storyline.analytics.text.chain_vectors import Floats

WEIGHTS = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True)
class Classifier:
    """A neural network with one hidden layer, on `Features`.

    Each feature is clipped to the range seen in training, so that a collection unlike any of
    those is judged like the nearest of them.
    """

    low: Floats
    high: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def __call__(self, pairs: Candidates) -> Floats:
        hidden = pairs.features.clip(self.low, self.high) @ self.hidden + self.hidden_bias
        return np.asarray(expit(np.maximum(hidden, 0) @ self.output + self.output_bias))


@cache
def shipped_classifier() -> Classifier:
    """The classifier that `training/sagas` fitted."""
    with np.load(WEIGHTS) as file:
        return Classifier(**file)
