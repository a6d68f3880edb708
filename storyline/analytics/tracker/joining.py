"""Join clusters, surest first. Nothing here ever takes an article out of its cluster.

A cluster's label is the row of one of its articles, so labels can index any array of the window.
"""

import numpy as np

from storyline.analytics.tracker.arrays import Floats, Indices, Mask, maxima
from storyline.analytics.tracker.classifier import Scorer
from storyline.analytics.tracker.window import Pairs, Window

# The score that a join needs in each round. Sure joins go first, so that doubtful ones are scored
# on whole clusters and not on single articles.
THRESHOLDS = (3.0, 2.0, 1.0, 0.5) + (0.0,) * 20
# Clusters whose parts were all scored lower than this are not worth scoring again.
HOPELESS = -5.0


def join(window: Window, labels: Indices, ties: Pairs, listed: Mask, scorer: Scorer) -> Indices:
    """The labels after every join that the scorer accepts between clusters that `ties` connect.

    In each round a cluster joins its best match if that is its senior and is staying put. A
    cluster that was `listed` in the previous edition is senior to one that was not, and then the
    larger is. So two listed clusters can merge only directly, never through a newcomer.
    """
    count = len(window)
    pairs, _ = between_clusters(ties, labels)
    scores: Floats = np.zeros(len(pairs.first))
    grown = np.ones(count, bool)
    for threshold in THRESHOLDS:
        stale = (grown[pairs.first] | grown[pairs.second]) & (scores > HOPELESS)
        scores[stale] = scorer(window, labels, pairs.where(stale))

        rank = np.bincount(labels, minlength=count) + count * listed
        leaving, joined = _moves(pairs.where(scores > threshold), scores[scores > threshold], rank)
        if not len(leaving) and threshold == 0:
            break
        successor = np.arange(count)
        successor[leaving] = joined
        labels = successor[labels]
        grown = np.bincount(joined, minlength=count) > 0
        pairs, became = between_clusters(pairs, successor)
        scores = maxima(became[became >= 0], scores[became >= 0], len(pairs.first))
    return labels


def attach(window: Window, labels: Indices, ties: Pairs, scorer: Scorer) -> Indices:
    """The labels after each lone article that `ties` start from has joined its best match, if any.

    All are scored against the clusters as they stand, so none can draw in another or bridge two.
    """
    pairs, _ = between_clusters(ties, labels)
    scores = scorer(window, labels, pairs)
    rank = np.ones(len(window), np.intp)
    rank[ties.first] = 0
    accepted = pairs.where(scores > 0)
    leaving, joined = _moves(accepted, scores[scores > 0], rank)
    labels = labels.copy()
    labels[leaving] = joined
    return labels


def between_clusters(ties: Pairs, labels: Indices) -> tuple[Pairs, Indices]:
    """Ties summed into pairs of clusters, and the pair that each tie is in: -1 if within one.

    >>> ties = Pairs(np.array([0, 0, 2]), np.array([1, 2, 1]), np.array([0.9, 0.25, 0.5]))
    >>> pairs, became = between_clusters(ties, labels=np.array([0, 0, 2]))
    >>> [each.tolist() for each in pairs], became.tolist()
    ([[0], [2], [0.75]], [-1, 0, 0])
    """
    a, b = labels[ties.first], labels[ties.second]
    apart = a != b
    keys = np.minimum(a, b) * len(labels) + np.maximum(a, b)
    distinct, pair = np.unique(keys[apart], return_inverse=True)
    became = np.full(len(keys), -1)
    became[apart] = pair
    strength = np.bincount(pair, ties.strength[apart]).astype(float)
    return Pairs(distinct // len(labels), distinct % len(labels), strength), became


def _moves(pairs: Pairs, scores: Floats, rank: Indices) -> tuple[Indices, Indices]:
    """The clusters that leave, and those that they join. Between equals the older is senior."""
    junior = np.where(rank[pairs.first] < rank[pairs.second], pairs.first, pairs.second)
    senior = pairs.first + pairs.second - junior
    best = maxima(np.concatenate([junior, senior]), np.tile(scores, 2), len(rank))
    wanted = scores == best[junior]
    leaving, choice = np.unique(junior[wanted], return_index=True)
    joined = senior[wanted][choice]
    stays = ~np.isin(joined, leaving)
    return leaving[stays], joined[stays]
