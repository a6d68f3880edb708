"""Lists that a server's queries share, for as long as no writer commits."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

from storyline.graph.connection import Graph

MOST_ROWS = 50_000  # in all its lists, after which it starts again


@dataclass
class _Cache:
    tick: int
    lists: dict[Hashable, list[Any]] = field(default_factory=dict)
    rows: int = 0


_caches: WeakKeyDictionary[Graph, _Cache] = WeakKeyDictionary()
_keeping = Lock()


def get(graph: Graph, tick: int, key: Hashable) -> list[Any] | None:
    cache = _caches.get(graph)
    return cache.lists.get(key) if cache and cache.tick == tick else None


def keep(graph: Graph, tick: int, lists: Mapping[Hashable, list[Any]]) -> None:
    """Keep lists that are known to have been read at this tick of the commit clock."""
    if not lists or (rows := sum(1 + len(each) for each in lists.values())) > MOST_ROWS:
        return
    with _keeping:
        cache = _caches.get(graph)
        if not cache or cache.tick != tick or cache.rows + rows > MOST_ROWS:
            cache = _caches[graph] = _Cache(tick)
        cache.lists.update(lists)
        cache.rows += rows
