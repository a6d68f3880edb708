"""What the tagger knows of a word before it sees the context. Training uses the same code."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from storyline.analytics.text.embeddings import TokenTable, unit_vectors

SPELLING_ROWS = 24_000
SHAPE_ROWS = 512
MEANING_WIDTH = 256
WORDLLAMA = Path(__file__).parent / "weights" / "wordllama.npz"

_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_LONG_RUN = re.compile(r"(.)\1\1+")


def folded(token: str) -> str:
    """A token without its case or the curl of its quotes."""
    return token.lower().translate(_STRAIGHT_QUOTES)


def word_hash(word: str) -> int:
    return crc32(word.encode(errors="replace"))


def rows_in(hashes: NDArray[np.uint32], words: Sequence[str]) -> NDArray[np.intp]:
    """Each word's row in a table that is sorted by hash. Row 0, with hash 0, is for the rest."""
    wanted = np.fromiter(map(word_hash, words), np.uint32, len(words))
    rows = np.searchsorted(hashes, wanted) % len(hashes)
    return np.where(hashes[rows] == wanted, rows, 0)


def spelling_rows(words: Sequence[str]) -> NDArray[np.intp]:
    """Four hashed rows for each folded word: itself, its beginning and two endings."""
    parts = (part for w in words for part in (w, f"<{w[:3]}", f"{w[-2:]}>", f"{w[-4:]}>>"))
    return np.fromiter(map(word_hash, parts), np.intp).reshape(-1, 4) % SPELLING_ROWS


def meanings(words: Sequence[str]) -> NDArray[np.float32]:
    """Each folded word's static embeddings as a common word and as a name, side by side."""
    forms = (words, [word.capitalize() for word in words])
    return np.hstack([unit_vectors(_wordllama().sums(form)) for form in forms])


@cache
def _wordllama() -> TokenTable:
    """The first half of WordLlama's columns. Unlike our own table, it tells case apart."""
    return TokenTable(WORDLLAMA)


def shape(token: str) -> str:
    """A token's pattern of capitals, small letters and digits.

    >>> shape("McLaren"), shape("U.S."), shape("G20"), shape("NATO")
    ('XxXxx', 'X.X.', 'Xdd', 'XX')
    """
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c
        for c in token[:12].translate(_STRAIGHT_QUOTES)
    )
    return _LONG_RUN.sub(r"\1\1", "".join(kinds))


def shape_row(token: str) -> int:
    # Title Case leaves short words alone, so their capitals say more than those of long ones.
    return word_hash(f"{shape(token)}{len(token) > 3:d}") % SHAPE_ROWS
