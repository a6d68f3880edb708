"""What is hot now, and any subject's hot days."""

from typing import Literal

from pydantic import Field

from storyline.explorer.charts.series import Point, Series, series
from storyline.explorer.formatting import percent
from storyline.explorer.page_request import Data, PageRequest, View, table
from storyline.explorer.pages.subject import DAY, SubjectParameters, name_of, share_title
from storyline.model import WINDOW

_METRICS = "CALIBRATED", "UCL", "UCL_W", "UCL_M"
_MOST_PEAKS = 12


class _Parameters(SubjectParameters):
    metric: Literal["CALIBRATED", "UCL", "UCL_W", "UCL_M"] = "CALIBRATED"
    window: int = Field(WINDOW, ge=1, le=90)


async def hot(visit: PageRequest) -> View:
    asked, collection = visit.read(_Parameters), visit.news["name"]
    if not asked.subject:
        data = await visit.ask("hot_now", collection=collection)
        return View(data, table(data["hotNow"], "day name count share limit hotness"))

    since, until = (own.isoformat() for own in visit.days(asked.since, asked.until))
    chosen = {metric: metric == asked.metric for metric in _METRICS}
    data = await visit.ask(
        "hot", collection=collection, subject=asked.variable, window=asked.window, **chosen
    )
    metrics = {m: [own for own in data[m] if since <= own["day"] <= until] for m in _METRICS}
    days = metrics[asked.metric]
    peaks = [own for own in days if own["hot"] and own["episode"]["peakDay"] == own["day"]]
    shown = sorted(peaks, key=lambda own: -own["share"])[:_MOST_PEAKS]
    chart = _chart(visit, days, {own["episode"]["firstDay"] for own in shown})
    columns = chart.columns if chart else []
    values = {
        "name": await name_of(visit, asked.kind, asked.subject),
        "metric": asked.metric,
        "count": sum(own["count"] for own in days),
        "unjudged": sum(own["limit"] is None for own in days),
        "chart": chart,
        "strips": {
            metric: [
                (c.x, day_kind(own), own["day"])
                for c, own in zip(columns, its, strict=False)
                if own["hot"]
            ]
            for metric, its in metrics.items()
        },
        "metrics": metrics,
        "peaks": [own for own in peaks if own in shown],
        "episodes": len(peaks),
    }
    return View(values, table(days, "day count total share limit hot derived unfinished"))


def day_kind(day: Data) -> str:
    return "derived" if day["derived"] else "hot" if day["hot"] else ""


def day_title(day: Data) -> str:
    limit = "no limit yet" if day["limit"] is None else f"limit {percent(day['limit'])}"
    notes = share_title(day["day"], day), limit, day_kind(day), "unfinished" * day["unfinished"]
    return "; ".join(filter(None, notes))


def _chart(visit: PageRequest, days: list[Data], listed: set[str]) -> Series | None:
    def point(own: Data) -> Point:
        kind, title = day_kind(own), day_title(own)
        episode = own["hot"] and own["episode"]["firstDay"]
        link = f"#peak-{episode}" if episode in listed else None
        return Point(visit.local(own["day"]), own["share"], title, kind, link, own["limit"])

    return series(list(map(point, days)), DAY, percent, 240)
