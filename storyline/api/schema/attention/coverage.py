"""A subject's share of the news, over time and by outlet, in GraphQL."""

from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta
from enum import StrEnum
from typing import Annotated, Any

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.fields import about, argument, described
from storyline.graph.queries import coverage
from storyline.graph.queries.coverage import Scope, Subject

FirstDay = Annotated[date | None, argument("From this day on.")]
LastDay = Annotated[date | None, argument("Up to and including this day.")]


class Interval(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"

    def start(self, day: date) -> date:
        back = {"day": 0, "week": day.weekday(), "month": day.day - 1}[self]
        return day - timedelta(days=back)


described(
    Interval,
    "A span of days on the collection's clock.",
    DAY="A day.",
    WEEK="A week, from Monday.",
    MONTH="A calendar month.",
)


Every = Annotated[Interval, argument("The span of each figure.")]


@strawberry.interface(description="A subject's part of some articles.")
class Share:
    count: int = about("Articles on the subject.")
    total: int = about("All articles.")
    share: float = about("`count` over `total`.")
    sentiment: float | None = about("For an entity, the mean sentiment toward it: -1 to 1.")


@strawberry.type(description="A subject's part of one interval's news.")
class IntervalShare(Share):
    start: date = about("The interval's first day.")


@strawberry.type(description="A subject's part of one outlet's news.")
class OutletShare(Share):
    outlet: str | None = about("The outlet's domain; null for articles that have none.")


async def over_time(
    info: Info, subject: Subject, key: str, scope: Scope, interval: Interval
) -> list[IntervalShare]:
    """In order. An interval with no news at all is missing, not zero."""
    shares = await _shares(
        info, subject, key, scope, False, lambda day: interval.start(date.fromisoformat(day))
    )
    return [IntervalShare(start=start, **shares[start]) for start in sorted(shares)]


async def by_outlet(info: Info, subject: Subject, key: str, scope: Scope) -> list[OutletShare]:
    """The outlets that have the subject, the one with most articles first."""
    shares = await _shares(info, subject, key, scope, True, str)
    outlets = sorted(
        (o for o in shares if shares[o]["count"]), key=lambda o: (-shares[o]["count"], o)
    )
    return [OutletShare(outlet=outlet or None, **shares[outlet]) for outlet in outlets]


async def _shares(
    info: Info,
    subject: Subject,
    key: str,
    scope: Scope,
    outlets: bool,
    bucket: Callable[[str], Any],
) -> dict[Any, dict[str, Any]]:
    await info.context.check_collection(scope.collection)
    totals: Counter[Any] = Counter()
    for group, total in (
        await info.context.load(coverage.totals, "", scope, outlets) or {}
    ).items():
        totals[bucket(group)] += total
    counts: Counter[Any] = Counter()
    sums: dict[Any, float] = {}
    for row in await info.context.load(coverage.counts, key, subject, scope, outlets) or ():
        own = bucket(row["group"])
        counts[own] += row["count"]
        if row["sentiment"] is not None:
            sums[own] = sums.get(own, 0) + row["sentiment"]
    return {
        own: {
            "count": counts[own],
            "total": total,
            "share": counts[own] / total,
            "sentiment": sums[own] / counts[own] if own in sums else None,
        }
        for own, total in totals.items()
        if total
    }
