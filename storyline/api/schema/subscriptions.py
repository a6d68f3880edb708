"""GraphQL subscriptions. They poll a change log in the graph, so they see every ingest."""

from asyncio import sleep
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import suppress
from datetime import datetime
from time import monotonic
from typing import Annotated
from weakref import WeakKeyDictionary

import strawberry

from storyline import model
from storyline.api.execution.context import Context, Info, in_thread
from storyline.api.schema.arguments import ChainId, CollectionName
from storyline.api.schema.attention.alerts import Alert
from storyline.api.schema.fields import about, argument, build, maybe, resolver
from storyline.api.schema.stories.articles import load_chain
from storyline.api.schema.stories.chains import Chain
from storyline.api.schema.stories.editions import Edition, load_edition
from storyline.api.schema.stories.snapshots import Snapshot, load_snapshot
from storyline.errors import DatabaseError, ExpiredError, InputError
from storyline.graph import alerts, chain_ids, changes
from storyline.graph.connection import Graph, Row

Cursor = Annotated[
    str | None,
    argument("Carry on after this `cursor`; from now if left out."),
]

_POLL = 0.25  # seconds
_ticks: WeakKeyDictionary[Graph, tuple[float, int | None]] = WeakKeyDictionary()


@strawberry.interface(description="One message of a subscription.")
class Update:
    cursor: str = about("Pass this as `after` to carry on from here, on any server of this graph.")
    collection: str = about("Its collection's name.")


@strawberry.type(description="An edition has been stored.")
class EditionUpdate(Update):
    rewritten: bool = about("Whether it replaces one of the same time, as the open edition does.")
    edition_id: strawberry.Private[str]

    @resolver("The edition as it is now; null if it has been removed since.")
    async def edition(self, info: Info) -> Edition | None:
        return await load_edition(info, self.edition_id)


@strawberry.type(description="A chain's articles, end or life-cycle events have changed.")
class ChainUpdate(Update):
    chain_id: strawberry.Private[str]

    @resolver("The chain as it is now, after any merge; null if it is gone.")
    async def chain(self, info: Info) -> Chain | None:
        return await load_chain(info, self.chain_id)


@strawberry.type(description="A story has begun, split, merged, died or come back.")
class LifeUpdate(ChainUpdate):
    kind: model.Event = about("What happened.")
    at: datetime = about("The time of the edition in which it did.")
    headline: str = about("The headline there.")
    snapshot_id: strawberry.Private[str]

    @resolver("Where it happened; null if that edition has been rewritten since.")
    async def snapshot(self, info: Info) -> Snapshot | None:
        return await load_snapshot(info, self.snapshot_id)


@strawberry.type(description="An alert has been raised.")
class AlertUpdate(Update):
    alert_id: strawberry.Private[str]

    @resolver("The alert; null if its collection has been removed since.")
    async def alert(self, info: Info) -> Alert | None:
        return maybe(Alert, await info.context.load(alerts.by_id, self.alert_id))


def _subscription[T](description: str) -> Callable[[T], T]:
    decorator: Callable[[T], T] = strawberry.subscription(description=description)
    return decorator


@strawberry.type(description="Served over graphql-transport-ws.")
class Subscription:
    @_subscription("New editions.")
    async def editions(
        self,
        info: Info,
        collection: CollectionName = None,
        rewrites: Annotated[bool, argument("Also each time that one is rewritten.")] = True,
        after: Cursor = None,
    ) -> AsyncGenerator[EditionUpdate]:
        async for entry in _follow(info.context, "edition", collection, after):
            if rewrites or not entry["rewritten"]:
                yield build(EditionUpdate, entry)

    @_subscription("Life-cycle events, other than CONTINUANCE.")
    async def life_events(
        self,
        info: Info,
        collection: CollectionName = None,
        kinds: Annotated[list[model.Event] | None, argument("Only these.")] = None,
        after: Cursor = None,
    ) -> AsyncGenerator[LifeUpdate]:
        async for entry in _follow(info.context, "event", collection, after):
            if kinds is None or entry["kind"] in kinds:
                yield build(LifeUpdate, entry | {"at": datetime.fromisoformat(entry["at"])})

    @_subscription("Changes to one chain, through any merges.")
    async def chain_changes(
        self, info: Info, id: ChainId, after: Cursor = None
    ) -> AsyncGenerator[ChainUpdate]:
        collection, _ = await info.context.fresh().read(chain_ids.resolve, id)
        async for entry in _follow(info.context, "chain", collection, after):
            if id in entry["ids"]:
                yield build(ChainUpdate, entry | {"chainId": id})

    @_subscription("Alerts for what is followed.")
    async def alerts(
        self, info: Info, collection: CollectionName = None, after: Cursor = None
    ) -> AsyncGenerator[AlertUpdate]:
        async for entry in _follow(info.context, "alert", collection, after):
            yield build(AlertUpdate, entry)


@strawberry.type
class CursorQuery:
    @resolver("The change log's position. Subscribe `after` it for every change since this answer.")
    async def cursor(self, info: Info) -> str:
        return f"{await info.context.read(changes.latest) + 1}.0"


async def _follow(
    context: Context, kind: changes.Kind, collection: str | None, after: str | None
) -> AsyncIterator[Row]:
    """The change log's entries after a cursor, which is `log node's number.entries read of it`."""
    graph = context.graph
    latest = await in_thread(changes.latest, graph.read)
    number, done = _position(after, latest) if after else (latest + 1, 0)
    await context.fresh().check_collection(collection)
    seen = None
    while True:
        with suppress(DatabaseError):  # the log will still be there when Neo4j is back
            if (tick := await _tick(graph)) is None or tick != seen:
                while found := await in_thread(changes.since, graph.read, number, kind, collection):
                    for found_number, entries in found:
                        start = done if found_number == number else 0
                        for count, entry in enumerate(entries[start:], start + 1):
                            yield entry | {"cursor": f"{found_number}.{count}"}
                        number, done = found_number + 1, 0
                seen = tick
        await sleep(_POLL)


async def _tick(graph: Graph) -> int | None:
    """The graph's commit counter, read once in each poll however many subscribers there are."""
    asked, tick = _ticks.get(graph, (0.0, None))
    if monotonic() - asked >= _POLL:
        _ticks[graph] = (asked := monotonic()), tick
        _ticks[graph] = asked, (tick := await in_thread(graph.clock.tick))
    return tick


def _position(cursor: str, latest: int) -> tuple[int, int]:
    try:
        number, done = map(int, cursor.split("."))
    except ValueError:
        raise InputError("`after` is not a subscription's cursor.") from None
    if not (latest - changes.KEPT < number <= latest + 1 and done >= 0):
        raise ExpiredError(
            "That cursor is too old, or from another graph; query what you need, with `cursor`."
        )
    return number, done
