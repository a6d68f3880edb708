"""Tell a shared subject from a shared word, such as "Texas" or "World Cup"."""

import numpy as np
from scipy.sparse import csr_array

from storyline.analytics.text.chain_vectors import Floats, Indices
from storyline.analytics.text.words import unit_rows

NAME_TERMS = 2


def split_likeness(
    terms: csr_array, labels: Indices, first: Indices, second: Indices
) -> tuple[Floats, Floats]:
    """For pairs of groups, their terms' cosine in two parts: from two main terms, and the rest.

    `terms` has a row for each chain, and `labels` the group that each chain is in.

    >>> rows = csr_array(np.array([[1, 1, 1, 1, 0], [1, 1, 1, 0, 1], [1, 1, 1, 1, 0]], np.float32))
    >>> np.round(split_likeness(rows, np.arange(3), np.array([0, 0]), np.array([1, 2])), 2).tolist()
    [[0.5, 0.5], [0.25, 0.5]]
    """
    members = csr_array((np.ones(len(labels), np.float32), (labels, np.arange(len(labels)))))
    centroids = unit_rows(members @ terms)
    shared = centroids[first].multiply(centroids[second]).tocoo()
    order = np.lexsort((-shared.data, shared.row))
    rows = shared.row[order]
    beyond = np.arange(len(rows)) - np.searchsorted(rows, rows) >= NAME_TERMS
    name, rest = (
        np.bincount(rows, shared.data[order] * part, minlength=len(first))
        for part in (~beyond, beyond)
    )
    return name, rest
