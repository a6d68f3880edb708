"""Outlets in GraphQL."""

from collections import Counter, defaultdict
from datetime import date
from typing import Annotated

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.arguments import CollectionName, During, span
from storyline.api.schema.fields import about, argument, maybe, resolver
from storyline.api.schema.filters import domains
from storyline.api.schema.paging import After, Connection, First, connect, page_size
from storyline.api.schema.stories.articles import Article
from storyline.api.schema.stories.chains import Chain
from storyline.api.schema.stories.outlet_records import OutletRecord
from storyline.graph import collections, days
from storyline.graph.connection import Run
from storyline.graph.queries import articles, chains, developments
from storyline.services import outlet_lookup


@strawberry.type(description="A publisher, within the collection that was asked for if one was.")
class Outlet:
    name: str = about("Its domain.")
    article_count: int = about("Its articles; one that is in two collections counts in each.")
    day_count: int = about("The days on which it published.")
    first_day: date = about("The first of those.")
    last_day: date = about("The last.")
    domains: strawberry.Private[tuple[str, ...]]
    collection: strawberry.Private[str | None]

    @resolver("Its articles, newest first.")
    async def articles(
        self, info: Info, during: During = None, first: First = None, after: After = None
    ) -> Connection[Article]:
        listing = articles.narrowed(articles.listing(), self.collection, span(during), self.domains)
        return await connect(info, Article, listing, first, after)

    @resolver("The chains that it reported, the most salient first.")
    async def chains(
        self, info: Info, during: During = None, first: First = None, after: After = None
    ) -> Connection[Chain]:
        listing = chains.narrowed(
            chains.listing(), self.collection, span(during), outlets=self.domains
        )
        return await connect(info, Chain, listing, first, after)

    @resolver("How early it was; null if it shares no development with another outlet.")
    async def record(self, info: Info) -> OutletRecord | None:
        return maybe(OutletRecord, await info.context.load(_records, self.name, self.collection))


def _records(run: Run, keys: list[str], collection: str | None) -> dict[str, dict[str, object]]:
    rows = developments.outlet_records(
        run, developments.listing(developments.ALL, collection=collection)
    )
    return {row["outlet"]: row for row in rows}


def _daily_counts(run: Run, collection: str | None) -> dict[str, Counter[date]]:
    """Each outlet's articles by day, the largest outlet first."""
    counts: defaultdict[str, Counter[date]] = defaultdict(Counter)
    for name in [collection] if collection else collections.all_collections(run):
        for day in days.load(run, name):
            for outlet, count in day.counts.items():
                counts[outlet][day.day] += count
    counts.pop("", None)
    return dict(sorted(counts.items(), key=lambda item: (-item[1].total(), item[0])))


def _outlet(name: str, counts: dict[str, Counter[date]], collection: str | None) -> Outlet:
    by_day = sum(counts.values(), Counter[date]())
    return Outlet(
        name=name,
        article_count=by_day.total(),
        day_count=len(by_day),
        first_day=min(by_day),
        last_day=max(by_day),
        domains=tuple(counts),
        collection=collection,
    )


@strawberry.type
class OutletLookupQuery:
    @resolver("An outlet; null if it has published nothing here.")
    async def outlet(
        self,
        info: Info,
        name: Annotated[str, argument('Its domain, an address on it, or a name such as "BBC".')],
        collection: CollectionName = None,
    ) -> Outlet | None:
        await info.context.check_collection(collection)
        counts = await info.context.read(_daily_counts, collection)
        named = await domains(info, name) or ()
        found = {domain: counts[domain] for domain in named if domain in counts}
        return _outlet(name if named[1:] else named[0], found, collection) if found else None

    @resolver("Outlets whose names are like some text. With no text, all: the largest first.")
    async def outlets_like(
        self,
        info: Info,
        text: Annotated[str, argument("Part of a name, or a misspelt one.")] = "",
        collection: CollectionName = None,
        first: First = None,
    ) -> list[Outlet]:
        await info.context.check_collection(collection)
        counts = await info.context.read(_daily_counts, collection)
        names = outlet_lookup.like(text[:100], counts)[: page_size(first)]
        return [_outlet(name, {name: counts[name]}, collection) for name in names]
