"""Agglomerative clustering that merges groups whose kernel densities overlap."""

import numpy as np
from scipy.sparse import csr_array

from storyline.analytics.text.chain_vectors import Indices


def merge_dense(affinity: csr_array, groups: Indices, threshold: float) -> Indices:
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
        index, partner = np.arange(affinity.shape[0]), _best_matches(affinity, threshold)
        groups = np.where(partner[partner] == index, np.minimum(index, partner), index)
        if (groups == index).all():
            return labels


def _best_matches(affinity: csr_array, threshold: float) -> Indices:
    """The group that each overlaps most, or itself if none passes. Ties go to the first."""
    pairs, mass = affinity.tocoo(), affinity.diagonal()
    # Rounded, so that a pair's two directions agree.
    overlap = (pairs.data / np.sqrt(mass[pairs.row] * mass[pairs.col])).round(6)
    passing = (overlap > threshold) & (pairs.row != pairs.col)
    rows, columns = pairs.row[passing], pairs.col[passing]
    order = np.lexsort((columns, -overlap[passing], rows))
    matched, first = np.unique(rows[order], return_index=True)
    partner = np.arange(len(mass))
    partner[matched] = columns[order][first]
    return partner
