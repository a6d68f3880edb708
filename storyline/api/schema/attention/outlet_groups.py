"""Groups of outlets in GraphQL."""

from typing import Annotated

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.fields import about, argument, resolver
from storyline.graph import outlet_groups
from storyline.jobs.edit import outlet_groups as editing

Name = Annotated[str, argument('Its name, such as "tabloids" or "country:UK", in any case.')]


@strawberry.type(
    description="Outlets that a user put together. Its name can stand for an outlet's."
)
class OutletGroup:
    name: str = about('Its name. "country:UK" is of the kind "country", and also called "UK".')
    outlets: list[str] = about("Its outlets' domains.")


def _groups(found: outlet_groups.Groups) -> list[OutletGroup]:
    return [OutletGroup(name=name, outlets=list(outlets)) for name, outlets in found.items()]


@strawberry.type
class OutletGroupQuery:
    @resolver("The groups of outlets, by name. They hold for every collection.")
    async def outlet_groups(self, info: Info) -> list[OutletGroup]:
        return _groups(await info.context.read(outlet_groups.all_groups))


@strawberry.type
class OutletGroupMutation:
    @resolver("Store a group of outlets, in place of any of that name.")
    async def save_outlet_group(
        self,
        info: Info,
        name: Name,
        outlets: Annotated[list[str], argument("Domains, outlets' names, or other groups.")],
    ) -> OutletGroup:
        return _groups(await info.context.write(editing.save, {name: outlets}))[0]

    @resolver("Delete a group, or all those of one kind, and return their names.")
    async def delete_outlet_group(self, info: Info, name: Name) -> list[str]:
        return await info.context.write(editing.delete, name)
