"""Collections in GraphQL."""

from collections import defaultdict
from datetime import date, datetime

import strawberry

from storyline.analytics.salience.regression import default_regression
from storyline.api.execution.context import Info
from storyline.api.schema.arguments import FirstDay, LastDay
from storyline.api.schema.fields import about, each, present, resolver
from storyline.graph.collections import by_name
from storyline.graph.queries import articles, chains, collections, editions
from storyline.graph.queries.listing import Listing, counts
from storyline.services.calendar import calendars, missing_days


@strawberry.type(description="What one outlet published on one day.")
class OutletDay:
    outlet: str = about("Its domain; empty for articles that have none.")
    article_count: int = about("Its articles.")


@strawberry.type(description="A day that has news: what every share is measured against.")
class NewsDay:
    day: date = about("In the collection's time zone.")
    article_count: int = about("All its articles.")
    outlets: list[OutletDay] = about("The outlets that published, by name.")
    feed_gaps: list[str] = about("The outlets whose feeds had a gap.")


@strawberry.type(description="A term of a regression.")
class Coefficient:
    feature: str = about("A feature of a chain's profile, or `intercept`.")
    weight: float = about("What it is multiplied by.")


@strawberry.type(description="News that is tracked together.")
class Collection:
    name: str = about("Its name.")
    timezone: str = about("The zone in which its days begin.")
    tracked: bool = about("Whether its editions come from the tracker rather than an aggregator.")
    cadence_hours: int | None = about("The time between the tracker's editions.")
    window_hours: int | None = about("How far back each of the tracker's editions looks.")
    granularity: float | None = about("The tracker's granularity, from 0 (coarse) to 1 (fine).")
    lead_weight: float = about("What a lead article counts for in weighted salience.")
    other_weight: float = about("What each other article counts for.")
    optimum: float = about("The cohesiveness that counts most.")

    @resolver("Its first edition's time.")
    async def began(self, info: Info) -> datetime | None:
        return (await info.context.load(editions.ends, self.name, True) or {}).get("at")

    @resolver("Its latest edition's time.")
    async def ended(self, info: Info) -> datetime | None:
        return (await info.context.load(editions.ends, self.name, False) or {}).get("at")

    @resolver("Its days, in order.")
    async def days(
        self, info: Info, since: FirstDay = None, until: LastDay = None
    ) -> list[NewsDay]:
        calendar = present(await info.context.load(calendars, self.name))
        gaps = defaultdict(list)
        for outlet, day in sorted(calendar.gaps):
            gaps[day].append(outlet)
        return [
            NewsDay(
                day=day.day,
                article_count=sum(day.counts.values()),
                outlets=[
                    OutletDay(outlet=o, article_count=n) for o, n in sorted(day.counts.items())
                ],
                feed_gaps=gaps[day.day],
            )
            for day in calendar.days
            if (since or date.min) <= day.day <= (until or date.max)
        ]

    @resolver("The days with no news at all, between its first day and its last.")
    async def missing_days(self, info: Info) -> list[date]:
        return await info.context.load(missing_days, self.name) or []

    @resolver("The model behind its chains' regression salience: its own, or the default.")
    async def regression(self, info: Info) -> list[Coefficient]:
        collection = present(await info.context.load(by_name, self.name))
        model = collection.regression or default_regression()
        weights = ("intercept", model.intercept), *model.weights
        return [Coefficient(feature=feature, weight=weight) for feature, weight in weights]

    @resolver("Its articles, in a chain or not.")
    async def article_count(self, info: Info) -> int:
        return await _count(info, articles.narrowed(articles.listing(), self.name))

    @resolver("Its editions.")
    async def edition_count(self, info: Info) -> int:
        return await _count(info, editions.listing(self.name, None, None))

    @resolver("Its chains.")
    async def chain_count(self, info: Info) -> int:
        return await _count(info, chains.narrowed(chains.listing(), self.name))


async def _count(info: Info, listing: Listing) -> int:
    return await info.context.load(counts, "", listing) or 0


@strawberry.type
class CollectionQuery:
    @resolver("Every collection, the one that changed last first.")
    async def collections(self, info: Info) -> list[Collection]:
        return each(Collection, await info.context.read(collections.overview))
