"""Blind spots in GraphQL: the sagas that some outlets covered and others did not."""

from typing import Annotated

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.arguments import Categories, FirstDay, LastDay, category_values
from storyline.api.schema.attention.subjects import Within, collection_named
from storyline.api.schema.fields import about, argument, present, resolver
from storyline.api.schema.stories.articles import LazySaga, load_saga
from storyline.services import blind_spots
from storyline.services.calendar import calendars


@strawberry.type(description="A saga that an outlet or group all but left out.")
class BlindSpot:
    missed_by: str = about("The outlet or group.")
    count: int = about("Its articles in the saga.")
    expected: float = about("What it would have had at the other side's share of their news.")
    covered: int = about("The other side's articles in the saga.")
    p_value: float = about("The chance of so few articles if both sides cared equally.")
    story: strawberry.Private[str]

    @resolver("The saga.")
    async def saga(self, info: Info) -> LazySaga:
        return present(await load_saga(info, self.story))


@strawberry.type
class BlindSpotQuery:
    @resolver(
        "The sagas that one side covered and another did not, beyond what their sizes and feed "
        "gaps explain. The clearest come first."
    )
    async def blind_spots(
        self,
        info: Info,
        missed_by: Annotated[
            list[str] | None,
            argument(
                "Outlets or groups, each taken in turn; by default the "
                f"{blind_spots.LARGEST_OUTLETS} largest outlets."
            ),
        ] = None,
        covered_by: Annotated[
            list[str] | None, argument("Outlets or groups, taken together; by default all others.")
        ] = None,
        collection: Within = None,
        categories: Categories = None,
        since: FirstDay = None,
        until: LastDay = None,
    ) -> list[BlindSpot]:
        name = (await info.context.read(collection_named, collection)).name
        calendar = present(await info.context.load(calendars, name))
        sides = missed_by or (), covered_by or ()
        rows = await info.context.read(
            blind_spots.find, calendar, *sides, category_values(categories), since, until
        )
        return [BlindSpot(**row) for row in rows]
