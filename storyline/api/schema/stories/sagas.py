"""Sagas in GraphQL."""

from datetime import datetime
from typing import Annotated

import strawberry

from storyline.analytics.entities.gazetteer import country_code
from storyline.api.execution.context import Info
from storyline.api.schema.arguments import (
    Categories,
    Category,
    CollectionName,
    Country,
    During,
    EntityName,
    FirstDay,
    LastDay,
    OfType,
    Period,
    SagaId,
    category_values,
    span,
)
from storyline.api.schema.attention.coverage import Every, Interval, IntervalShare, over_time
from storyline.api.schema.entities.types import Involvement, involvements
from storyline.api.schema.fields import Choices, Node, about, argument, resolver
from storyline.api.schema.paging import After, Connection, First, connect, page_size
from storyline.api.schema.search import Expanded, SearchText, WordsNeeded, prepared
from storyline.api.schema.stories.articles import Article, load_saga
from storyline.api.schema.stories.chains import Chain
from storyline.api.schema.stories.developments import (
    KEY_DEVELOPMENTS,
    Development,
    DevelopmentOrder,
    HowMany,
    Ordered,
    key_developments,
)
from storyline.graph.queries import articles, chains, coverage, developments, saga_entities, sagas
from storyline.graph.queries import search as searches
from storyline.model.coverage import Grouping
from storyline.services.search import Expansion


@strawberry.enum(description="The order of a list of sagas.")
class SagaOrder(Choices):
    RELEVANCE = "relevance", "The best match of the search first."
    SALIENCE = "salience", "The most salient first."
    PERIOD_SALIENCE = "period_salience", "The same, counting only the editions of `during`."
    HOTNESS = "hotness", "The hottest now first."
    ARTICLES = "articles", "The most articles first."
    DURATION = "duration", "The longest first."
    NEWEST = "newest", "The last to begin first."
    OLDEST = "oldest", "The first to begin first."


@strawberry.enum(description="The order of a saga's chains.")
class SagaChainOrder(Choices):
    OLDEST = "oldest", "The first to begin first."
    NEWEST = "newest", "The last to begin first."
    SALIENCE = "salience", "The most salient first."


@strawberry.type(
    description="All that a reader would call one story, across pauses and side branches."
)
class Saga(Node):
    id: strawberry.ID = about("Safe to cite: it stays as the saga grows, and always resolves.")
    former_ids: list[strawberry.ID] = about("The ids of sagas that have become part of this one.")
    collection: str = about("Its collection's name.")
    title: str = about("What it is called: a user's title, or else one from its news.")
    salience: float = about("The sum of its chains' weighted salience.")
    category: Category | None = about("That of most of its articles.")
    hotness: float = about("Its share of the latest day over its limit; over 1 is hot.")
    began: datetime = about("When its first chain began.")
    ended: datetime = about("When its last chain ended.")
    chain_count: int = about("Its chains.")
    article_count: int = about("Distinct articles, including those that are in no chain.")
    relevance: float | None = about("How well it matches the search or entity that found it.")

    @resolver("Whether any of its chains is in its collection's latest edition.")
    async def alive(self, info: Info) -> bool:
        return bool(await info.context.load(sagas.alive, self.id))

    @resolver("Its salience in the editions of a period.")
    async def salience_during(
        self, info: Info, period: Annotated[Period, argument("The period.")]
    ) -> float:
        return await info.context.load(sagas.salience_during, self.id, span(period)) or 0.0

    @resolver("Its chains. `Chain.related` says which led to which.")
    async def chains(
        self,
        info: Info,
        during: Annotated[Period | None, argument("Alive then.")] = None,
        order_by: Annotated[SagaChainOrder, argument("Their order.")] = SagaChainOrder.OLDEST,
        first: First = None,
        after: After = None,
    ) -> Connection[Chain]:
        listing = chains.narrowed(chains.of_saga(chains.ORDERS[order_by]), during=span(during))
        return await connect(info, Chain, listing, first, after, self.id)

    @resolver("All that happened in it.")
    async def developments(
        self,
        info: Info,
        during: During = None,
        order_by: Ordered = DevelopmentOrder.OLDEST,
        first: First = None,
        after: After = None,
    ) -> Connection[Development]:
        listing = developments.listing(developments.OF_SAGA, order_by, during=span(during))
        return await connect(info, Development, listing, first, after, self.id)

    @resolver(KEY_DEVELOPMENTS)
    async def key_developments(
        self, info: Info, during: During = None, first: HowMany = 10
    ) -> list[Development]:
        listing = developments.listing(developments.OF_SAGA, during=span(during))
        return await key_developments(info, listing, first, self.id)

    @resolver("Its articles, in a chain or not, oldest first.")
    async def articles(
        self, info: Info, during: During = None, first: First = None, after: After = None
    ) -> Connection[Article]:
        listing = articles.narrowed(articles.of_saga(), during=span(during))
        page = await connect(info, Article, listing, first, after, self.id)
        for article in page.nodes:
            article.scope = self.collection
        return page

    @resolver("The entities that its chains involve, the most relevant first.")
    async def entities(
        self, info: Info, type: OfType = None, first: First = None
    ) -> list[Involvement]:
        arguments = type and type.value, page_size(first)
        rows = await info.context.load_shared(saga_entities.of_sagas, self.id, *arguments)
        return involvements(rows)

    @resolver("Its share of its collection's articles over time.")
    async def coverage(
        self,
        info: Info,
        interval: Every = Interval.DAY,
        since: FirstDay = None,
        until: LastDay = None,
    ) -> list[IntervalShare]:
        grouping = Grouping(since, until, period=interval.start)
        return await over_time(info, coverage.SAGA, self.id, self.collection, grouping)


@strawberry.type
class SagaQuery:
    @resolver("A saga, by its id, a former one, or the id of any of its chains.")
    async def saga(self, info: Info, id: SagaId) -> Saga | None:
        return await load_saga(info, id)

    @resolver("Sagas: the most salient first, or the most relevant to a search or an entity.")
    async def sagas(
        self,
        info: Info,
        collection: CollectionName = None,
        search: SearchText = None,
        words: WordsNeeded = None,
        expansion: Expanded = Expansion.NONE,
        entity: EntityName = None,
        country: Country = None,
        during: Annotated[Period | None, argument("Running then.")] = None,
        order_by: Annotated[
            SagaOrder | None, argument("SALIENCE, or relevance to the search or the entity.")
        ] = None,
        first: First = None,
        after: After = None,
        categories: Categories = None,
    ) -> Connection[Saga]:
        await info.context.check_collection(collection)
        entity, key = await info.context.entity_id(entity), ""
        orders = sagas.ORDERS | {"period_salience": sagas.salience_within(span(during))}
        order = orders.get(order_by or "", searches.RELEVANCE)
        if query := await prepared(info, search, order_by, words, expansion, collection):
            found = searches.sagas(query, order)
        elif entity:
            found, key, entity = sagas.of_entity(order), entity, None  # the key, so not a filter
        else:
            found = sagas.listing(orders[order_by or "salience"])
        code = country_code(country) if country else None
        listing = sagas.narrowed(found, collection, span(during), entity, code)
        listing = listing.in_categories(category_values(categories))
        return await connect(info, Saga, listing, first, after, key)
