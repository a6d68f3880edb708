"""Split a cluster when one strand of it has grown into a separate story.

A *shoot* is a new cluster that did not join any listed one. Its *roots* are the articles that
foreshadowed it in a listed cluster, the *trunk*. In a split the roots leave the trunk together and
join the shoot, so the new story is linked to the one that it grew from.
"""

import numpy as np
from scipy.sparse import csr_array

from storyline.analytics.tracker.arrays import Floats, Indices, Mask
from storyline.analytics.tracker.classifier import Scorer
from storyline.analytics.tracker.joining import between_clusters
from storyline.analytics.tracker.merge_guards import with_guards
from storyline.analytics.tracker.window import Pairs, Window

LEAST_ARTICLES = 3  # in the shoot, in its roots, and of those that the trunk carried and keeps
MOST_PER_ROOT = 4  # a few stray articles must not tie a large new story to an old chain


def split(
    window: Window, labels: Indices, ties: Pairs, listed: Mask, movable: Mask, scorer: Scorer
) -> Indices:
    """The labels after every split that the scorer accepts. Only `movable` articles can be roots.

    The scorer must find that the roots belong with the shoot, that they also belonged in the trunk
    and were no strays, and that the branch which they form would not merge back.
    """
    branches = _candidates(window, labels, ties, listed, movable)
    if not branches:
        return labels
    shoots = np.array(list(branches))
    roots = np.array([rows[0] for rows in branches.values()])
    trunks = labels[roots]
    uprooted = labels.copy()
    for rows in branches.values():
        uprooted[rows] = rows[0]
    regrown = _joined(uprooted, shoots, roots)

    def scores(scorer: Scorer, trial: Indices, first: Indices, second: Indices) -> Floats:
        pairs, _ = between_clusters(ties, trial)
        strength = csr_array((pairs.strength, pairs[:2]), shape=(len(window), len(window)))
        between = strength[np.minimum(first, second), np.maximum(first, second)]
        return scorer(window, trial, Pairs(first, second, between))

    accepted = (
        (scores(scorer, uprooted, roots, shoots) > 0)
        & (scores(scorer, uprooted, roots, trunks) > 0)
        & (scores(with_guards(scorer, listed), regrown, roots, trunks) <= 0)
    )
    return np.where(np.isin(regrown, roots[accepted]), regrown, labels)


def _joined(labels: Indices, leaving: Indices, joined: Indices) -> Indices:
    successor = np.arange(len(labels))
    successor[leaving] = joined
    return successor[labels]


def _candidates(
    window: Window, labels: Indices, ties: Pairs, listed: Mask, movable: Mask
) -> dict[int, list[int]]:
    """The rows of each shoot's roots, all in one trunk, where every part is large enough."""
    size = np.bincount(labels, minlength=len(window))
    carried = np.bincount(labels[listed], minlength=len(window))
    is_shoot = (carried == 0) & (size >= LEAST_ARTICLES)
    # The article that names a trunk stays in it.
    may_root = movable & (labels != np.arange(len(window))) & (carried[labels] > LEAST_ARTICLES)

    strands: dict[tuple[int, int], list[int]] = {}
    for row, shoot in sorted(_leanings(window, labels, ties, may_root, is_shoot).items()):
        strands.setdefault((shoot, int(labels[row])), []).append(row)

    branches: dict[int, list[int]] = {}
    for (shoot, trunk), rows in sorted(strands.items(), key=lambda strand: -len(strand[1])):
        rooted = len(rows) >= max(LEAST_ARTICLES, size[shoot] / MOST_PER_ROOT)
        if rooted and shoot not in branches and carried[trunk] - len(rows) >= LEAST_ARTICLES:
            branches[shoot] = rows
            carried[trunk] -= len(rows)
    return branches


def _leanings(
    window: Window, labels: Indices, ties: Pairs, may_root: Mask, is_shoot: Mask
) -> dict[int, int]:
    """For each article that is nearer to a shoot than to its cluster, the nearest shoot."""
    rows = np.concatenate([ties.first, ties.second])
    shoots = labels[np.concatenate([ties.second, ties.first])]
    tied = may_root[rows] & is_shoot[shoots]
    rows, shoots = rows[tied], shoots[tied]

    size = np.bincount(labels)
    members = csr_array((np.ones(len(window), np.float32), (labels, np.arange(len(window)))))
    sums, meaning, home = members @ window.meaning, window.meaning[rows], labels[rows]
    to_shoot = np.vecdot(meaning, sums[shoots]) / size[shoots]
    to_home = np.vecdot(meaning, sums[home] - meaning) / (size[home] - 1)
    order = np.argsort(to_shoot, kind="stable")
    order = order[(to_shoot > to_home)[order]]
    return dict(zip(rows[order].tolist(), shoots[order].tolist(), strict=True))
