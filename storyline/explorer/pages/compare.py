"""Outlets side by side: how much each made of a subject, and who is first to stories."""

from datetime import timedelta

from storyline.explorer.page_request import Data, PageRequest, View, table
from storyline.explorer.pages.subject import SubjectParameters, name_of

_MOST_OUTLETS = 20
_ENOUGH = 20  # articles, for a share to be worth drawing
_MOST_DAYS = 42  # that are drawn one by one


class _Parameters(SubjectParameters):
    titles: bool = False


async def compare(visit: PageRequest) -> View:
    asked, collection = visit.read(_Parameters), visit.news["name"]
    since, until = visit.days(asked.since, asked.until, 28)
    values: Data = {"since": since, "until": until}
    if not asked.subject:
        data = await visit.ask("scoops", collection=collection, began=visit.period(since, until))
        columns = "outlet chainCount firstCount tieCount medianLagHours"
        return View(values | data, table(data["outlets"], columns))

    question = {"collection": collection, "subject": asked.variable, "until": until}
    counting = {"titlesOnly": asked.titles or None}
    totals = (await visit.ask("compare", **question, since=since, counting=counting))["outlets"]
    named = [row for row in totals if row["outlet"] and row["total"]]
    # One article in four would top the list, and say nothing.
    enough = min(_ENOUGH, max((row["total"] for row in named), default=0) / 10)
    sizeable = (row for row in named if row["total"] >= enough)
    largest = sorted(sizeable, key=lambda row: (-row["count"], -row["total"]))[:_MOST_OUTLETS]
    strips: dict[str, list[Data]] = {row["outlet"]: [] for row in largest}
    first = max(since, until - timedelta(_MOST_DAYS - 1))
    if strips:
        panel = counting | {"panel": list(strips)}
        for row in (await visit.ask("compare_days", **question, since=first, counting=panel))[
            "days"
        ]:
            strips[row["outlet"]].append(row)
    values |= {
        "name": await name_of(visit, asked.kind, asked.subject),
        "count": sum(row["count"] for row in totals),
        "outlets": sorted(largest, key=lambda row: -row["share"]),
        "left_out": len(named) - len(largest),
        "strips": strips,
        "first": first,
        "peak": max(
            (
                row["share"]
                for strip in strips.values()
                for row in strip
                if row["total"] >= max(enough, 1)
            ),
            default=0,
        )
        or 1,
    }
    return View(values, table(totals, "outlet count total share low high gaps"))
