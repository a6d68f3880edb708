"""Articles in GraphQL."""

from asyncio import gather
from datetime import datetime
from typing import Annotated

import strawberry

from storyline import model
from storyline.analytics.entities.gazetteer import country_code
from storyline.api.execution.context import Info
from storyline.api.schema.arguments import (
    Categories,
    Category,
    CollectionName,
    Country,
    During,
    EntityName,
    Language,
    OfType,
    OutletName,
    ThemeId,
    category_values,
    language_code,
    span,
)
from storyline.api.schema.attention.subjects import Counted
from storyline.api.schema.fields import (
    Choices,
    Node,
    about,
    argument,
    described,
    maybe,
    present,
    resolver,
)
from storyline.api.schema.filters import NotOutlet, OnSubject, articles_on, domains, known_domains
from storyline.api.schema.paging import After, Connection, First, connect, page_size
from storyline.api.schema.search import (
    Expanded,
    Highlights,
    SearchText,
    WordsNeeded,
    fragments,
    prepared,
)
from storyline.errors import NotFoundError
from storyline.graph.articles import collections_of
from storyline.graph.connection import Row
from storyline.graph.queries import articles, chains, developments, editions, entities, sagas
from storyline.graph.queries import search as searches
from storyline.services.article_lookup import locate_each
from storyline.services.search import Expansion
lazy from storyline.api.schema.entities.types import Involvement, involvements, names_suffice
lazy from storyline.api.schema.stories.chains import Chain
lazy from storyline.api.schema.stories.developments import Development, load_development
lazy from storyline.api.schema.stories.sagas import Saga
lazy from storyline.api.schema.stories.snapshots import Snapshot

LazySaga = Annotated["Saga", strawberry.lazy("storyline.api.schema.stories.sagas")]
LazyDevelopment = Annotated[
    "Development", strawberry.lazy("storyline.api.schema.stories.developments")
]
LazyChain = Annotated["Chain", strawberry.lazy("storyline.api.schema.stories.chains")]

described(
    model.Kind,
    "What sort of piece an article is.",
    name="ArticleKind",
    REPORT="An ordinary report.",
    LIVE="A live blog.",
    OPINION="An opinion piece.",
    DIGEST="A round-up of unrelated events.",
    RECURRING="A column, quiz or programme that returns under one title.",
)
described(
    model.Timing,
    "What an article's time means.",
    EXACT="When it was published.",
    DAY="The start of the day on which it was published.",
    SEEN="When a page or feed first showed it.",
)


@strawberry.enum(description="The order of a list of articles.")
class ArticleOrder(Choices):
    RELEVANCE = "relevance", "The best match of the search first."
    SALIENCE = "salience", "Those in the most salient chains first."
    NEWEST = "newest", "The newest first."
    OLDEST = "oldest", "The oldest first."


ArticleRef = Annotated[strawberry.ID, argument("An article's id or URL.")]
Kinds = Annotated[list[model.Kind] | None, argument("Only these kinds.")]


def kind_names(kinds: list[model.Kind] | None) -> tuple[str, ...] | None:
    return None if kinds is None else tuple(kind.value for kind in kinds)


async def load_chain(info: Info, id: str | None) -> "Chain | None":
    return maybe(Chain, await info.context.load(chains.by_id, id))


async def load_saga(info: Info, id: str | None) -> "Saga | None":
    return maybe(Saga, await info.context.load(sagas.by_id, id))


@strawberry.enum(description="What an article does for its development.")
class ArticleRole(Choices):
    REPORT = "report", "It reports what happened."
    PREVIEW = "preview", "It looks ahead to it."
    BACKGROUND = "background", "It explains it or comments on it."


