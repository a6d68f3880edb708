"""Any subject's coverage by outlet and day, with its uncertainty, in GraphQL."""

from datetime import date
from typing import Annotated

import strawberry

from storyline.analytics.hotness import shares
from storyline.api.execution.context import Info
from storyline.api.schema.attention.coverage import FirstDay, LastDay
from storyline.api.schema.attention.subjects import Counted, Measured, Question, Within, question
from storyline.api.schema.fields import about, argument, resolver
from storyline.graph.connection import Run
from storyline.services.subjects import finder, select


@strawberry.type(description="A subject's part of the news of one outlet, one day, or both.")
class Coverage:
    outlet: str | None = about("Null for all outlets; empty for articles that have none.")
    day: date | None = about("Null for all days.")
    count: int = about("Articles on the subject.")
    total: int = about("All articles.")
    share: float | None = about("`count` over `total`; null where a feed gave nothing.")
    low: float | None = about("The lower end of the share's 95% Wilson interval.")
    high: float | None = about("Its upper end.")
    gaps: int = about("The outlet-days among these on which the outlet's own feed had a gap.")


def _coverage(
    run: Run, asked: Question, first: date, last: date, by_outlet: bool, by_day: bool
) -> list[Coverage]:
    calendar = asked.calendar
    counts = calendar.counts(
        select(finder(run, calendar.collection.name), asked.subject, asked.rules)
    )
    days = [day for day in calendar.days if first <= day.day <= last]
    cells = shares.cells(counts, days, calendar.gaps, asked.rules.panel, by_outlet, by_day)
    found = []
    for (outlet, day), (count, total, gaps) in cells.items():
        low, high = shares.interval(count, total) if total else (None, None)
        share = count / total if total else None
        found.append(
            Coverage(
                outlet=outlet,
                day=day,
                count=count,
                total=total,
                share=share,
                low=low,
                high=high,
                gaps=gaps,
            )
        )
    return found


@strawberry.type
class ComparisonQuery:
    @resolver("A subject's coverage by outlet and day, in that order. Every outlet counts.")
    async def coverage(
        self,
        info: Info,
        subject: Measured,
        collection: Within = None,
        by_outlet: Annotated[bool, argument("Else all outlets together.")] = True,
        by_day: Annotated[bool, argument("Else all days together.")] = True,
        since: FirstDay = None,
        until: LastDay = None,
        counting: Counted = None,
    ) -> list[Coverage]:
        asked = await info.context.read(question, collection, subject, counting)
        span = since or date.min, until or date.max
        return await info.context.read(_coverage, asked, *span, by_outlet, by_day)
