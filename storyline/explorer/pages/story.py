"""One story's life."""

from collections import Counter
from datetime import datetime, timedelta

from storyline.errors import NotFoundError
from storyline.explorer.charts.flow import Join, Run, flow
from storyline.explorer.charts.series import Point, Series, series
from storyline.explorer.formatting import compact, day, figure, moment
from storyline.explorer.page_request import Data, PageRequest, View, table
from storyline.explorer.subjects import Subject

_MOST_SNAPSHOTS = 400  # that are drawn one by one; beyond that, a segment has one thickness
_MOST_SEGMENTS = 40
_MOST_COLUMNS = 120
_COLUMN_HOURS = 1, 3, 6, 24, 168


async def story(visit: PageRequest) -> View:
    size = (await visit.look_up("story_size", id=visit.id))["node"]
    if size and size["__typename"] == "Article":
        visit.data |= {"article": size}
        return View({"article": size})
    if not size or size["__typename"] != "Chain":
        raise NotFoundError(f'There is no story with the id "{visit.id}"; search for its words.')
    visit.enter(size["collection"])
    data = await visit.ask_page(
        "story",
        "chain.articles",
        20,
        id=visit.id,
        during=visit.during,
        detailed=size["cardinality"] <= _MOST_SNAPSHOTS,
    )
    chain = data["chain"]
    visit.subject = Subject("chain", chain["id"], chain["headline"])
    lineage = chain["lineage"]["condensed"]
    segments = visit.page_of(lineage["segments"], _MOST_SEGMENTS, "parts")
    places = {segment["id"]: i for i, segment in enumerate(segments)}
    ends = ((link["source"]["id"], link["target"]["id"]) for link in lineage["links"])
    joins = [(places[a], places[b]) for a, b in ends if a in places and b in places]
    manual = {link["target"]["id"] for link in lineage["links"] if link["kind"] == "MANUAL"}
    values = {
        "chain": chain,
        "segments": [
            segment | _turns(i, joins) | {"manual": segment["id"] in manual}
            for i, segment in enumerate(segments)
        ],
        "skip": visit.pages["parts"].skipped,
        "flow": flow([_run(visit, segment) for segment in segments], joins) if segments else None,
        "salience": _salience(visit, chain["timeline"]),
    }
    return View(
        values, table(chain["articles"]["nodes"], "title url outlet at timing kind"), "articles"
    )


def _run(visit: PageRequest, segment: Data) -> Run:
    ends = [segment | {"at": at} for at in dict.fromkeys((segment["began"], segment["ended"]))]
    return [(visit.local(s["at"]), s["articleCount"]) for s in segment.get("snapshots", ends)]


def _turns(segment: int, joins: list[Join]) -> Data:
    return {
        "parents": sorted(a for a, b in joins if b == segment),
        "successors": sorted(b for a, b in joins if a == segment),
    }


def _salience(visit: PageRequest, timeline: list[Data]) -> Series | None:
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
        Point(at, value, f"{when(at)}: {figure(value)}", link=visit.link("/", at=latest[at]))
        for at, value in sums.items()
    ]
    return series(points, step, compact, 150)
