"""Developments in GraphQL."""

from datetime import datetime
from typing import Annotated

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.arguments import Categories, During, Id, category_values, span
from storyline.api.schema.attention.subjects import Subject, question
from storyline.api.schema.fields import (
    Choices,
    Node,
    about,
    argument,
    each,
    maybe,
    present,
    resolver,
)
from storyline.api.schema.paging import After, Connection, First, connect, page_size
from storyline.api.schema.stories.articles import (
    Article,
    ArticleRole,
    LazyChain,
    LazySaga,
    load_article,
    load_chain,
    load_saga,
)
from storyline.api.schema.stories.outlets import Arrival
from storyline.graph.connection import Run
from storyline.graph.queries import articles, developments
from storyline.graph.queries.listing import Listing, Span
from storyline.services import timelines
from storyline.services.subjects import finder, select

KEY_DEVELOPMENTS = "The developments that matter most, in order of time."


@strawberry.enum(description="The order of a list of developments.")
class DevelopmentOrder(Choices):
    OLDEST = "oldest", "The first to happen first."
    NEWEST = "newest", "The last to happen first."
    WEIGHT = "weight", "The heaviest first."


Ordered = Annotated[DevelopmentOrder, argument("Their order.")]
HowMany = Annotated[int, argument("How many.")]
About = Annotated[Subject | None, argument("Only those with at least half their articles on it.")]
InCollection = Annotated[
    str | None,
    argument("Only this collection. By default all or, with `subject`, the one changed last."),
]


@strawberry.type(description="One thing that happened in a saga, and the articles that report it.")
class Development(Node):
    id: strawberry.ID = about("Safe to cite: it stays as reports arrive, and always resolves.")
    collection: str = about("Its collection's name.")
    at: datetime = about("When it was first reported.")
    headline: str = about("The title of the report that best states it.")
    weight: float = about("How much it mattered, against the collection's other developments.")
    article_count: int = about("Its articles.")
    outlet_count: int = about("Outlets that reported it.")
    first_report_id: strawberry.Private[str]
    saga_id: strawberry.Private[str | None]
    chain_id: strawberry.Private[str | None]

    @resolver("The article that broke it. A preview or background never counts.")
    async def first_report(self, info: Info) -> Article:
        return present(await load_article(info, self.first_report_id))

    @resolver("The saga that it is in. Null only for a moment, while an ingest regroups sagas.")
    async def saga(self, info: Info) -> LazySaga | None:
        return await load_saga(info, self.saga_id)

    @resolver("The chain with most of its articles, if any has them.")
    async def chain(self, info: Info) -> LazyChain | None:
        return await load_chain(info, self.chain_id)

    @resolver("When each outlet reported it, earliest first.")
    async def arrivals(self, info: Info) -> list[Arrival]:
        return each(Arrival, await info.context.load(developments.arrivals, self.id))

    @resolver("Its articles, oldest first.")
    async def articles(
        self,
        info: Info,
        role: Annotated[ArticleRole | None, argument("Only those with this role.")] = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Article]:
        listing = articles.of_development(role and role.value)
        return await connect(info, Article, listing, first, after, self.id)


async def load_development(info: Info, id: str | None) -> Development | None:
    return maybe(Development, await info.context.load(developments.by_id, id))


async def key_developments(info: Info, listing: Listing, count: int, key: str) -> list[Development]:
    found = await info.context.load(timelines.key_developments, key, listing, page_size(count))
    return each(Development, found)


def subject_listing(
    run: Run, subject: Subject | None, collection: str | None, during: Span, order: str = "oldest"
) -> Listing:
    if subject is None:
        return developments.listing(developments.ALL, order, collection, during)
    asked = question(run, collection, subject, None)
    name = asked.calendar.collection.name
    ids = tuple(id for id, _, _ in select(finder(run, name), asked.subject, asked.rules))
    return developments.listing(developments.OF_ARTICLES, order, name, during, ids)


@strawberry.type
class DevelopmentQuery:
    @resolver("A development, by its id or a former one.")
    async def development(self, info: Info, id: Id) -> Development | None:
        return await load_development(info, id)

    @resolver("The developments of all sagas, or those about any subject.")
    async def developments(
        self,
        info: Info,
        subject: About = None,
        collection: InCollection = None,
        during: During = None,
        order_by: Ordered = DevelopmentOrder.NEWEST,
        first: First = None,
        after: After = None,
        categories: Categories = None,
    ) -> Connection[Development]:
        await info.context.check_collection(collection)
        listing = await info.context.read(
            subject_listing, subject, collection, span(during), order_by
        )
        listing = developments.in_categories(listing, category_values(categories))
        return await connect(info, Development, listing, first, after)

    @resolver("The developments that matter most, of all sagas or any subject, in order of time.")
    async def key_developments(
        self,
        info: Info,
        subject: About = None,
        collection: InCollection = None,
        during: During = None,
        first: HowMany = 10,
        categories: Categories = None,
    ) -> list[Development]:
        await info.context.check_collection(collection)
        listing = await info.context.read(subject_listing, subject, collection, span(during))
        listing = developments.in_categories(listing, category_values(categories))
        return await key_developments(info, listing, first, "")
