"""Outlets side by side: how much each made of a subject, and who is first to stories."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from storyline.explorer.charts.axes import outages
from storyline.explorer.page_request import Data, PageRequest, View, table
from storyline.explorer.pages.comparison import comparison
from storyline.explorer.pages.outlets import check_outlet
from storyline.explorer.pages.subject import DAY, read_subject

_ENOUGH = 20  # articles, for a share to be worth ranking
_MOST_COLUMNS = 45


@dataclass(frozen=True)
class _Column:
    """An outlet's news on a day, or on several."""

    x: float
    first: date
    last: date
    count: int
    total: int
    gaps: int

    @property
    def share(self) -> float:
        return self.count / (self.total or 1)


async def compare(visit: PageRequest) -> View:
    since, until = visit.days()
    await check_outlet(visit)
    values: Data = {"since": since, "until": until}
    if not (subject := await read_subject(visit)):
        data = await visit.ask(
            "scoops", collection=visit.news["name"], began=visit.during, categories=visit.categories
        )
        columns = "outlet developmentCount firstCount tieCount medianLagHours"
        values["outlets"] = visit.page_of(data["outlets"], 40)
        return View(values, table(data["outlets"], columns), "who is first")

    asked = comparison(visit, subject)
    rows = [row for row in (await visit.ask("compare", **asked))["outlets"] if row["total"]]
    # One article in four would top the list, and say nothing.
    enough = min(_ENOUGH, max((row["total"] for row in rows), default=0) / 10)
    rows.sort(key=lambda row: (row["total"] < enough, -row["share"], -row["total"]))
    shown = visit.page_of(rows, 20)
    named = [row["outlet"] for row in shown if row["outlet"] and visit.format != "csv"]
    daily = (await visit.ask("compare_days", **asked | {"outlets": named}))["days"] if named else []
    days = (until - since).days + 1
    step = -(-days // _MOST_COLUMNS)
    strips = _strips(daily, since, until, step)
    sizeable = (c.share for strip in strips.values() for c in strip if c.total >= enough)
    span = visit.local(str(since)), visit.local(str(until)) + DAY
    values |= {
        "name": subject.name,
        "count": sum(row["count"] for row in rows),
        "has_named": any(row["outlet"] and row["count"] for row in rows),
        "outlets": shown,
        "most": max((row["high"] for row in rows if row["total"] >= enough), default=1),
        "strips": strips,
        "step": step,
        "width": 100 * step / days,
        "peak": max(sizeable, default=0) or 1,
        "outages": outages(visit.missing, *span),
    }
    return View(values, table(rows, "outlet count total share low high gaps rule"), "outlets")


def _strips(daily: list[Data], since: date, until: date, step: int) -> dict[str, list[_Column]]:
    """Each outlet's columns, of `step` days each."""
    sums = defaultdict[tuple[str, int], Counter[str]](Counter)
    for row in daily:
        start = (date.fromisoformat(row["day"]) - since).days // step * step
        sums[row["outlet"], start].update({key: row[key] for key in ("count", "total", "gaps")})
    strips = defaultdict(list)
    for (outlet, start), figures in sums.items():
        first = since + timedelta(start)
        last = min(first + timedelta(step - 1), until)
        strips[outlet].append(
            _Column(100 * start / ((until - since).days + 1), first, last, **figures)
        )
    return strips
