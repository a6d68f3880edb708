"""A search, ready for the full-text index."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Search:
    lucene: str
    phrases: tuple[tuple[str, ...], ...]  # of index terms, to highlight
    # Word forms that raise a match which has them, each with the share by which it does.
    typed: tuple[tuple[str, float], ...] = ()