@strawberry.type(description="One piece of news.")
class Article(Node):
    id: strawberry.ID = about("From its canonical URL, else from its outlet, title and day.")
    url: str | None = about("Its address, as the source gave it.")
    title: str = about("Its newest title.")
    earlier_titles: list[str] = about("The other titles that it has had, oldest first.")
    summary: str = about("Its summary as plain text; empty if it has none.")
    outlet: str | None = about("Who published it: a domain.")
    published: datetime | None = about("When it was first published, if the source said.")
    at: datetime = about("When it was published or, failing that, first seen.")
    timing: model.Timing = about("What `at` means.")
    category: Category | None = about("Its section, or else what its text suggests.")
    kind: model.Kind = about("What sort of piece it is.")
    language: str | None = about("Its detected ISO 639-1 code; null if its text has no letters.")
    relevance: float | None = about("How well it matches the search that found it.")
    role: ArticleRole | None = about("Its part in the development that lists it, if one does.")
    phrases: strawberry.Private[list[list[str]] | None]
    scope: strawberry.Private[str | None]  # the collection in which it was asked for

    @resolver("Where the search that found it matched.")
    def highlights(self) -> Highlights | None:
        if self.phrases is None:
            return None
        title, summary = (fragments(text, self.phrases) for text in (self.title, self.summary))
        return Highlights(title=title, summary=summary)

    @resolver("The entities that it mentions, the most relevant first.")
    async def entities(
        self, info: Info, type: OfType = None, first: First = None
    ) -> list[Annotated["Involvement", strawberry.lazy("storyline.api.schema.entities.types")]]:
        arguments = type and type.value, page_size(first), names_suffice(info)
        return involvements(await info.context.load(entities.of_articles, self.id, *arguments))

    @resolver("Its full text, if `storyline fulltext` has fetched that.")
    async def text(self, info: Info) -> str | None:
        return await info.context.load(articles.texts, self.id)

    @resolver("The latest chain that it is in, of the collection that was asked for if one was.")
    async def chain(self, info: Info) -> LazyChain | None:
        return await load_chain(info, (await self._cover(info)).get("chain"))

    @resolver("Every chain that it is in, of any collection, the latest first.")
    async def chains(self, info: Info) -> list[LazyChain]:
        covers = await info.context.load(articles.covers, self.id) or ()
        return list(map(present, await gather(*(load_chain(info, c["chain"]) for c in covers))))

    @resolver("The saga of its chain or, if it is in no chain, the saga that it joined alone.")
    async def saga(self, info: Info) -> LazySaga | None:
        chain = (await self._cover(info)).get("chain")
        id = chain or await info.context.load(sagas.of_lone_articles, self.id, self.scope)
        return await load_saga(info, id)

    @resolver("The development that it reports, previews or explains.")
    async def development(self, info: Info) -> LazyDevelopment | None:
        id = await info.context.load(developments.of_articles, self.id, self.scope)
        return await load_development(info, id)

    @resolver("The snapshots that list it, in time order.")
    async def snapshots(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[
        Annotated["Snapshot", strawberry.lazy("storyline.api.schema.stories.snapshots")]
    ]:
        return await connect(info, Snapshot, editions.of_article(), first, after, self.id)

    @resolver("The names of the collections that have it.")
    async def collections(self, info: Info) -> list[str]:
        return sorted(await info.context.load(collections_of, self.id) or ())

    @resolver("The earlier article of its chain that it republishes, if any.")
    async def copy_of(self, info: Info) -> "Article | None":
        return await load_article(info, (await self._cover(info)).get("copyOf"))

    async def _cover(self, info: Info) -> Row:
        covers = await info.context.load(articles.covers, self.id) or ()
        return next((cover for cover in covers if self.scope in (None, cover["collection"])), {})


async def load_article(info: Info, id: str | None) -> Article | None:
    return maybe(Article, await info.context.load(articles.by_id, id))


@strawberry.type
class ArticleQuery:
    @resolver("An article, by its id or by any of its URLs.")
    async def article(
        self, info: Info, id: ArticleRef, collection: CollectionName = None
    ) -> Article | None:
        await info.context.check_collection(collection)
        ids = await info.context.load(locate_each, id) or {}
        found = ids.get(collection) if collection else next(iter(ids.values()), None)
        if article := await load_article(info, found):
            article.scope = collection
        return article

    @resolver("Articles, in a chain or not: the newest first, or the most relevant to a search.")
    async def articles(
        self,
        info: Info,
        collection: CollectionName = None,
        search: SearchText = None,
        words: WordsNeeded = None,
        expansion: Expanded = Expansion.NONE,
        entity: EntityName = None,
        during: During = None,
        outlet: OutletName = None,
        language: Language = None,
        country: Country = None,
        theme: ThemeId = None,
        chain: Annotated[strawberry.ID | None, argument("Only in this chain.")] = None,
        subject: OnSubject = None,
        counting: Counted = None,
        not_outlet: NotOutlet = None,
        kinds: Kinds = None,
        order_by: Annotated[
            ArticleOrder | None, argument("NEWEST, or RELEVANCE for a search.")
        ] = None,
        first: First = None,
        after: After = None,
        categories: Categories = None,
    ) -> Connection[Article]:
        await info.context.check_collection(collection)
        entity, key, among = await info.context.entity_id(entity), "", None
        covering = await load_chain(info, chain)
        if chain is not None and not covering:
            raise NotFoundError(f'There is no chain "{chain}".')
        if subject:
            _, among = await info.context.read(articles_on, collection, subject, counting)
        # One filter finds the articles, and the others narrow them.
        query = await prepared(info, search, order_by, words, expansion, collection)
        order = articles.ORDERS.get(order_by or ("" if query else "newest"), searches.RELEVANCE)
        if query:
            found = searches.articles(query, order)
        elif covering:
            found, key = articles.of_chain(order), covering.id
        elif among is not None:
            found, among = articles.with_ids(among, order), None
        elif entity:
            found, key, entity = articles.of_entity(order), entity, None
        else:
            found = articles.listing(order)
        found = articles.restricted(
            found,
            among,
            covering.id if covering else None,
            not_outlets=await known_domains(info, not_outlet),
        )
        listing = articles.narrowed(
            found,
            collection,
            span(during),
            await domains(info, outlet),
            kind_names(kinds),
            theme,
            entity,
            language_code(language),
            country_code(country) if country else None,
        ).in_categories(category_values(categories))
        page = await connect(info, Article, listing, first, after, key)
        for article in page.nodes:
            article.scope = collection
        return page
