"""What resolvers share in one request: the graph, batched loading, and who may write."""

from asyncio import gather, to_thread
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Concatenate, ParamSpec, TypeVar

import strawberry
from starlette.requests import HTTPConnection
from strawberry.dataloader import DataLoader

from storyline.errors import ForbiddenError
from storyline.graph import collections
from storyline.graph.connection import Graph, Run
from storyline.jobs import directory

P = ParamSpec("P")
T = TypeVar("T")


class Context:
    def __init__(self, graph: Graph, may_write: bool) -> None:
        self.graph = graph
        self.may_write = may_write
        self._loaders: dict[Hashable, DataLoader[str, Any]] = {}

    async def read(
        self, query: Callable[Concatenate[Run, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await to_thread(query, self.graph.read, *args, **kwargs)

    async def load(
        self, query: Callable[..., Mapping[str, T]], key: str | None, *arguments: Hashable
    ) -> T | None:
        """One key's part of `query(run, keys, *arguments)`, which runs once for all who ask."""
        if key is None:
            return None
        if (query, arguments) not in self._loaders:

            async def batch(keys: list[str]) -> list[T | None]:
                found = await self.read(query, keys, *arguments)
                return [found.get(key) for key in keys]

            self._loaders[query, arguments] = DataLoader(batch)
        loaded: T | None = await self._loaders[query, arguments].load(key)
        return loaded

    async def load_all(self, query: Callable[..., Mapping[str, T]], keys: Iterable[str]) -> list[T]:
        found = await gather(*(self.load(query, key) for key in keys))
        return [each for each in found if each is not None]

    async def write(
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
        if name is not None:
            await self.read(collections.named, name)

    async def entity_id(self, name: str | None) -> str | None:
        """So is an entity that is not known."""
        return None if name is None else (await self.read(directory.require, name)).id


def reading(request: HTTPConnection) -> Context:
    """The context of a request that only reads: a page or a download."""
    return Context(request.app.state.graph, may_write=False)


Info = strawberry.Info[Context, None]
