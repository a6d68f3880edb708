"""What the pages that measure attention share: how a subject is named, and its days as columns."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal

from pydantic import BaseModel

from storyline.explorer.charts.series import Point, Series, series
from storyline.explorer.formatting import day, many, percent
from storyline.explorer.page_request import Data, Day, PageRequest

DAY = timedelta(days=1)


class Days(BaseModel):
    since: Day | None = None
    until: Day | None = None


class SubjectParameters(Days):
    kind: Literal["terms", "search", "entity", "topic", "dossier", "theme", "chain"] = "terms"
    subject: str = ""

    @property
    def variable(self) -> Data:
        """As the schema's `Subject`."""
        terms = [term.strip() for term in self.subject.split(",") if term.strip()]
        return {self.kind: terms if self.kind == "terms" else self.subject}


async def name_of(visit: PageRequest, kind: str, subject: str) -> str:
    """What to call a subject, since an id says nothing."""
    if kind not in ("entity", "theme", "chain"):
        return subject
    found = await visit.look_up("name", id=subject, name=subject, **{kind: True})
    return str(found[kind]["name"] if found[kind] else subject)


def share_title(when: str, row: Data) -> str:
    return (
        f"{day(when)}: {percent(row['share'])}, {row['count']:,} of {many(row['total'], 'article')}"
    )


def shares(visit: PageRequest, coverage: Sequence[Data], **only: str) -> Series | None:
    """Each day's share of the news. A column leads to that day's articles."""
    points = [
        Point(
            visit.local(start := row["start"]),
            row["share"],
            share_title(start, row),
            link=visit.link("/search", show="articles", since=start, until=start, **only),
        )
        for row in coverage
    ]
    return series(points, DAY, percent)
