"""Agglomerative clustering that merges groups whose kernel densities overlap."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from storyline.analytics.text.chain_vectors import Floats, Indices

# Given each item's group and some pairs of groups, whether each pair may merge.
type Guard = Callable[[Indices, Indices, Indices], NDArray[np.bool_]]


def merge_dense(
    affinity: csr_array, groups: Indices, threshold: float, guard: Guard | None = None
) -> Indices:
    """Merge the given groups until no two overlap by more than `threshold`.

    A group is a kernel density, with one bump for each member, and two groups overlap by the
    cosine of their densities. With `K(A, B)` the sum of the affinities between their members,

        overlap(A, B) = K(A, B) / √(K(A, A) × K(B, B))

    In each round, the groups that are each other's best match merge. Unlike in DBSCAN, one item
    between two clusters cannot join them, for it adds little to either density.

    >>> affinity = csr_array([[1, 0.8, 0, 0], [0.8, 1, 0.3, 0], [0, 0.3, 1, 0.9], [0, 0, 0.9, 1]])
    >>> merge_dense(affinity, np.arange(4), threshold=0.25).tolist()
    [0, 0, 1, 1]
    """
    labels = np.arange(len(groups))
    while True:
        merged = np.unique(groups, return_inverse=True)[1]
        members = csr_array((np.ones(len(merged)), (merged, np.arange(len(merged)))))
        affinity, labels = members @ affinity @ members.T, merged[labels]
        first, second, overlap = _overlapping(affinity, threshold)
        if guard and len(first):
            allowed = guard(labels, first, second)
            first, second, overlap = first[allowed], second[allowed], overlap[allowed]
        index = np.arange(affinity.shape[0])
        partner = _best_matches(len(index), first, second, overlap)
        groups = np.where(partner[partner] == index, np.minimum(index, partner), index)
        if (groups == index).all():
            return labels


def _overlapping(affinity: csr_array, threshold: float) -> tuple[Indices, Indices, Floats]:
    """Each pair of groups that overlap enough, once, with their overlap."""
    pairs, mass = affinity.tocoo(), affinity.diagonal()
    overlap = (pairs.data / np.sqrt(mass[pairs.row] * mass[pairs.col])).round(6)
    passing = (overlap > threshold) & (pairs.row < pairs.col)
    return pairs.row[passing], pairs.col[passing], overlap[passing]


def _best_matches(count: int, first: Indices, second: Indices, overlap: Floats) -> Indices:
    """The group that each overlaps most, or itself if it is in no pair. Ties go to the first."""
    rows, columns = np.r_[first, second], np.r_[second, first]
    order = np.lexsort((columns, -np.r_[overlap, overlap], rows))
    matched, best = np.unique(rows[order], return_index=True)
    partner = np.arange(count)
    partner[matched] = columns[order][best]
    return partner
