"""A subject's share of the news, over time and by outlet, in GraphQL."""

from datetime import date, timedelta
from typing import Annotated

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.arguments import FirstDay, LastDay
from storyline.api.schema.attention.subjects import (
    Compared,
    Counted,
    Measured,
    Within,
    collection_named,
    question,
)
from storyline.api.schema.fields import Choices, about, argument, build, resolver
from storyline.model.coverage import Grouping
from storyline.services import coverage
from storyline.services.calendar import missing_days
from storyline.services.outlet_sides import sides


@strawberry.enum(description="A span of days in the collection's time zone.")
class Interval(Choices):
    DAY = "day", "A day."
    WEEK = "week", "A week, from Monday."
    MONTH = "month", "A calendar month."

    def start(self, day: date) -> date:
        back = {"day": 0, "week": day.weekday(), "month": day.day - 1}[self]
        return day - timedelta(days=back)


Every = Annotated[Interval, argument("The period that each row covers.")]


@strawberry.interface(description="A subject's share of some articles.")
class Share:
    count: int = about("Articles on the subject.")
    total: int = about("All articles.")
    share: float = about("`count` over `total`.")
    low: float = about("The lower end of the share's 95% Wilson interval.")
    high: float = about("Its upper end.")
    gaps: int = about("The outlet-days among these on which the outlet's feed had a gap.")
    sentiment: float | None = about("For an entity, the mean sentiment toward it: -1 to 1.")


@strawberry.type(description="A subject's share of one interval's news.")
class IntervalShare(Share):
    start: date = about("The interval's first day.")


@strawberry.type(description="A subject's share of one outlet's news.")
class OutletShare(Share):
    outlet: str | None = about("The outlet's domain; null for articles that have none.")


@strawberry.type(description="A subject's share of the news of one outlet, one day, or both.")
class Coverage:
    outlet: str | None = about("Or a group. Null for all; empty for articles that have none.")
    day: date | None = about("Null for all days.")
    count: int = about("Articles on the subject.")
    total: int = about("All articles.")
    share: float | None = about("`count` over `total`; null where a feed gave nothing.")
    low: float | None = about("The lower end of the share's 95% Wilson interval.")
    high: float | None = about("Its upper end.")
    gaps: int = about("The outlet-days among these on which the outlet's feed had a gap.")
    rule: str | None = about("How the subject's terms were matched; null if it has none.")


async def over_time(
    info: Info, match: str, id: str, collection: str | None, grouping: Grouping
) -> list[IntervalShare]:
    """An entity's or theme's share in each interval that has any news, in order."""
    rows = await info.context.load(coverage.of_nodes, id, match, collection, grouping) or ()
    return [build(IntervalShare, row | {"start": row["day"]}) for row in rows if row["total"]]


async def by_outlet(
    info: Info, match: str, id: str, collection: str | None, grouping: Grouping
) -> list[OutletShare]:
    """An entity's share at each outlet that mentions it, most articles first."""
    rows = await info.context.load(coverage.of_nodes, id, match, collection, grouping) or ()
    rows = sorted((row for row in rows if row["count"]), key=lambda row: -row["count"])
    return [build(OutletShare, row | {"outlet": row["outlet"] or None}) for row in rows]


@strawberry.type
class CoverageQuery:
    @resolver("A subject's coverage by outlet and day, in that order. Every outlet counts.")
    async def coverage(
        self,
        info: Info,
        subject: Measured,
        collection: Within = None,
        by_outlet: Annotated[bool, argument("False sums all outlets.")] = True,
        by_day: Annotated[bool, argument("False sums all days.")] = True,
        since: FirstDay = None,
        until: LastDay = None,
        counting: Counted = None,
        outlets: Compared = None,
    ) -> list[Coverage]:
        asked = await info.context.read(question, collection, subject, counting)
        period = Interval.DAY.start if by_day else None
        grouping = Grouping(since, until, asked.rules.panel, by_outlet, period)
        chosen = await info.context.read(sides, asked.calendar, outlets or ())
        arguments = asked.calendar, asked.subject, asked.rules, grouping, chosen
        rows = await info.context.read(coverage.of_subject, *arguments)
        shared = {"rule": asked.rule}
        return [build(Coverage, row | shared) for row in rows]

    @resolver("The days with no news at all, between a collection's first day and its last.")
    async def missing_days(self, info: Info, collection: Within = None) -> list[date]:
        name = (await info.context.read(collection_named, collection)).name
        return await info.context.load(missing_days, name) or []
