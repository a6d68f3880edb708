"""Chains in GraphQL."""

from datetime import datetime
from math import fsum
from typing import Annotated

import strawberry

from storyline import model
from storyline.analytics.days import day_of
from storyline.analytics.entities.gazetteer import country_code
from storyline.api.execution.context import Info
from storyline.api.schema.arguments import (
    Categories,
    Category,
    ChainId,
    CollectionName,
    Country,
    During,
    EntityName,
    Language,
    OfType,
    OutletName,
    Period,
    ThemeId,
    category_values,
    language_code,
    span,
)
from storyline.api.schema.attention.subjects import Counted
from storyline.api.schema.entities.types import Involvement, involvements, names_suffice
from storyline.api.schema.fields import (
    Choices,
    Node,
    about,
    argument,
    each,
    present,
    resolver,
)
from storyline.api.schema.filters import NotOutlet, OnSubject, chains_with, domains, known_domains
from storyline.api.schema.paging import After, Connection, First, connect, page_size
from storyline.api.schema.search import Expanded, SearchText, WordsNeeded, prepared
from storyline.api.schema.stories.articles import (
    Article,
    ArticleOrder,
    Kinds,
    LazySaga,
    kind_names,
    load_article,
    load_chain,
    load_saga,
)
from storyline.api.schema.stories.developments import (
    KEY_DEVELOPMENTS,
    Development,
    DevelopmentOrder,
    HowMany,
    Ordered,
    key_developments,
)
from storyline.api.schema.stories.lineage import Lineage, lineage_from
from storyline.api.schema.stories.links import LinkWeight, MinWeight, Weight, lineage_filter
from storyline.api.schema.stories.lives import Life
from storyline.api.schema.stories.outlets import Arrival
from storyline.api.schema.stories.related import RelatedChain
from storyline.api.schema.stories.salience import Breakdown, Moment, explain, moments
from storyline.api.schema.stories.themes import Theme, load_theme
from storyline.errors import InputError
from storyline.graph import chain_ids
from storyline.graph.queries import articles, chains, developments, entities, lineage, sagas, themes
from storyline.graph.queries import search as searches
from storyline.services.calendar import calendars
from storyline.services.search import Expansion


@strawberry.enum(description="The order of a list of chains.")
class ChainOrder(Choices):
    RELEVANCE = "relevance", "The best match of the search first."
    SALIENCE = "salience", "The highest weighted salience first."
    PERIOD_SALIENCE = "period_salience", "The same, counting only the editions of `during`."
    REGRESSION_SALIENCE = "regression_salience", "The highest regression salience first."
    HOTNESS = "hotness", "The hottest now first."
    ARTICLES = "articles", "The most articles first."
    DURATION = "duration", "The longest first."
    NEWEST = "newest", "The last to begin first."
    OLDEST = "oldest", "The first to begin first."


