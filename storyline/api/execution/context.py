"""The context of one GraphQL operation: the graph, data loaders, a deadline and write access."""

from asyncio import (
    gather,
    get_running_loop,
    sleep,
    to_thread,
)
from collections.abc import Callable, Hashable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from time import monotonic
from typing import Any, Concatenate

import strawberry
from starlette.requests import HTTPConnection
from strawberry.dataloader import DataLoader

from storyline.api.execution import commit_cache
from storyline.errors import DatabaseError, ForbiddenError, InputError, LimitError, TooSlowError
from storyline.graph import collections
from storyline.graph.connection import Graph, Row, Run
from storyline.services import entity_lookup

# Separate from asyncio's small default pool, which mutations can fill as they wait for a lock.
_READERS = ThreadPoolExecutor(32)

MAX_REPEATED = 500_000  # items of long lists that one answer holds more than once
_LONG_LIST = 50


async def in_thread[**P, T](read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await get_running_loop().run_in_executor(_READERS, partial(read, *args, **kwargs))


@dataclass
class Context:
    graph: Graph
    may_write: bool
    seconds: float | None = None  # that a query may take
    deadline: float | None = None  # on the monotonic clock, once it has begun
    watches_clock: bool = False  # which blocks its event loop during a commit
    crowded: bool = False  # other queries keep the cores busy, so reads in parallel gain nothing
    # What a WebSocket's client sent in its handshake, and in its first message.
    authorization: str | None = None
    connection_params: Row = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._loaders: dict[Hashable, DataLoader[str, Any]] = {}
        self._long_lists: set[int] = set()
        self._repeated = 0
        self._first_tick: int | None = None
        self._to_share: dict[Hashable, list[Any]] = {}

    def fresh(self, deadline: float | None = None, watches_clock: bool = False) -> Context:
        """A copy with empty loader caches."""
        return replace(self, deadline=deadline, watches_clock=watches_clock)

    @property
    def timed_out(self) -> bool:
        return self.deadline is not None and monotonic() >= self.deadline

    def _run(self, query: str, /, **parameters: Any) -> list[Row]:
        """Neo4j is told the deadline too, so that it drops work that no one is waiting for."""
        left = self.deadline and self.deadline - monotonic()
        try:
            if left is None or left > 0:
                return self.graph.read_within(left, query, **parameters)
        except UnicodeEncodeError:
            raise InputError("An argument is not valid Unicode; send it as UTF-8.") from None
        except DatabaseError:
            if not self.timed_out:
                raise
        raise TooSlowError(self.seconds)

    async def read[**P, T](
        self, query: Callable[Concatenate[Run, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        self._note_tick()
        if self.crowded:
            return query(self._run, *args, **kwargs)
        return await in_thread(query, self._run, *args, **kwargs)

    def _note_tick(self) -> int | None:
        if self.watches_clock and self._first_tick is None:
            self._first_tick = self.graph.clock.recent_tick()
        return self._first_tick

    def saw_commit(self) -> bool:
        """Whether a writer may have committed since the first read."""
        return self._first_tick is not None and self._first_tick != self.graph.clock.tick()

    async def load[T](
        self, query: Callable[..., Mapping[str, T]], key: str | None, *arguments: Hashable
    ) -> T | None:
        """One key's value from `query(run, keys, *arguments)`, batched through a data loader."""
        if key is None:
            return None
        if (query, arguments) not in self._loaders:

            async def batch(keys: list[str]) -> list[T | None]:
                found = await self.read(query, keys, *arguments)
                return [found.get(key) for key in keys]

            self._loaders[query, arguments] = DataLoader(batch)
        loaded: T | None = await self._loaders[query, arguments].load(key)
        rows = loaded.get("snapshots") if isinstance(loaded, dict) else loaded  # of a lineage
        if isinstance(rows, list):
            await self._count_repeats(rows)
        return loaded

    async def load_shared[T](
        self, query: Callable[..., Mapping[str, list[T]]], key: str, *arguments: Hashable
    ) -> list[T]:
        """`load`, for a list that only a commit can change. A server keeps it until the next."""
        if self.seconds is None or (tick := self._note_tick()) is None:
            return await self.load(query, key, *arguments) or []
        name = query, key, arguments
        if (rows := commit_cache.get(self.graph, tick, name)) is None:
            rows = self._to_share[name] = await self.load(query, key, *arguments) or []
        else:
            await self._count_repeats(rows)
        return rows

    def share_loaded(self) -> None:
        """Only for a query that is known to have seen no commit."""
        if self._first_tick is not None:
            commit_cache.keep(self.graph, self._first_tick, self._to_share)

    async def _count_repeats(self, rows: list[Any]) -> None:
        if len(rows) > _LONG_LIST:
            self._repeated += len(rows) * (id(rows) in self._long_lists)
            self._long_lists.add(id(rows))
            await sleep(0)  # so that all who wait for this batch are counted before any is built
            self.check_repeats()

    def check_repeats(self) -> None:
        """Refuse a cyclic query, such as one for all of a chain's articles under each of them."""
        if self._repeated > MAX_REPEATED:
            raise LimitError(
                f"The answer would repeat over {MAX_REPEATED:,} items; ask for each long list "
                "once, and not under each item of another."
            )

    async def load_all[T](
        self, query: Callable[..., Mapping[str, T]], keys: Iterable[str]
    ) -> list[T]:
        found = await gather(*(self.load(query, key) for key in keys))
        return [each for each in found if each is not None]

    async def write[**P, T](
        self, job: Callable[Concatenate[Graph, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        if not self.may_write:
            raise ForbiddenError(
                "Mutations need the server's STORYLINE_TOKEN, as `Authorization: Bearer TOKEN`."
            )
        self._loaders.clear()
        return await to_thread(job, self.graph, *args, **kwargs)

    async def check_collection(self, name: str | None) -> None:
        """A mistyped name is an error, not an empty list."""
        if name is not None and not await self.load(collections.by_name, name):
            await self.read(collections.named, name)

    async def entity_id(self, name: str | None) -> str | None:
        """The id for an entity's name. An unknown name is an error."""
        return await self.load(entity_lookup.ids, name)


def reading(request: HTTPConnection) -> Context:
    """The context of a request that only reads: a page or a download."""
    graph = request.app.state.graph
    return Context(graph, may_write=False, seconds=graph.settings.query_seconds)


Info = strawberry.Info[Context, None]
