"""Row-wise arithmetic whose cost follows the number of rows and pairs, never their square."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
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
    pair, in_first, in_second = shared_columns(vectors, first, second)
    return np.bincount(pair, in_first * in_second, len(first)).astype(float)


def shared_columns(
    vectors: csr_array, first: Indices, second: Indices
) -> tuple[Indices, Floats, Floats]:
    """For each column that both rows of a pair have: the pair, and the value in either row.

    A pair costs as much as its shorter row.
    """
    vectors.sum_duplicates()  # sorts each row, so that a column is found by bisection
    lengths = np.diff(vectors.indptr)
    first_is_short = lengths[first] <= lengths[second]
    short = np.where(first_is_short, first, second)
    rows = vectors[short]
    pair = np.repeat(np.arange(len(first)), lengths[short])
    in_long = vectors[(first + second - short)[pair], rows.indices] if rows.nnz else rows.data
    shared = in_long != 0
    pair, in_short, in_long = pair[shared], rows.data[shared], in_long[shared]
    in_order = first_is_short[pair]
    return pair, np.where(in_order, in_short, in_long), np.where(in_order, in_long, in_short)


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


def numbered(keys: Iterable[Hashable]) -> Indices:
    """A number for each key, counting up in order of first occurrence."""
    numbers: defaultdict[Hashable, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, keys), np.intp)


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
