"""An address that is none of the explorer's."""

from storyline.errors import NotFoundError
from storyline.explorer.page_request import PageRequest, View


async def not_found(visit: PageRequest) -> View:
    raise NotFoundError(f"There is no page at {visit.path}.")
