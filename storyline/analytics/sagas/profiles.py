"""Sum up the sagas that are in view at one time: their terms, meaning and days."""

from collections.abc import Sequence
from datetime import datetime

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from storyline.analytics.sagas.horizon import DAY, HORIZON, LARGE, LONG_HORIZON
from storyline.analytics.text.chain_vectors import PRIOR, Corpus, Floats, Indices
from storyline.analytics.text.embeddings import unit_vectors
from storyline.model.sagas import Member

NAME = 0.6  # a term that is capitalised more often than this counts as a name
PREFIX = 4  # letters of a name that tend to survive inflection and transliteration
RARE = 0.02  # a term in less of a saga than this is left out of its profile


class Members:
    """Chains and articles as matrices, with one row each."""

    def __init__(self, members: Sequence[Member]) -> None:
        self.corpus = Corpus.of([member.wording for member in members])
        self.began = np.array([_in_days(member.began) for member in members])
        self.ended = np.array([_in_days(member.ended) for member in members])
        self.sizes = np.array([member.size for member in members], np.float32)
        self.languages = _numbered([member.wording.language for member in members])
        self.prefixes = _numbered([term[:PREFIX] for term in self.corpus.vocabulary])
        weights = self.corpus.weights
        self.capitals = csr_array(
            (self.corpus.capitals, weights.indices, weights.indptr), shape=weights.shape
        )

    def near(self, rows: Indices) -> NDArray[np.bool]:
        """Which members are within their horizon of the time in which these ones ended."""
        first, last = self.ended[rows].min(), self.ended[rows].max()
        reach = np.where(self.sizes >= LARGE, LONG_HORIZON.days, HORIZON.days)
        return np.asarray(np.maximum(self.began - last, first - self.ended) <= reach)


class Window:
    """The members that are in view, and the statistics of their terms."""

    def __init__(self, members: Members, rows: Indices) -> None:
        self.rows = rows
        self.sizes, self.languages = members.sizes[rows], members.languages[rows]
        weights = members.corpus.weights[rows]
        used = np.bincount(weights.indices, minlength=weights.shape[1]) > 0
        columns = (np.cumsum(used, dtype=np.int32) - 1)[weights.indices]
        self.weights = csr_array(
            (weights.data, columns, weights.indptr), shape=(len(rows), int(used.sum()))
        )
        capitals = members.capitals[rows].data
        upper, lower = (np.bincount(columns, capitals == sign, used.sum()) for sign in (1, -1))
        self.nameness = (upper + 0.25) / (upper + lower + 0.5)
        self.prefixes = members.prefixes[used]

        # Each language's mean is subtracted, or all Polish news would seem to be one story.
        meanings = members.corpus.meanings[rows]
        counts = np.bincount(self.languages).astype(np.float32) + PRIOR
        centres = (indicator(self.languages) @ meanings) / counts[:, None]
        self.meanings = meanings - centres[self.languages]

        # A member's articles are taken to fall on three days, and mostly early in its life.
        began, ended = members.began[rows], members.ended[rows]
        days = np.floor(began[:, None] + (ended - began)[:, None] * [0.1, 0.35, 0.75])
        self.calendar, day = np.unique(days.ravel(), return_inverse=True)
        self.days = csr_array(
            (np.full(days.size, 1 / 3, np.float32), (np.arange(days.size) // 3, day))
        )


class Profiles:
    """A row for each language of each saga: the mean of its members, weighted by their articles.

    Languages are kept apart so that a Polish chain is compared with a saga's Polish terms.
    """

    def __init__(self, window: Window, labels: Indices) -> None:
        self.window = window
        count = window.languages.max() + 1
        keys, row = np.unique(labels[window.rows] * count + window.languages, return_inverse=True)
        self.sagas, self.languages = np.divmod(keys, count)
        self.sizes = np.bincount(row, window.sizes)
        self.saga_sizes = np.bincount(self.sagas, self.sizes)[self.sagas]
        by_size = np.lexsort((-self.sizes, self.sagas))
        self.is_main = np.zeros(len(keys), bool)  # whether it is its saga's largest language
        self.is_main[by_size[np.unique(self.sagas[by_size], return_index=True)[1]]] = True

        mean = indicator(row, window.sizes / self.sizes[row])
        self.shares = mean @ window.weights
        self.shares.data[self.shares.data < RARE] = 0
        self.shares.eliminate_zeros()
        self.shares.sort_indices()
        meanings = mean @ window.meanings
        self.meanings = unit_vectors(meanings)
        self.days = mean @ window.days

        # Sagas are counted, and not chains, so that a long saga's key words stay rare.
        self.greatest_rarity = np.log(len(keys) + PRIOR)
        rarity = self.greatest_rarity - np.log(self.shares.sum(axis=0) + 1)
        self.importance = (rarity * (1 + window.nameness)).astype(np.float32)
        self.vectors = scaled(self.shares, self.importance)
        self.is_name = window.nameness > NAME
        self.uses = self.sizes @ self.shares  # of each term, in articles


def indicator(groups: Indices, weights: Floats | None = None) -> csr_array:
    """A matrix with a row for each group, which holds the weights of its items, or ones."""
    values = np.ones(len(groups)) if weights is None else weights
    items = np.arange(len(groups), dtype=np.int32)
    return csr_array(
        (values.astype(np.float32), (groups.astype(np.int32), items)),
        shape=(groups.max(initial=0) + 1, len(groups)),
    )


def scaled(matrix: csr_array, by_column: Floats | NDArray[np.bool]) -> csr_array:
    values = matrix.data * by_column[matrix.indices]
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def row_sums(matrix: csr_array, values: Floats) -> Floats:
    """The sums that the matrix's rows would have with other values. Never zero."""
    sums = csr_array((values, matrix.indices, matrix.indptr), matrix.shape).sum(axis=1)
    return np.asarray(np.maximum(sums, 1e-12))


def lengths(matrix: csr_array) -> Floats:
    return np.sqrt(row_sums(matrix, np.square(matrix.data)))


def _numbered(keys: Sequence[str]) -> Indices:
    return np.asarray(np.unique(np.array(keys, str), return_inverse=True)[1])


def _in_days(at: datetime) -> float:
    return at.timestamp() / DAY.total_seconds()
