"""Find the clusters that have no core: those whose articles share one word at most.

Each join can look right and the whole still be only a subject, such as all the articles on "AI".
"""

import numpy as np

from storyline.analytics.tracker.arrays import Floats, Indices, Mask, maxima, membership
from storyline.analytics.tracker.classifier import Scorer
from storyline.analytics.tracker.joining import join
from storyline.analytics.tracker.window import Pairs, Window

LEAST_ARTICLES = 5  # fewer say too little about what they share
LEAST_COSINE = 0.055
CLOSE_TIE = 0.55  # as between two outlets' reports of one event
STRICTNESS = 2.0  # in log-odds


def coreless(window: Window, labels: Indices) -> Mask:
    """Whether each article is in a cluster that has no core.

    A cluster has one if the mean TF-IDF cosine of its pairs of articles reaches `LEAST_COSINE`
    without the term that adds most to it. A story that fills much of the window makes its terms
    common, so it is also enough that over half of its titles have each of two terms, or that its
    articles' strongest ties average `CLOSE_TIE`.
    """
    members = membership(labels)
    size = np.bincount(labels)
    shared = ((members @ window.words).power(2) - members @ window.words.power(2)).tocoo()
    strongest = maxima(shared.row, shared.data, len(size)).clip(0)
    cosine = (shared.sum(axis=1) - strongest) / np.maximum(size * (size - 1), 1)

    uses = (members @ window.titles.sign()).tocoo()
    common = np.bincount(uses.row[uses.data > size[uses.row] / 2], minlength=len(size))
    nearest = members @ window.nearest / np.maximum(size, 1)
    has_core = (cosine >= LEAST_COSINE) | (common >= 2) | (nearest >= CLOSE_TIE)
    return np.asarray((size >= LEAST_ARTICLES) & ~has_core)[labels]


def regroup_coreless(
    window: Window, labels: Indices, start: Indices, ties: Pairs, listed: Mask, scorer: Scorer
) -> Indices:
    """The labels after each coreless cluster is put back as at the `start`, and joined strictly.

    That saves the real stories in it.
    """
    loose = coreless(window, labels)
    if not loose.any():
        return labels

    def strict(window: Window, labels: Indices, pairs: Pairs) -> Floats:
        return scorer(window, labels, pairs) - STRICTNESS

    within = ties.where(loose[ties.first] & loose[ties.second])
    return join(window, np.where(loose, start, labels), within, listed, strict)
