"""What the pages that measure attention share: how a subject is named, and its days as columns."""

from collections.abc import Sequence
from datetime import timedelta

from pydantic import BaseModel

from storyline.explorer.charts.series import Point, Series, series
from storyline.explorer.formatting import day, many, percent
from storyline.explorer.page_request import Data, PageRequest
from storyline.explorer.subjects import KINDS_WITH_IDS, Kind, Subject

DAY = timedelta(days=1)


class _Parameters(BaseModel):
    kind: Kind = "terms"
    subject: str = ""
    id: str | None = None  # of the subject whose name the form showed


async def read_subject(visit: PageRequest) -> Subject | None:
    """The subject of `kind` and `subject`, which becomes the page's.

    A form shows a name in place of an id. Words typed over it that name no other are terms.
    """
    asked = visit.read(_Parameters)
    shown = (
        asked.id
        and asked.kind in KINDS_WITH_IDS
        and await look_up_subject(visit, asked.kind, asked.id)
    )
    if shown and shown.name.split() == asked.subject.split():
        visit.subject = shown
    elif asked.subject:
        unknown = Subject("terms" if shown else asked.kind, asked.subject, asked.subject)
        visit.subject = await look_up_subject(visit, asked.kind, asked.subject) or unknown
    visit.given.pop("id", None)
    if visit.subject:
        visit.given |= {"kind": visit.subject.kind, "subject": visit.subject.value}
    return visit.subject


async def look_up_subject(visit: PageRequest, kind: str, value: str) -> Subject | None:
    """With its name and its present id; None if there is no such one."""
    if kind not in KINDS_WITH_IDS:
        return Subject(kind, value, value)
    found = (await visit.look_up("name", id=value, name=value, **{kind: True}))[kind]
    return Subject(kind, found["id"], found["name"]) if found else None


def share_title(when: str, row: Data) -> str:
    return (
        f"{day(when)}: {percent(row['share'])}, {row['count']:,} of {many(row['total'], 'article')}"
    )


def shares(visit: PageRequest, coverage: Sequence[Data]) -> Series | None:
    """Each day's share of the news. A column leads to that day's articles."""
    points = [
        Point(
            visit.local(start := row["start"]),
            row["share"],
            share_title(start, row),
            link=visit.about("/search", show="articles", since=start, until=start),
        )
        for row in coverage
    ]
    return series(points, DAY, percent, missing=visit.missing)
