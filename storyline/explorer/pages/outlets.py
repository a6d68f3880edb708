"""The outlet that a page is narrowed to."""

from storyline.errors import NotFoundError
from storyline.explorer.page_request import PageRequest


class UnknownOutletError(NotFoundError):
    """No such outlet, but perhaps some with names like it."""

    def __init__(self, message: str, outlets: list[str]) -> None:
        super().__init__(message)
        self.outlets = outlets


async def check_outlet(visit: PageRequest, name: str | None = None) -> None:
    """Look up the groups and outlets that a form offers, and refuse a name that is unknown."""
    collection = visit.news["name"]
    found = await visit.look_up("outlets", collection=collection, name=name or "", named=bool(name))
    groups = [group["name"] for group in found["outletGroups"]]
    kinds = dict.fromkeys(each.partition(":")[0] for each in groups if ":" in each)
    visit.outlets = [*kinds, *groups, *(outlet["name"] for outlet in found["all"])]
    if name and not found["outlet"]:
        like = [outlet["name"] for outlet in found["like"]] or visit.outlets[:12]
        raise UnknownOutletError(f'{collection} has no outlet called "{name}".', like)
