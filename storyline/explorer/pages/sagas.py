"""The sagas of a period, each with the developments that matter most."""

from typing import Literal

from pydantic import BaseModel

from storyline.explorer.page_request import PageRequest, View, table


class _Parameters(BaseModel):
    q: str | None = None
    order: Literal["top", "hotness", "newest", "duration"] = "top"


async def sagas(visit: PageRequest) -> View:
    asked, (since, until) = visit.read(_Parameters), visit.days()
    top = "RELEVANCE" if asked.q else "PERIOD_SALIENCE" if visit.during else "SALIENCE"
    data = await visit.ask_page(
        "sagas",
        "sagas",
        12,
        collection=visit.scope,
        search=asked.q,
        categories=visit.categories,
        during=visit.during,
        since=since,
        until=until,
        order=top if asked.order == "top" else asked.order.upper(),
        brief=visit.downloading,
    )
    columns = "id title began ended chainCount articleCount salience hotness"
    values = data | {"since": since, "until": until}
    return View(values, table(data["sagas"]["nodes"], columns))