@strawberry.type(description="An unbroken run of coverage: the snapshots joined by paths of links.")
class Chain(Node):
    id: strawberry.ID = about("Safe to cite: it stays as the chain grows, and always resolves.")
    former_ids: list[strawberry.ID] = about("The ids of chains that have become part of this one.")
    collection: str = about("Its collection's name.")
    headline: str = about("That of its main development, or an aggregator's at its peak.")
    salience: float = about("Weighted salience: how much attention it had.")
    regression_salience: float = about("Its importance as judges would rank it: 0 to 1.")
    category: Category | None = about("That of most of its articles.")
    hotness: float = about("Its share of the latest day over its limit; over 1 is hot.")
    topics: list[str] = about("Its top ten terms, by LDA.")
    began: datetime = about("Its first edition's time or, for the tracker, its first article's.")
    ended: datetime = about("Its last edition's time or, for the tracker, its last article's.")
    alive: bool = about("Whether it is in its collection's latest edition.")
    article_count: int = about("Distinct articles.")
    report_count: int = about("Its articles, less wire copies and republications.")
    outlet_count: int = about("Outlets that reported it.")
    average_articles: float = about("Articles per snapshot.")
    cardinality: int = about("The number of its snapshots.")
    duration_editions: int = about("Editions on its longest path.")
    duration_hours: float = about("Those editions' hours or, for the tracker, `began` to `ended`.")
    average_sub_clusters: float = about("Child snapshots per snapshot.")
    share_of_discourse: float = about("Its mean share of its editions' articles, 0 to 1.")
    best_position: float = about("Its smallest position over that edition's size; 0 is the top.")
    cohesiveness: float = about("The similarity of its snapshots' articles to their leads, 0 to 1.")
    split_count: int = about("Snapshots at which it splits.")
    merge_count: int = about("Snapshots at which it merges.")
    relevance: float | None = about("How well it matches the search that found it.")
    first_article_id: strawberry.Private[str]
    match_ids: strawberry.Private[list[str] | None]
    phrases: strawberry.Private[list[list[str]] | None]

    @resolver(
        "Its three articles that best match the search that found it; of its `outlet`, if any."
    )
    async def matches(self, info: Info) -> list[Article]:
        rows = await info.context.load_all(articles.by_id, self.match_ids or ())
        return each(Article, [row | {"phrases": self.phrases} for row in rows])

    @resolver("The entities that it involves, the most relevant first.")
    async def entities(
        self, info: Info, type: OfType = None, first: First = None
    ) -> list[Involvement]:
        arguments = type and type.value, page_size(first), names_suffice(info)
        return involvements(await info.context.load_shared(entities.of_chains, self.id, *arguments))

    @resolver("Its weighted salience in the editions of a period.")
    async def salience_during(
        self, info: Info, period: Annotated[Period, argument("The period.")]
    ) -> float:
        start, end = span(period)
        timeline = await moments(info, self.id)
        return fsum(
            m.salience for m in timeline if (start or m.at) <= m.at and not (end and end <= m.at)
        )

    @resolver("Its salience, edition by edition.")
    async def timeline(self, info: Info) -> list[Moment]:
        return await moments(info, self.id)

    @resolver("The factors of its salience.")
    async def breakdown(self, info: Info) -> Breakdown:
        return await explain(info, self.id, self.collection)

    @resolver("The outlets whose feeds had a gap on the day that it began, and may look late.")
    async def feed_gaps(self, info: Info) -> list[str]:
        calendar = present(await info.context.load(calendars, self.collection))
        day = day_of(self.began, calendar.collection.timezone)
        return sorted(outlet for outlet, gap_day in calendar.gaps if gap_day == day)

    @resolver("Its snapshots and the links between them.")
    async def lineage(
        self,
        info: Info,
        during: During = None,
        min_weight: MinWeight = None,
        weight: Weight = LinkWeight.JACCARD,
    ) -> Lineage:
        kept = lineage_filter(during, min_weight, weight)
        return lineage_from(present(await info.context.load(lineage.of_chains, self.id, kept)))

    @resolver("Its articles, by default the oldest first.")
    async def articles(
        self,
        info: Info,
        kinds: Kinds = None,
        copies: Annotated[bool, argument("Include republications.")] = True,
        outlet: OutletName = None,
        during: During = None,
        snapshots: Annotated[
            list[strawberry.ID] | None, argument("Only those that one of these snapshots lists.")
        ] = None,
        order_by: Annotated[ArticleOrder, argument("OLDEST or NEWEST.")] = ArticleOrder.OLDEST,
        first: First = None,
        after: After = None,
    ) -> Connection[Article]:
        if order_by not in (ArticleOrder.OLDEST, ArticleOrder.NEWEST):
            raise InputError("A chain's articles are in order of time; give OLDEST or NEWEST.")
        listing = articles.narrowed(
            articles.of_chain(articles.ORDERS[order_by], copies),
            during=span(during),
            outlets=await domains(info, outlet),
            kinds=kind_names(kinds),
        )
        listed = None if snapshots is None else tuple(snapshots)
        listing = articles.restricted(listing, snapshots=listed)
        return await connect(info, Article, listing, first, after, self.id)

    @resolver("The lead articles of its snapshots, by those snapshots' summed salience.")
    async def top_articles(self, info: Info, first: First = None) -> list[Article]:
        return each(Article, await info.context.load(articles.leads, self.id, page_size(first)))

    @resolver("The commonest language of its articles.")
    async def language(self, info: Info) -> str | None:
        return await info.context.load(chains.languages, self.id)

    @resolver("The saga that it is in, often alone.")
    async def saga(self, info: Info) -> LazySaga:
        return present(await load_saga(info, self.id))

    @resolver("The chains that led straight to it, and those that it led to; oldest first.")
    async def related(self, info: Info) -> list[RelatedChain]:
        return each(RelatedChain, await info.context.load(sagas.related, self.id))

    @resolver("The developments whose articles are mostly in it.")
    async def developments(
        self,
        info: Info,
        order_by: Ordered = DevelopmentOrder.OLDEST,
        first: First = None,
        after: After = None,
    ) -> Connection[Development]:
        listing = developments.listing(developments.OF_CHAIN, order_by)
        return await connect(info, Development, listing, first, after, self.id)

    @resolver(KEY_DEVELOPMENTS)
    async def key_developments(
        self, info: Info, during: During = None, first: HowMany = 10
    ) -> list[Development]:
        listing = developments.listing(developments.OF_CHAIN, during=span(during))
        return await key_developments(info, listing, first, self.id)

    @resolver("The theme that it is in, if any.")
    async def theme(self, info: Info) -> Theme | None:
        return await load_theme(info, await info.context.load(themes.of_chains, self.id))

    @resolver("The earlier chains that it revives, directly or not; oldest first.")
    async def earlier_lives(self, info: Info) -> list[Life]:
        return each(Life, await info.context.load(chains.lives, self.id, True))

    @resolver("The later chains that revive it, directly or not; oldest first.")
    async def later_lives(self, info: Info) -> list[Life]:
        return each(Life, await info.context.load(chains.lives, self.id, False))

    @resolver("The first report of its main development; one of them if `brokenBy` is a tie.")
    async def first_article(self, info: Info) -> Article:
        return present(await load_article(info, self.first_article_id))

    @resolver("When each outlet came to the story, earliest first.")
    async def arrivals(self, info: Info) -> list[Arrival]:
        return each(Arrival, await info.context.load(chains.arrivals, self.id))

    @resolver("The outlet that was first, or all that tie for it.")
    async def broken_by(self, info: Info) -> list[str]:
        rows = await info.context.load(chains.arrivals, self.id) or []
        return [row["outlet"] for row in rows if row["first"]]


