"""What is hot now, and any subject's hot days."""

from typing import Literal

from pydantic import BaseModel, Field

from storyline.api.attention_queries import between, highlights, history_note, verdict, with_missing
from storyline.explorer.charts.series import Point, Series, series
from storyline.explorer.formatting import percent
from storyline.explorer.page_request import Data, PageRequest, View, table
from storyline.explorer.pages.subject import DAY, read_subject, share_title

_MOST_PEAKS = 12
_METRICS = "CALIBRATED", "UCL", "UCL_W", "UCL_M"


class _Parameters(BaseModel):
    metric: Literal["CALIBRATED", "UCL", "UCL_W", "UCL_M"] | None = None
    window: int | None = Field(None, ge=1, le=90)
    match: Literal["any", "titles"] | None = None
    fading: bool = False


async def hot(visit: PageRequest) -> View:
    asked, collection = visit.read(_Parameters), visit.news["name"]
    if not (subject := await read_subject(visit)):
        data = await visit.ask(
            "hot_now", collection=collection, categories=visit.categories, fading=asked.fading
        )
        heats = _distinct(data["hotNow"])
        columns = "day name count share limit hotness fading category kind id"
        return View(data | {"heats": heats}, table(heats, columns), "hot now")

    since, until = visit.days()
    data = await visit.ask(
        "hot",
        collection=collection,
        subject=subject.variable,
        metric=asked.metric,
        window=asked.window,
        since=since,
        until=until,
        counting={
            "anyMatch": asked.match == "any" or None,
            "titlesOnly": asked.match == "titles" or None,
            "categories": visit.categories,
        },
    )
    rows: list[Data] = [
        day | {"verdict": verdict(day)}
        for day in between(with_missing(data["chosen"]), since, until)
    ]
    days = [day for day in rows if not day["missing"]]
    peaks = highlights(days)
    shown = {day["day"] for day in sorted(peaks, key=lambda day: -day["share"])[:_MOST_PEAKS]}
    chart = _chart(visit, days, shown)
    values = {
        "name": subject.name,
        "settings": next(iter(days), {}),
        "count": sum(row["count"] for row in data["coverage"]),
        "counted": sum(day["count"] for day in days),
        "hot_days": sum(day["hot"] for day in days),
        "unjudged": sum(day["limit"] is None for day in days),
        "history_note": history_note(data["chosen"]),
        "chart": chart,
        "strips": {name: _strip(chart, between(data[name], since, until)) for name in _METRICS},
        "peaks": [day for day in peaks if day["day"] in shown],
        "has_more_peaks": len(peaks) > len(shown),
        "rows": visit.page_of(rows, 31),
    }
    columns = (
        "day count total share limit hot derived unfinished peak verdict headline missing rule"
    )
    return View(values, table(rows, columns), "hot days")


def _distinct(heats: list[Data]) -> list[Data]:
    """Each with its kind and id. A chain is left out where its saga is listed."""
    sagas = [heat["saga"] for heat in heats if heat["saga"]]
    return [
        heat | {"kind": kind, "id": heat[kind]["id"]}
        for heat in heats
        for kind in ("saga", "chain", "entity", "theme")
        if heat[kind] and heat[kind].get("saga") not in sagas
    ]


def _strip(chart: Series | None, days: list[Data]) -> list[tuple[float, str, str]]:
    """The x, kind and date of each hot day, to draw under the chart."""
    pairs = zip(chart.columns if chart else [], days, strict=False)
    return [(column.x, day_kind(day), day["day"]) for column, day in pairs if day["hot"]]


def day_kind(day: Data) -> str:
    return "derived" if day["derived"] else "hot" if day["hot"] else ""


def day_title(day: Data) -> str:
    limit = None if day["limit"] is None else f"limit {percent(day['limit'])}"
    return "; ".join(filter(None, (share_title(day["day"], day), limit, day["verdict"])))


def _chart(visit: PageRequest, days: list[Data], listed: set[str]) -> Series | None:
    """A peak's column leads to its stories on this page, and any other to its articles."""

    def point(day: Data) -> Point:
        when = day["day"]
        title = day_title(day) + (f": {day['headline']}" if day["headline"] else "")
        articles = visit.about("/search", show="articles", since=when, until=when)
        link = f"#peak-{when}" if when in listed else articles
        figures = day["share"], title, day_kind(day), link, day["limit"], day["peak"]
        return Point(visit.local(when), *figures)

    return series(list(map(point, days)), DAY, percent, 240, visit.missing)
