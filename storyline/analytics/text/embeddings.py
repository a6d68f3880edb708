"""Static text embeddings: WordLlama's token vectors, read from its wheel with no network."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from tokenizers import Tokenizer

DIMENSIONS = 256


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """One row of unit length for each text: the mean of its tokens' vectors. Zeros if it is empty.

    A row depends on its own text alone, bit for bit. The leading columns carry the most, so a
    prefix of 64 or 128 is a usable embedding too.

    >>> quake, tremor, budget = embed(["Earthquake hits city", "Tremor shakes town", "Tax cuts"])
    >>> bool(quake @ tremor > quake @ budget)
    True
    """
    return unit_vectors(sum_tokens(texts))


def sum_tokens(texts: Sequence[str]) -> NDArray[np.float32]:
    """The sum of each text's token vectors. Tokens that say more have longer vectors."""
    if not texts:
        return np.zeros((0, DIMENSIONS), np.float32)
    tokenizer, vectors = _model()
    # The tokenizer refuses lone surrogates, which JSON feeds can carry.
    valid = (text.encode(errors="ignore").decode() for text in texts)
    tokens = [tokenizer.encode(text, add_special_tokens=False).ids for text in valid]
    flat = np.fromiter(chain.from_iterable(tokens), np.int32)
    used, columns = np.unique(flat, return_inverse=True)
    starts = np.cumsum([0, *map(len, tokens)])
    counts = csr_array(
        (np.ones(len(flat), np.float32), columns, starts), shape=(len(texts), len(used))
    )
    return np.asarray(counts @ vectors[used].astype(np.float32))


def unit_vectors(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """The rows scaled to length 1. Rows of zeros stay so."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-12)[:, None], np.float32)


@cache
def _model() -> tuple[Any, NDArray[np.float16]]:
    # Importing wordllama would configure logging and load an HTTP client, so only find its files.
    spec = find_spec("wordllama")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'wordllama'", name="wordllama")
    folder = Path(spec.origin).parent
    tokenizer: Any = Tokenizer.from_file(
        str(folder / "tokenizers" / "l2_supercat_tokenizer_config.json")
    )
    if hasattr(tokenizer, "compile"):  # needed from tokenizers 1.0 on
        tokenizer = tokenizer.compile()
    weights = load_file(folder / "weights" / f"l2_supercat_{DIMENSIONS}.safetensors")
    return tokenizer, weights["embedding.weight"]
