"""Entities in GraphQL."""

from asyncio import gather
from typing import Annotated

import strawberry
from strawberry.types.nodes import SelectedField

from storyline import model
from storyline.api.execution.context import Info
from storyline.api.schema.arguments import (
    CollectionName,
    During,
    FirstDay,
    LastDay,
    OfType,
    OutletName,
    Period,
    span,
)
from storyline.api.schema.attention.coverage import (
    Every,
    Interval,
    IntervalShare,
    OutletShare,
    by_outlet,
    over_time,
)
from storyline.api.schema.fields import (
    Choices,
    Node,
    about,
    argument,
    build,
    maybe,
    present,
    resolver,
)
from storyline.api.schema.paging import After, Connection, First, connect, page_size
from storyline.api.schema.stories.articles import Article, LazyChain
from storyline.api.schema.stories.developments import (
    KEY_DEVELOPMENTS,
    Development,
    DevelopmentOrder,
    HowMany,
    Ordered,
    key_developments,
)
from storyline.errors import InputError
from storyline.graph.connection import Row
from storyline.graph.queries import articles, associations, chains, coverage, developments, entities
from storyline.model.coverage import Grouping
lazy from storyline.api.schema.stories.chains import Chain
lazy from storyline.services import entity_network

_LARGEST_NETWORK = 500  # every pair of nodes is compared


@strawberry.enum(description="The order of an entity's chains.")
class EntityChainOrder(Choices):
    SALIENCE = "salience", "The most salient first."
    INVOLVEMENT = "involvement", "By salience times the entity's relevance to the chain."


@strawberry.type(description="An entity's totals.")
class Figures:
    article_count: int = about("Articles that mention it.")
    chain_count: int = about("Chains that involve it.")
    salience: float = about("The sum of its chains' salience, each times its relevance to it.")
    sentiment: float | None = about("The mean sentiment toward it in those articles: -1 to 1.")


@strawberry.type(description="A person, organisation, place or other named thing.")
class Entity(Node):
    id: strawberry.ID = about("Accepted wherever a name is.")
    name: str = about("The name that a user gave it, or else its commonest spelling.")
    type: model.EntityType = about("The type that it is most often read as.")
    description: str | None = about("How the news usually introduces it, or where a place is.")
    country: str | None = about("The ISO code of a place's or a national institution's country.")
    latitude: float | None = about("Of a place that the gazetteer locates, in degrees north.")
    longitude: float | None = about("Of such a place, in degrees east.")
    hidden: bool = about("Whether a user has hidden it from lists and exports.")
    hotness: float = about("Its share of the latest day over its limit, where that is highest.")
    wikidata: str | None = about("Its Wikidata id, once `storyline curate wikidata` has found one.")
    article_count: int = about("Articles that mention it, in all collections.")
    chain_count: int = about("Chains that involve it, in all collections.")
    salience: float = about("The sum of those chains' salience, each times its relevance to it.")

    @resolver("The ways it has been written, commonest first; up to 50.")
    async def aliases(self, info: Info) -> list[str]:
        return await info.context.load(entities.aliases, self.id) or []

    @resolver("Its totals, in one collection or all.")
    async def figures(self, info: Info, collection: CollectionName = None) -> Figures:
        await info.context.check_collection(collection)
        return build(
            Figures, present(await info.context.load(entities.figures, self.id, collection))
        )

    @resolver("The chains that involve it, the most salient first.")
    async def chains(
        self,
        info: Info,
        collection: CollectionName = None,
        during: During = None,
        shared_with: Annotated[
            str | None, argument("Only those that involve this entity too.")
        ] = None,
        order_by: Annotated[EntityChainOrder, argument("Their order.")] = EntityChainOrder.SALIENCE,
        first: First = None,
        after: After = None,
    ) -> Connection[LazyChain]:
        await info.context.check_collection(collection)
        ids = [self.id, *filter(None, [await info.context.entity_id(shared_with)])]
        return await _chains_of(info, ids, collection, during, order_by, first, after)

    @resolver("The articles that mention it, newest first, whether or not they are in a chain.")
    async def articles(
        self,
        info: Info,
        collection: CollectionName = None,
        during: During = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Article]:
        await info.context.check_collection(collection)
        listing = articles.narrowed(articles.of_entity(), collection, span(during))
        return await connect(info, Article, listing, first, after, self.id)

    @resolver("The developments that name it in at least half of their articles.")
    async def developments(
        self,
        info: Info,
        collection: CollectionName = None,
        during: During = None,
        order_by: Ordered = DevelopmentOrder.OLDEST,
        first: First = None,
        after: After = None,
    ) -> Connection[Development]:
        await info.context.check_collection(collection)
        listing = developments.listing(developments.OF_ENTITY, order_by, collection, span(during))
        return await connect(info, Development, listing, first, after, self.id)

    @resolver(KEY_DEVELOPMENTS)
    async def key_developments(
        self,
        info: Info,
        collection: CollectionName = None,
        during: During = None,
        first: HowMany = 10,
    ) -> list[Development]:
        await info.context.check_collection(collection)
        listing = developments.listing(developments.OF_ENTITY, "weight", collection, span(during))
        return await key_developments(info, listing, first, self.id)

    @resolver("Its articles, share of the news and sentiment over time.")
    async def coverage(
        self,
        info: Info,
        interval: Every = Interval.DAY,
        collection: CollectionName = None,
        outlet: OutletName = None,
        since: FirstDay = None,
        until: LastDay = None,
    ) -> list[IntervalShare]:
        panel = None if outlet is None else (outlet,)
        grouping = Grouping(since, until, panel, period=interval.start)
        return await over_time(info, coverage.ENTITY, self.id, collection, grouping)

    @resolver("Its articles, share of the news and sentiment at each outlet.")
    async def outlets(
        self,
        info: Info,
        collection: CollectionName = None,
        since: FirstDay = None,
        until: LastDay = None,
    ) -> list[OutletShare]:
        grouping = Grouping(since, until, by_outlet=True)
        return await by_outlet(info, coverage.ENTITY, self.id, collection, grouping)

    @resolver("The entities that it appears with, weighted against chance.")
    async def related(
        self,
        info: Info,
        collection: CollectionName = None,
        type: OfType = None,
        first: First = None,
    ) -> list["Association"]:
        await info.context.check_collection(collection)
        arguments = collection, type and type.value, page_size(first)
        rows = await info.context.load(associations.related, self.id, *arguments) or []
        shared = {"otherId": self.id, "collection": collection}
        return [build(Association, with_entity(row) | shared) for row in rows]

    @resolver("It and the entities that matter most in its chains, with the ties among them.")
    async def network(
        self,
        info: Info,
        collection: CollectionName = None,
        during: During = None,
        first: First = None,
    ) -> "Network":
        if page_size(first) > _LARGEST_NETWORK:
            raise InputError(f"A network has at most {_LARGEST_NETWORK} nodes; lower `first`.")
        await info.context.check_collection(collection)
        arguments = collection, span(during), page_size(first)
        found = await info.context.read(entity_network.around, self.id, *arguments)
        members = await gather(*(load_entity(info, id) for id in found))
        return Network(
            nodes=[
                build(NetworkNode, found.nodes[entity.id] | {"entity": entity})
                for entity in map(present, members)
            ],
            edges=[
                build(NetworkEdge, tie | {"source": source, "target": target})
                for source, target, tie in found.edges(data=True)
            ],
        )


