"""The sagas that some outlets covered and others did not."""

from storyline.api.attention_queries import BLIND_SPOT_COLUMNS, blind_spot_rows, names
from storyline.explorer.page_request import PageRequest, View, table
from storyline.explorer.pages.outlets import check_outlet


async def blindspots(visit: PageRequest) -> View:
    since, until = visit.days()
    await check_outlet(visit)
    data = await visit.ask(
        "blindspots",
        collection=visit.news["name"],
        missedBy=names(visit.given.get("missed")),
        coveredBy=names(visit.given.get("covered")),
        categories=visit.categories,
        since=since,
        until=until,
    )
    spots = data["blindSpots"]
    values = {
        "since": since,
        "until": until,
        "spots": visit.page_of(spots, 30),
        "most": max((spot["expected"] for spot in spots), default=0),
    }
    return View(values, table(blind_spot_rows(spots), BLIND_SPOT_COLUMNS), "blind spots")
