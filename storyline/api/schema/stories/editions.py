"""Editions in GraphQL."""

from datetime import datetime
from typing import Annotated

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.arguments import During, span, utc
from storyline.api.schema.fields import Node, about, argument, each, maybe, resolver
from storyline.api.schema.paging import After, Connection, First, connect
from storyline.api.schema.stories.snapshots import Snapshot
from storyline.graph.queries import editions

Named = Annotated[str, argument("A collection's name.")]


@strawberry.type(description="A collection's ranked front page at one time.")
class Edition(Node):
    id: strawberry.ID = about("From its collection and time.")
    collection: str = about("Its collection's name.")
    at: datetime = about(
        "When the page was shown. For the tracker, the start of its day or period."
    )
    hours: float = about(
        "The time that it stands for: since the previous one, up to the gap limit."
    )
    after_gap: bool = about("Whether editions are missing before it.")
    snapshot_count: int = about("Its snapshots, children included.")
    article_count: int = about("The articles that it lists.")

    @resolver("Its snapshots in page order, children included.")
    async def snapshots(self, info: Info) -> list[Snapshot]:
        return each(Snapshot, await info.context.load(editions.snapshots_on, self.id))

    @resolver("Its collection's edition before it.")
    async def previous(self, info: Info) -> "Edition | None":
        return maybe(Edition, await info.context.load(editions.neighbours, self.id, False))

    @resolver("Its collection's edition after it.")
    async def next(self, info: Info) -> "Edition | None":
        return maybe(Edition, await info.context.load(editions.neighbours, self.id, True))


async def load_edition(info: Info, id: str) -> Edition | None:
    return maybe(Edition, await info.context.load(editions.by_id, id))


@strawberry.type
class EditionQuery:
    @resolver("A collection's latest edition at or before a time.")
    async def edition(
        self,
        info: Info,
        collection: Named,
        at: Annotated[datetime | None, argument("The latest if left out.")] = None,
    ) -> Edition | None:
        await info.context.check_collection(collection)
        return maybe(Edition, await info.context.read(editions.latest, collection, utc(at)))

    @resolver("A collection's editions, newest first.")
    async def editions(
        self,
        info: Info,
        collection: Named,
        during: During = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Edition]:
        await info.context.check_collection(collection)
        listing = editions.listing(collection, *span(during))
        return await connect(info, Edition, listing, first, after)
