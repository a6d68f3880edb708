"""A cache for functions of one word, which are called tens of millions of times in an ingest."""

from collections.abc import Callable
from functools import cache

_KEPT = 1 << 16


class Memo[T](dict[str, T]):
    """Quicker than `lru_cache`, since it keeps no order of use. It empties when full."""

    def __init__(self, compute: Callable[[str], T]) -> None:
        self._compute = compute

    def __missing__(self, word: str) -> T:
        if len(self) >= _KEPT:
            self.clear()
        value = self[word] = self._compute(word)
        return value


def by_language[T](compute: Callable[[str, str], T]) -> Callable[[str], Callable[[str], T]]:
    """Turn `f(word, language)` into the cached `f(language)(word)`.

    >>> in_capitals = by_language(lambda word, language: f"{word.upper()} ({language})")
    >>> list(map(in_capitals("en"), ["dam", "burst"]))
    ['DAM (en)', 'BURST (en)']
    """

    @cache
    def cached(language: str) -> Callable[[str], T]:
        return Memo(lambda word: compute(word, language)).__getitem__

    return cached
