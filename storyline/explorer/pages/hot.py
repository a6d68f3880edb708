"""What is hot now, and any subject's hot days."""

from typing import Literal

from pydantic import Field

from storyline.api.attention_queries import between
from storyline.explorer.charts.series import Point, Series, series
from storyline.explorer.formatting import percent
from storyline.explorer.page_request import Data, PageRequest, View, table
from storyline.explorer.pages.subject import DAY, SubjectParameters, name_of, share_title

_MOST_PEAKS = 12


class _Parameters(SubjectParameters):
    metric: Literal["CALIBRATED", "UCL", "UCL_W", "UCL_M"] | None = None
    window: int | None = Field(None, ge=1, le=90)


async def hot(visit: PageRequest) -> View:
    asked, collection = visit.read(_Parameters), visit.news["name"]
    if not asked.subject:
        data = await visit.ask("hot_now", collection=collection)
        return View(data, table(data["hotNow"], "day name count share limit hotness"))

    since, until = visit.days(asked.since, asked.until)
    data = await visit.ask(
        "hot",
        collection=collection,
        subject=asked.variable,
        metric=asked.metric,
        window=asked.window,
    )
    by_metric = {name: between(days, since, until) for name, days in data.items()}
    days = by_metric.pop("chosen")
    peaks = [day for day in days if day["hot"] and day["episode"]["peakDay"] == day["day"]]
    shown = sorted(peaks, key=lambda day: -day["share"])[:_MOST_PEAKS]
    chart = _chart(visit, days, {day["episode"]["firstDay"] for day in shown})
    values = {
        "name": await name_of(visit, asked.kind, asked.subject),
        "metric": data["chosen"][0]["metric"],
        "window": data["chosen"][0]["window"],
        "count": sum(day["count"] for day in days),
        "unjudged": sum(day["limit"] is None for day in days),
        "chart": chart,
        "strips": {metric: _strip(chart, verdicts) for metric, verdicts in by_metric.items()},
        "peaks": [day for day in peaks if day in shown],
        "episodes": len(peaks),
    }
    return View(values, table(days, "day count total share limit hot derived unfinished"))


def _strip(chart: Series | None, days: list[Data]) -> list[tuple[float, str, str]]:
    """The x, kind and date of each hot day, to draw under the chart."""
    pairs = zip(chart.columns if chart else [], days, strict=False)
    return [(column.x, day_kind(day), day["day"]) for column, day in pairs if day["hot"]]


def day_kind(day: Data) -> str:
    return "derived" if day["derived"] else "hot" if day["hot"] else ""


def day_title(day: Data) -> str:
    limit = "no limit yet" if day["limit"] is None else f"limit {percent(day['limit'])}"
    notes = share_title(day["day"], day), limit, day_kind(day), "unfinished" * day["unfinished"]
    return "; ".join(filter(None, notes))


def _chart(visit: PageRequest, days: list[Data], listed: set[str]) -> Series | None:
    def point(day: Data) -> Point:
        kind, title = day_kind(day), day_title(day)
        episode = day["hot"] and day["episode"]["firstDay"]
        link = f"#peak-{episode}" if episode in listed else None
        return Point(visit.local(day["day"]), day["share"], title, kind, link, day["limit"])

    return series(list(map(point, days)), DAY, percent, 240)
