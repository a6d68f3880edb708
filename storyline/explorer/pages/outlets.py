"""The outlet that a page is narrowed to."""

from storyline.errors import NotFoundError
from storyline.explorer.page_request import PageRequest


class UnknownOutletError(NotFoundError):
    """No such outlet, but perhaps some with names like it."""

    def __init__(self, message: str, outlets: list[str]) -> None:
        super().__init__(message)
        self.outlets = outlets


async def check_outlet(visit: PageRequest, name: str | None) -> None:
    """Look up the outlets that a form offers, and refuse a name that the collection lacks."""
    collection = visit.news["name"]
    found = await visit.look_up("outlets", collection=collection, name=name or "", named=bool(name))
    visit.outlets = [outlet["name"] for outlet in found["all"]]
    if name and not found["outlet"]:
        like = [outlet["name"] for outlet in found["like"]] or visit.outlets[:12]
        raise UnknownOutletError(f'{collection} has no outlet called "{name}".', like)
