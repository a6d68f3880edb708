"""One story's life."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel

from storyline.errors import NotFoundError
from storyline.explorer.charts.series import Point, Series, series
from storyline.explorer.formatting import compact, day, figure, moment
from storyline.explorer.page_request import Data, PageRequest, View, table
from storyline.explorer.pages.lineage import chosen_part, lineage
from storyline.explorer.question import Moment
from storyline.explorer.subjects import Subject

_MOST_COLUMNS = 120
_COLUMN_HOURS = 1, 3, 6, 24, 168


class _Parameters(BaseModel):
    at: Moment | None = None  # show it as it stood then
    part: str | None = None  # the id of a snapshot, whose part of the lineage is marked
    outlet: str | None = None
    order: Literal["oldest", "newest"] = "oldest"


async def story(visit: PageRequest) -> View:
    asked = visit.read(_Parameters)
    home = (await visit.look_up("story_home", id=visit.id))["node"]
    if home and home["__typename"] == "Article":
        visit.data |= {"article": home}
        return View({"article": home})
    if not home or home["__typename"] != "Chain":
        raise NotFoundError(f'There is no story with the id "{visit.id}"; search for its words.')
    visit.enter(home["collection"])
    during = _period(visit, asked.at, visit.local(home["ended"]))
    part = await chosen_part(visit, asked.part, during)
    data = await visit.ask_page(
        "story",
        "chain.articles",
        20,
        id=visit.id,
        during=during,
        snapshots=part and part["snapshots"],
        outlet=asked.outlet,
        order=asked.order.upper(),
    )
    chain = data["chain"]
    visit.subject = Subject("chain", chain["id"], chain["headline"])
    timeline = [entry for entry in chain["timeline"] if _within(visit.local(entry["at"]), during)]
    whole = len(chain["timeline"]), chain["articleCount"]
    values = lineage(visit, chain["lineage"]["condensed"]) | {
        "chain": chain,
        "part": part,
        "editions": [visit.local(entry["at"]) for entry in timeline],
        "partial": bool(during) and (len(timeline), chain["inPeriod"]["totalCount"]) != whole,
        "salience": _salience(visit, chain["id"], timeline) if timeline else None,
    }
    rows = table(chain["articles"]["nodes"], "title url outlet at timing kind")
    return View(values, rows, "articles")


def _period(visit: PageRequest, at: datetime | None, last_article: datetime) -> Data | None:
    """The chosen days, up to `at`. The permalink pins that to the latest news."""
    latest = max(last_article, visit.local(visit.news["ended"]))
    at = visit.local(at.isoformat()) if at else latest
    visit.pin(at=at)
    if at >= latest:
        return visit.during
    start, end = (visit.during or {}).get("from"), (visit.during or {}).get("to")
    end = min(filter(None, (end, at + timedelta(seconds=1))))
    return {"from": start and min(start, end), "to": end}


def _within(at: datetime, period: Data | None) -> bool:
    start, end = (period or {}).get("from"), (period or {}).get("to")
    return (start or at) <= at and not (end and end <= at)


def _salience(visit: PageRequest, chain: str, timeline: list[Data]) -> Series | None:
    """A column for each edition or, over a long life, for each few hours, day or week."""
    times = [visit.local(entry["at"]) for entry in timeline]
    hours = (times[-1] - times[0]) / timedelta(hours=1)
    least = max(visit.collection["cadenceHours"] or 1, hours / _MOST_COLUMNS)
    step = timedelta(hours=next((n for n in _COLUMN_HOURS if n >= least), least))
    origin = times[0].replace(hour=0, minute=0, second=0)
    sums: Counter[datetime] = Counter()
    latest = {}
    for at, entry in zip(times, timeline, strict=True):
        start = at - (at - origin) % step
        sums[start] += entry["salience"]
        latest[start] = at
    when = day if step.days else moment
    points = [
        Point(
            at,
            value,
            f"{when(at)}: {figure(value)}",
            link=visit.link("/", at=latest[at], story=chain) + "#marked",
        )
        for at, value in sums.items()
    ]
    return series(points, step, compact, 150, visit.missing)
