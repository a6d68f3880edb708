"""Stricter thresholds for joining clusters that are already listed. A wrong merge is for good."""

import numpy as np

from storyline.analytics.tracker.arrays import Floats, Indices, Mask
from storyline.analytics.tracker.classifier import Scorer
from storyline.analytics.tracker.pair_features import pair_features
from storyline.analytics.tracker.window import Pairs, Window

MERGE_MARGIN = 2.0  # in log-odds, divided by the size of the smaller cluster
LEAST_SHARED_WORDS = 0.4  # the cosine of their TF-IDF centroids
DRIFT_COST = 0.4  # in log-odds, times the logarithm of (carried articles / BROAD)
BROAD = 20


def with_guards(scorer: Scorer, listed: Mask) -> Scorer:
    """The scorer, with guards against drift and against hasty merges.

    The centre of a large, running cluster resembles everything on its subject, so the more `listed`
    articles it carries, the surer a newcomer must be.

    Two listed clusters must have come to use the same words, and small ones must be surer, because
    a few articles can resemble each other by chance.
    """

    def guarded(window: Window, labels: Indices, pairs: Pairs) -> Floats:
        carried = np.bincount(labels[listed], minlength=len(window))
        breadth = np.maximum(carried[pairs.first], carried[pairs.second]) / BROAD
        scores = scorer(window, labels, pairs) - DRIFT_COST * np.log(np.maximum(breadth, 1))
        merges = listed[pairs.first] & listed[pairs.second] & (scores > 0)
        if merges.any():
            evidence, _ = pair_features(window, labels, pairs.where(merges))
            converged = evidence.shared_words**2 >= LEAST_SHARED_WORDS
            margin = MERGE_MARGIN / np.exp(evidence.smaller)
            scores[merges] = np.where(converged, scores[merges] - margin, 0)
        return np.asarray(scores)

    return guarded
