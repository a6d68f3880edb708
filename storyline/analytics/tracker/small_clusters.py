"""A lower threshold for joining the smallest clusters, in news where few articles stand alone."""

import numpy as np

from storyline.analytics.tracker.arrays import Floats, Indices, Mask
from storyline.analytics.tracker.classifier import Scorer
from storyline.analytics.tracker.joining import join
from storyline.analytics.tracker.window import Pairs, Window

USUAL_LONE_SHARE = 0.3
UNSEEN_ARTICLES = 100  # at the usual share, so that a small window proves nothing
LARGEST_LEFTOVER = 3


def place_small_clusters(
    window: Window, labels: Indices, ties: Pairs, listed: Mask, scorer: Scorer
) -> Indices:
    """The labels after the smallest new clusters have been scored again, more leniently.

    The share of articles that are alone estimates the chance that the next one is a new
    story (Good–Turing). Where it is lower than usual, the odds of joining rise in proportion.
    """
    size = np.bincount(labels, minlength=len(window))
    lone = np.count_nonzero(size == 1) + USUAL_LONE_SHARE * UNSEEN_ARTICLES
    leniency = np.log(USUAL_LONE_SHARE * (len(window) + UNSEEN_ARTICLES) / lone)
    if leniency <= 0:
        return labels

    def lenient(window: Window, labels: Indices, pairs: Pairs) -> Floats:
        leftover = (np.bincount(labels) <= LARGEST_LEFTOVER)[labels] & ~listed
        heard = leftover[pairs.first] | leftover[pairs.second]
        scores = np.zeros(len(heard))
        scores[heard] = scorer(window, labels, pairs.where(heard)) + leniency
        return scores

    return join(window, labels, ties, listed, lenient)
