"""One development, and the table of developments that several pages offer."""

from collections.abc import Iterable

from storyline.errors import NotFoundError
from storyline.explorer.page_request import Data, PageRequest, View, table
from storyline.explorer.subjects import Subject
from storyline.table_formats import Table


async def development(visit: PageRequest) -> View:
    data = await visit.ask_page("development", "development.articles", 30, id=visit.id)
    if not (found := data["development"]):
        if (node := (await visit.look_up("saga_home", id=visit.id))["node"]) and "title" in node:
            return View({"article": node})
        raise NotFoundError(
            f'There is no development with the id "{visit.id}"; search for its words.'
        )
    visit.enter(found["collection"])
    visit.subject = Subject("development", found["id"], found["headline"])
    rows = table(found["articles"]["nodes"], "at outlet title url kind role")
    return View(data | {"around": await _around(visit, found)}, rows, "articles")


async def _around(visit: PageRequest, found: Data) -> list[Data]:
    """The developments next to this one in its saga, and itself, in order."""
    if not found["saga"]:
        return []
    periods = {"before": {"to": found["at"]}, "since": {"from": found["at"]}}
    saga = (await visit.ask("development_neighbours", saga=found["saga"]["id"], **periods))["saga"]
    return [*reversed(saga["earlier"]["nodes"]), *saga["later"]["nodes"]]


def development_table(developments: Iterable[Data]) -> Table:
    rows = (
        each
        | {key: each["firstReport"][key] for key in ("url", "outlet")}
        | {"chain": each["chain"] and each["chain"]["id"]}
        for each in developments
    )
    return table(rows, "id at headline outlet url articleCount outletCount weight chain")
