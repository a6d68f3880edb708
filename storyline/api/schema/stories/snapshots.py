"""Snapshots in GraphQL."""

from datetime import datetime
from typing import Annotated

import strawberry

from storyline import model
from storyline.api.execution.context import Info
from storyline.api.schema.arguments import During
from storyline.api.schema.fields import (
    Choices,
    Node,
    about,
    argument,
    build,
    described,
    each,
    maybe,
    present,
    resolver,
)
from storyline.api.schema.stories.articles import Article, LazyChain, load_chain
from storyline.api.schema.stories.links import (
    Link,
    LinkWeight,
    MinWeight,
    Weight,
    lineage_filter,
    link_from,
)
from storyline.errors import InputError
from storyline.graph.queries import articles, editions, lineage
lazy from storyline.api.schema.stories.editions import Edition, load_edition
lazy from storyline.api.schema.stories.lineage import Lineage, lineage_from

LazyEdition = Annotated["Edition", strawberry.lazy("storyline.api.schema.stories.editions")]
LazyLineage = Annotated["Lineage", strawberry.lazy("storyline.api.schema.stories.lineage")]
Steps = Annotated[int | None, argument("At most this many links away.")]

described(
    model.Event,
    "What happens to a story at a snapshot.",
    name="LifeEvent",
    GENESIS="No link reaches it.",
    CONTINUANCE="It is the only successor of its only predecessor.",
    MERGE="Several links reach it.",
    SPLIT="Several links leave it.",
    DEATH="No link leaves it for the next edition.",
    RESURGENCE="It begins a chain that revives a dead one.",
)


@strawberry.enum(description="An article's part in a snapshot.")
class Role(Choices):
    LEAD = "lead", "The one that heads it."
    MORE = "more", "Further coverage."
    SOCIAL = "social", "A post on a social network."


@strawberry.type(description="One cluster of articles in one edition.")
class Snapshot(Node):
    id: strawberry.ID = about("From its collection, time and lead article.")
    at: datetime = about("Its edition's time.")
    headline: str = about("The headline shown at the time.")
    position: int = about("Its place on the page, from 0, children included.")
    article_count: int = about("Its articles, without its children's.")
    share: float = about("Its share of its edition's articles.")
    salience: float = about("What it adds to its chain's weighted salience.")
    cohesiveness: float = about("The similarity of its other articles to its lead, 0 to 1.")
    events: list[model.Event] = about("What happens to the story here.")
    chain_id: strawberry.Private[str]
    edition_id: strawberry.Private[str]
    lead_id: strawberry.Private[str]
    parent_id: strawberry.Private[str | None]

    @resolver("The chain that it is part of.")
    async def chain(self, info: Info) -> LazyChain:
        return present(await load_chain(info, self.chain_id))

    @resolver("The edition that it is on.")
    async def edition(self, info: Info) -> LazyEdition:
        return present(await load_edition(info, self.edition_id))

    @resolver("The snapshot that it is a sub-cluster of.")
    async def parent(self, info: Info) -> "Snapshot | None":
        return await load_snapshot(info, self.parent_id)

    @resolver("Its sub-clusters, in page order.")
    async def children(self, info: Info) -> list["Snapshot"]:
        return each(Snapshot, await info.context.load(editions.children, self.id))

    @resolver("Its lead article.")
    async def lead(self, info: Info) -> Article:
        return build(Article, present(await info.context.load(articles.by_id, self.lead_id)))

    @resolver("Its articles in page order, the lead first.")
    async def articles(
        self,
        info: Info,
        role: Annotated[Role | None, argument("Only in this role.")] = None,
    ) -> list[Article]:
        rows = await info.context.load(editions.members, self.id) or []
        return each(Article, [row for row in rows if role in (None, row["role"])])

    @resolver("Those of its articles that no earlier snapshot of its chain lists, in page order.")
    async def new_articles(self, info: Info) -> list[Article]:
        new = set(await info.context.load(editions.newcomers, self.id) or ())
        rows = await info.context.load(editions.members, self.id) or []
        return each(Article, [row for row in rows if row["id"] in new])

    @resolver("The links from the previous edition.")
    async def incoming(self, info: Info) -> list[Link]:
        rows = await info.context.load(lineage.links_at, self.id, False) or ()
        return [link_from(row, build(Snapshot, row["other"]), self) for row in rows]

    @resolver("The links to the next edition.")
    async def outgoing(self, info: Info) -> list[Link]:
        rows = await info.context.load(lineage.links_at, self.id, True) or ()
        return [link_from(row, self, build(Snapshot, row["other"])) for row in rows]

    @resolver("This snapshot and all that lead to it.")
    async def ancestors(
        self,
        info: Info,
        steps: Steps = None,
        during: During = None,
        min_weight: MinWeight = None,
        weight: Weight = LinkWeight.JACCARD,
    ) -> LazyLineage:
        return await _relatives(
            info, self.id, False, steps, lineage_filter(during, min_weight, weight)
        )

    @resolver("This snapshot and all that it leads to.")
    async def descendants(
        self,
        info: Info,
        steps: Steps = None,
        during: During = None,
        min_weight: MinWeight = None,
        weight: Weight = LinkWeight.JACCARD,
    ) -> LazyLineage:
        return await _relatives(
            info, self.id, True, steps, lineage_filter(during, min_weight, weight)
        )


async def load_snapshot(info: Info, id: str | None) -> Snapshot | None:
    return maybe(Snapshot, await info.context.load(editions.snapshots_by_id, id))


async def _relatives(
    info: Info, id: str, later: bool, steps: int | None, kept: lineage.LineageFilter
) -> "Lineage":
    if steps is not None and steps < 0:
        raise InputError("`steps` cannot be negative.")
    return lineage_from(present(await info.context.load(lineage.relatives, id, later, steps, kept)))
