"""Themes in GraphQL."""

from datetime import datetime

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.arguments import (
    Categories,
    CollectionName,
    FirstDay,
    Id,
    LastDay,
    category_values,
)
from storyline.api.schema.attention.coverage import Every, Interval, IntervalShare, over_time
from storyline.api.schema.fields import Node, about, maybe, resolver
from storyline.api.schema.paging import After, Connection, First, connect
from storyline.api.schema.stories.articles import LazyChain
from storyline.graph.queries import chains, coverage, themes
from storyline.model.coverage import Grouping
lazy from storyline.api.schema.stories.chains import Chain


@strawberry.type(description="Chains about the same subject, found by clustering.")
class Theme(Node):
    id: strawberry.ID = about("It stays as news arrives.")
    former_ids: list[strawberry.ID] = about("The ids of themes that have become part of this one.")
    collection: str = about("Its collection's name.")
    label: str = about("A few words for its subject.")
    terms: list[str] = about("Its most distinctive names and words, strongest first.")
    chain_count: int = about("Its chains.")
    article_count: int = about("The sum of its chains' articles.")
    salience: float = about("The sum of its chains' weighted salience.")
    hotness: float = about("Its share of the latest day over its limit; over 1 is hot.")
    began: datetime = about("When its first chain began.")
    ended: datetime = about("When its last chain ended.")

    @resolver("Its chains, the most salient first.")
    async def chains(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[LazyChain]:
        return await connect(info, Chain, chains.of_theme(), first, after, self.id)

    @resolver("Its share of its collection's articles over time.")
    async def coverage(
        self,
        info: Info,
        interval: Every = Interval.DAY,
        since: FirstDay = None,
        until: LastDay = None,
    ) -> list[IntervalShare]:
        grouping = Grouping(since, until, period=interval.start)
        return await over_time(info, coverage.THEME, self.id, self.collection, grouping)


async def load_theme(info: Info, id: str | None) -> Theme | None:
    return maybe(Theme, await info.context.load(themes.by_id, id))


@strawberry.type
class ThemeQuery:
    @resolver("A theme, by its id or a former one. Once it dissolves, `node` gives its top chain.")
    async def theme(self, info: Info, id: Id) -> Theme | None:
        return await load_theme(info, id)

    @resolver("Themes, the most salient first.")
    async def themes(
        self,
        info: Info,
        collection: CollectionName = None,
        first: First = None,
        after: After = None,
        categories: Categories = None,
    ) -> Connection[Theme]:
        await info.context.check_collection(collection)
        return await connect(
            info, Theme, themes.listing(collection, category_values(categories)), first, after
        )
