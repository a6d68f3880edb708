"""Term and embedding matrices for a set of chains, with one row for each chain."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from storyline.analytics.text.embeddings import DIMENSIONS, unit_vectors
from storyline.analytics.text.words import unit_rows
from storyline.model.chain_documents import Wording

type Floats = NDArray[np.floating[Any]]
type Indices = NDArray[np.intp]

# Smoothing: this many pseudo-documents with no shared terms, so that five chains are weighted
# much as five thousand are. scikit-learn's TF-IDF has no such prior, so it is not used here.
PRIOR = 100


@dataclass(frozen=True)
class Corpus:
    vocabulary: dict[str, int]  # each term's column
    weights: csr_array
    capitals: NDArray[np.int8]  # parallel to `weights.data`
    meanings: NDArray[np.float32]

    @classmethod
    def of(cls, wordings: Sequence[Wording]) -> Self:
        terms = list(chain.from_iterable(wording.terms for wording in wordings))
        vocabulary = {term: column for column, term in enumerate(dict.fromkeys(terms))}
        weights = csr_array(
            (
                np.frombuffer(b"".join(w.weights for w in wordings), np.uint8) / np.float32(255),
                np.fromiter(map(vocabulary.__getitem__, terms), np.int32, len(terms)),
                np.cumsum([0, *(len(wording.terms) for wording in wordings)], dtype=np.int32),
            ),
            shape=(len(wordings), len(vocabulary)),
        )
        capitals = np.frombuffer(b"".join(w.capitals for w in wordings), np.int8)
        meanings = np.frombuffer(b"".join(w.meaning for w in wordings), np.int8)
        return cls(
            vocabulary,
            weights,
            capitals,
            unit_vectors(meanings.reshape(-1, DIMENSIONS).astype(np.float32)),
        )

    def rarity(self, rows: slice = slice(None)) -> Floats:
        """Each term's IDF: `ln((n + PRIOR) / (df + 1))`, where `df` of the `n` rows have it."""
        count = len(self.meanings[rows])
        return np.asarray(np.log((count + PRIOR) / (self._count(rows) + 1)), np.float32)

    def nameness(self, rows: slice = slice(None)) -> Floats:
        """The smoothed share of each term's uses that are capitalised; ½ with no evidence."""
        upper, lower = self._count(rows, 1), self._count(rows, -1)
        return np.asarray((upper + 0.25) / (upper + lower + 0.5), np.float32)

    def centre(self, rows: slice = slice(None)) -> NDArray[np.float32]:
        """The smoothed mean embedding. Subtracting it removes what all news has in common."""
        meanings = self.meanings[rows]
        return np.asarray(meanings.sum(axis=0) / np.float32(len(meanings) + PRIOR))

    def _count(self, rows: slice, capital: int | None = None) -> Indices:
        first, last, _ = rows.indices(len(self.meanings))
        entries = slice(self.weights.indptr[first], self.weights.indptr[max(first, last)])
        columns = self.weights.indices[entries]
        if capital:
            columns = columns[self.capitals[entries] == capital]
        return np.bincount(columns, minlength=len(self.vocabulary))


def weighted(rows: csr_array, importance: Floats) -> csr_array:
    """The rows with each column scaled by its importance, and then each row to length 1."""
    values = rows.data * importance[rows.indices]
    return unit_rows(csr_array((values, rows.indices, rows.indptr), shape=rows.shape))
