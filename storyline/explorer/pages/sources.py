"""How the sources are doing."""

from storyline.explorer.page_request import PageRequest, View, table

_WORST_FIRST = "FAILING", "UNREADABLE", "OVERDUE", "QUIET", "NEW", "OK"


async def sources(visit: PageRequest) -> View:
    found = (await visit.ask("sources"))["sources"]
    found = sorted(found, key=lambda source: _WORST_FIRST.index(source["health"]))
    columns = "name url collection health problem failures everyMinutes lastPolled nextPoll newest"
    return View({"sources": found}, table(found, columns))