@strawberry.type(description="An entity in a network.")
class NetworkNode:
    entity: Entity = about("The entity.")
    chain_count: int = about("The chains that it shares with the centre.")
    community: int | None = about("A number that closely tied nodes share; null for the centre.")


@strawberry.type(description="A tie between two entities that share chains.")
class NetworkEdge:
    source: strawberry.ID = about("One entity's id.")
    target: strawberry.ID = about("The other's.")
    weight: float = about("The cosine of their relevances to the centre's chains, 0 to 1.")
    chain_count: int = about("The centre's chains that both are in.")


@strawberry.type(description="An entity's network.")
class Network:
    nodes: list[NetworkNode] = about("The centre first; empty if it is in no chain.")
    edges: list[NetworkEdge] = about("The centre's ties, and each other node's strongest.")


@strawberry.type(description="An entity that appears in the same chains as another.")
class Association:
    entity: Entity = about("That entity.")
    chain_count: int = about("The chains that the two share.")
    lift: float = about("`chainCount` over the number that chance would give.")
    score: float = about("`chainCount` × ln(`lift`), by which the list is ordered.")
    other_id: strawberry.Private[str]
    collection: strawberry.Private[str | None]

    @resolver("The evidence: the shared chains, first those in which both weigh most.")
    async def chains(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[LazyChain]:
        ids = [self.entity.id, self.other_id]
        return await _chains_of(
            info, ids, self.collection, None, EntityChainOrder.INVOLVEMENT, first, after
        )


@strawberry.type(description="An entity's part in an article or a chain.")
class Involvement:
    entity: Entity = about("The entity.")
    count: int = about("The times that it is named.")
    relevance: float = about("How central it is, 0 to 1. For a chain, the mean over its articles.")
    sentiment: float = about("The sentiment toward it, -1 to 1.")
    texts: list[str] | None = about("The ways that an article writes it; null for a chain.")


def with_entity(row: Row) -> Row:
    return row | {"entity": build(Entity, row["entity"])}


def names_suffice(info: Info) -> bool:
    """Whether a field that lists involvements asks for no more of each entity than `BRIEF`."""
    parts = [part for field in info.selected_fields for part in field.selections]
    leaves = [leaf for part in parts for leaf in part.selections]
    return all(isinstance(part, SelectedField) for part in parts) and all(
        isinstance(leaf, SelectedField) and leaf.name in entities.BRIEF for leaf in leaves
    )


def involvements(rows: list[Row] | None) -> list[Involvement]:
    return [build(Involvement, with_entity(row)) for row in rows or ()]


async def load_entity(info: Info, id: str | None) -> Entity | None:
    return maybe(Entity, await info.context.load(entities.by_id, id))


async def _chains_of(
    info: Info,
    ids: list[strawberry.ID] | list[str],
    collection: str | None,
    during: Period | None,
    order_by: EntityChainOrder,
    first: int | None,
    after: str | None,
) -> Connection[LazyChain]:
    found = chains.of_entities(chains.ORDERS.get(order_by, chains.INVOLVEMENT), shared=len(ids) > 1)
    listing = chains.narrowed(found, collection, span(during))
    return await connect(info, Chain, listing, first, after, " ".join(ids))
