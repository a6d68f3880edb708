"""Static multilingual text embeddings. `training/embeddings` makes the table."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from storyline.analytics.text.memo import Memo

DIMENSIONS = 256
WEIGHTS = Path(__file__).with_name("embeddings.npz")


class TokenTable:
    """A tokenizer and a vector for each of its tokens, stored as integers and a step per row."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as file:
            self._tokenizer = Tokenizer.from_str(file["tokenizer"].tobytes().decode()).compile()
            self._levels, self._steps = file["levels"], file["steps"].astype(np.float32)
        self._tokens_of = Memo(self._encode).__getitem__

    def _encode(self, word: str) -> tuple[int, ...]:
        # The tokenizer refuses lone surrogates, which JSON feeds can carry.
        valid = word.encode(errors="ignore").decode()
        return tuple(self._tokenizer.encode(valid, add_special_tokens=False).ids)

    def sums(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """The sum of each text's token vectors. No token spans a space."""
        tokens = [list(chain.from_iterable(map(self._tokens_of, text.split()))) for text in texts]
        flat = np.fromiter(chain.from_iterable(tokens), np.int32)
        used, columns = np.unique(flat, return_inverse=True)
        starts = np.cumsum([0, *map(len, tokens)])
        steps = csr_array((self._steps[flat], columns, starts), shape=(len(texts), len(used)))
        return np.asarray(steps @ self._levels[used].astype(np.float32))


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """One row of unit length for each text: the mean of its tokens' vectors. Zeros if it is empty.

    A row depends on its text alone, bit for bit. Case and punctuation are ignored.

    >>> quake, polish, budget = embed(["Earthquake hits city", "Trzęsienie ziemi", "Tax cuts"])
    >>> bool(quake @ polish > quake @ budget + 0.3)
    True
    """
    return unit_vectors(sum_tokens(texts))


def sum_tokens(texts: Sequence[str]) -> NDArray[np.float32]:
    """The sum of each text's token vectors. Tokens that say more have longer vectors."""
    return _table().sums(texts)


def unit_vectors(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """The rows scaled to length 1. Rows of zeros stay so.

    scikit-learn's `normalize` refuses an empty batch, and takes a second to import.
    """
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-12)[:, None], np.float32)


@cache
def _table() -> TokenTable:
    return TokenTable(WEIGHTS)
