"""The affinity of each pair of chains: TF-IDF, LSA and embedding similarity, decayed by time."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array, eye_array

from storyline.analytics.text.chain_vectors import Corpus, Floats, weighted
from storyline.analytics.text.embeddings import unit_vectors

_BLOCK = 256  # rows compared at a time, which keeps memory small
_OVERSAMPLES = 8  # extra dimensions in the SVD, which make the leading ones more exact


@dataclass(frozen=True)
class Kernel:
    """The parameters of `affinities`. `training/themes.py` compares them with others."""

    terms: float = 0.3  # the weight of TF-IDF
    topics: float = 0.25  # the weight of LSA; the embeddings have the rest
    floor: float = 0.15
    days: float = 24
    lasting: float = 0.5


def affinities(corpus: Corpus, days: Floats, kernel: Kernel) -> csr_array:
    """A sparse, symmetric matrix of values from 0 to 1, given each chain's time in days.

    The similarity `s` is a weighted mean of three cosines: of TF-IDF with names counted double,
    of its truncated SVD (LSA, of rank 1.75√n), and of the static embeddings. For chains `d` days
    apart,

        affinity = ((s − floor) / (1 − floor))² × (lasting + (1 − lasting) × e^(−d / days))

    and it is 0 below the floor.
    """
    terms = weighted(corpus.weights, corpus.rarity() * (1 + corpus.nameness()))
    embeddings = unit_vectors(corpus.meanings - corpus.centre())
    dense = np.hstack(
        [
            latent_topics(terms, rank=ceil(1.75 * len(days) ** 0.5)) * kernel.topics**0.5,
            embeddings * (1 - kernel.terms - kernel.topics) ** 0.5,
        ]
    )
    found = []
    for start in range(0, len(days), _BLOCK):
        block = slice(start, start + _BLOCK)
        similarity = dense[block] @ dense[start:].T
        similarity += (terms[start:] @ (terms[block].T * kernel.terms)).toarray().T
        first, second = np.divmod(np.flatnonzero(similarity > kernel.floor), len(days) - start)
        first, second = first[first < second], second[first < second]
        found.append((first + start, second + start, similarity[first, second]))
    first, second, values = map(np.concatenate, zip(*found, strict=True))

    closeness = ((values - kernel.floor) / (1 - kernel.floor)) ** 2
    decay = np.exp(-np.abs(days[first] - days[second]) / kernel.days)
    values = closeness * (kernel.lasting + (1 - kernel.lasting) * decay)
    upper = coo_array((values, (first, second)), shape=(len(days), len(days))).tocsr()
    return upper + upper.T + eye_array(len(days), format="csr")


def latent_topics(terms: csr_array, rank: int) -> NDArray[np.float32]:
    """Latent semantic analysis: the rows of `U·Σ` from a truncated SVD, scaled to length 1.

    It is the randomised SVD of Halko, Martinsson and Tropp, with a fixed seed. scikit-learn's
    `TruncatedSVD` approximates differently, which would change the themes.

    >>> rows = csr_array(np.array([[1, 1, 0, 0], [0, 1, 1, 0], [0, 0, 0, 1]], np.float32))
    >>> topics = latent_topics(rows, rank=2)
    >>> (topics @ topics[0]).round(1).clip(0).tolist()
    [1.0, 1.0, 0.0]
    """
    shape = terms.shape[0], min(rank + _OVERSAMPLES, terms.shape[0])
    basis = np.random.default_rng(0).standard_normal(shape, np.float32)
    for _ in range(2):
        basis = _orthonormal(terms @ (terms.T @ basis))
    squares, rotation = np.linalg.eigh(basis.T @ (terms @ (terms.T @ basis)))
    return unit_vectors((basis @ (rotation * np.sqrt(squares.clip(0))))[:, -rank:])


def _orthonormal(columns: NDArray[np.float32]) -> NDArray[np.float32]:
    """An orthonormal basis for the columns. On a tall matrix this is many times faster than QR."""
    squares, rotation = np.linalg.eigh(columns.T @ columns)
    kept = squares > 1e-6 * squares[-1]
    return np.asarray(columns @ (rotation[:, kept] / np.sqrt(squares[kept])))