async def load_awaited_article(info: Info, id: str) -> Article | None:
    """The article that a chain's id resolves to while it has no chain."""
    return await load_article(info, await info.context.load(chain_ids.awaited_article, id))


@strawberry.type
class ChainQuery:
    @resolver(
        "A chain, by its id or a former one. Null while none of its articles is in a chain: "
        "`node` then gives its article."
    )
    async def chain(self, info: Info, id: ChainId) -> Chain | None:
        return await load_chain(info, id)

    @resolver("Chains: the most salient first, or the most relevant to a search.")
    async def chains(
        self,
        info: Info,
        collection: CollectionName = None,
        search: SearchText = None,
        words: WordsNeeded = None,
        expansion: Expanded = Expansion.NONE,
        entity: EntityName = None,
        entities: Annotated[list[str] | None, argument("Only with all of these entities.")] = None,
        subject: OnSubject = None,
        counting: Counted = None,
        during: Annotated[Period | None, argument("Alive then.")] = None,
        began: Annotated[Period | None, argument("Begun then.")] = None,
        outlet: OutletName = None,
        not_outlet: NotOutlet = None,
        min_articles: Annotated[int | None, argument("At least this many articles.")] = None,
        min_outlets: Annotated[int | None, argument("At least this many outlets.")] = None,
        language: Language = None,
        country: Country = None,
        theme: ThemeId = None,
        event: Annotated[model.Event | None, argument("Only where this happens.")] = None,
        order_by: Annotated[
            ChainOrder | None, argument("SALIENCE, or RELEVANCE for a search.")
        ] = None,
        first: First = None,
        after: After = None,
        categories: Categories = None,
    ) -> Connection[Chain]:
        await info.context.check_collection(collection)
        names = [*([] if entity is None else [entity]), *(entities or ())]
        key, outlets = "", await domains(info, outlet)
        orders = chains.ORDERS | {"period_salience": chains.salience_within(span(during))}
        if query := await prepared(info, search, order_by, words, expansion, collection):
            order = orders.get(order_by or "", searches.RELEVANCE)
            found = searches.chains(query, order, outlets)
        elif names:
            found = chains.of_entities(orders[order_by or "salience"])
            key = present(await info.context.entity_id(names.pop()))
        else:
            found = chains.listing(orders[order_by or "salience"])
        among = await chains_with(info, names, collection, subject, counting)
        left_out = await known_domains(info, not_outlet)
        found = chains.restricted(found, left_out, min_articles, min_outlets)
        listing = chains.narrowed(
            found,
            collection,
            span(during),
            span(began),
            outlets,
            theme,
            among,
            event and event.value,
            language_code(language),
            country_code(country) if country else None,
        ).in_categories(category_values(categories))
        return await connect(info, Chain, listing, first, after, key)
