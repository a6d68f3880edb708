"""The themes, and one theme's stories."""

from storyline.errors import NotFoundError
from storyline.explorer.page_request import PageRequest, View, table
from storyline.explorer.pages.subject import Days, shares


async def themes(visit: PageRequest) -> View:
    data = await visit.ask("themes", collection=visit.news["name"], after=visit.given.get("after"))
    columns = "id label chainCount articleCount salience began ended"
    return View(data, table(data["themes"]["nodes"], columns))


async def theme(visit: PageRequest) -> View:
    asked = visit.read(Days)
    data = await visit.ask(
        "theme", id=visit.id, since=asked.since, until=asked.until, after=visit.given.get("after")
    )
    if not (found := data["theme"]):
        raise NotFoundError(f'There is no theme with the id "{visit.id}"; pick one from Themes.')
    visit.enter(found["collection"])
    visit.days(asked.since, asked.until)
    values = {"theme": found, "attention": shares(visit, found["coverage"], theme=found["id"])}
    return View(values, table(found["coverage"], "start count total share"))
