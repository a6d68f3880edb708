"""Row-wise arithmetic whose cost follows the number of rows and pairs, never their square."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

type Indices = NDArray[np.intp]
type Floats = NDArray[np.floating[Any]]
type Mask = NDArray[np.bool_]

_DENSE_BATCH = 256  # pairs whose vectors fit in the processor's cache


def dense_dots(vectors: Floats, first: Indices, second: Indices) -> Floats:
    """`vectors[i] · vectors[j]` for each pair of rows."""
    dots = np.empty(len(first), vectors.dtype)
    for start in range(0, len(first), _DENSE_BATCH):
        batch = slice(start, start + _DENSE_BATCH)
        dots[batch] = np.vecdot(vectors[first[batch]], vectors[second[batch]])
    return dots


def sparse_dots(vectors: csr_array, first: Indices, second: Indices) -> Floats:
    """`vectors[i] · vectors[j]` for each pair of sparse rows.

    >>> vectors = csr_array([[1.0, 2.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 0.0]])
    >>> sparse_dots(vectors, np.array([0, 0, 2]), np.array([1, 0, 1])).tolist()
    [6.0, 5.0, 0.0]
    """
    return np.asarray(sparse_products(vectors, first, second).sum(axis=1), float)


def sparse_products(vectors: csr_array, first: Indices, second: Indices) -> csr_array:
    """The elementwise product of each pair of rows, at the cost of the shorter row."""
    vectors.sum_duplicates()  # sorts each row, so that a column is found by bisection
    lengths = np.diff(vectors.indptr)
    short = np.where(lengths[first] <= lengths[second], first, second)
    rows = vectors[short]
    if rows.nnz:
        rows.data *= vectors[np.repeat(first + second - short, lengths[short]), rows.indices]
    return rows


def strongest(matrix: csr_array, count: int) -> csr_array:
    """The `count` largest values of each row, given values from 0 to 1. Ties go to the left.

    >>> strongest(csr_array([[0.25, 0.5, 0.25], [0.0, 0.0, 1.0]]), 2).toarray().tolist()
    [[0.25, 0.5, 0.0], [0.0, 0.0, 1.0]]
    """
    lengths = np.diff(matrix.indptr)
    # Row, value and column are packed into one integer, because sorting those is many times faster
    # than sorting on three keys. The value is rounded to 16 bits.
    levels = 1 << 15
    rows = np.repeat(np.arange(len(lengths), dtype=np.int64), lengths)
    weakness = levels - (matrix.data.clip(0, 1) * levels).astype(np.int64)
    keys = np.sort(rows << 40 | weakness << 24 | matrix.indices)
    kept = np.minimum(lengths, count)
    starts = np.concatenate([[0], np.cumsum(kept)])
    keys = keys[np.arange(starts[-1]) + np.repeat(matrix.indptr[:-1] - starts[:-1], kept)]
    values = (1 - (keys >> 24 & 0xFFFF) / levels).astype(np.float32)
    return csr_array((values, keys & 0xFFFFFF, starts), shape=matrix.shape)


def membership(groups: Indices) -> csr_array:
    """A row for each group, with a 1 in the column of each member. It sums rows by group.

    >>> (membership(np.array([0, 1, 0])) @ np.array([1, 2, 4])).tolist()
    [5.0, 2.0]
    """
    return csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))


def maxima(groups: Indices, values: Floats, count: int) -> Floats:
    """The largest value in each of `count` groups; minus infinity for an empty one."""
    largest = np.full(count, -np.inf)
    np.maximum.at(largest, groups, values)
    return largest
