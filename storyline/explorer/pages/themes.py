"""The themes, and one theme's stories."""

from typing import Literal

from pydantic import BaseModel

from storyline.errors import NotFoundError
from storyline.explorer.page_request import PageRequest, View, table
from storyline.explorer.pages.subject import shares
from storyline.explorer.subjects import Subject


class _Parameters(BaseModel):
    order: Literal["salience", "newest", "oldest"] = "salience"


async def themes(visit: PageRequest) -> View:
    data = await visit.ask_page(
        "themes", "themes", 24, collection=visit.news["name"], categories=visit.categories
    )
    columns = "id label chainCount articleCount salience hotness began ended"
    return View(data, table(data["themes"]["nodes"], columns))


async def theme(visit: PageRequest) -> View:
    asked = visit.read(_Parameters)
    if not (found := (await visit.look_up("theme_home", id=visit.id))["theme"]):
        raise NotFoundError(f'There is no theme with the id "{visit.id}"; pick one from Themes.')
    visit.enter(found["collection"])
    since, until = visit.days()
    data = await visit.ask_page(
        "theme",
        "chains",
        20,
        id=found["id"],
        since=since,
        until=until,
        during=visit.during,
        order=asked.order.upper(),
    )
    visit.subject = Subject("theme", found["id"], data["theme"]["label"])
    values = data | {"attention": shares(visit, data["theme"]["coverage"])}
    columns = "id headline began ended articleCount outletCount salience"
    return View(values, table(data["chains"]["nodes"], columns), "stories")
