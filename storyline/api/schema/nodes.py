"""The `node` and `nodes` queries, which fetch any object by its id, as Relay requires."""

from asyncio import gather
from typing import Annotated

import strawberry

from storyline.api.execution.context import Info
from storyline.api.execution.limits import LARGEST_PAGE
from storyline.api.schema.arguments import Id
from storyline.api.schema.entities.types import load_entity
from storyline.api.schema.fields import Node, argument, resolver
from storyline.api.schema.stories.articles import load_article, load_chain, load_saga
from storyline.api.schema.stories.chains import load_awaited_article
from storyline.api.schema.stories.developments import load_development
from storyline.api.schema.stories.editions import load_edition
from storyline.api.schema.stories.snapshots import load_snapshot
from storyline.api.schema.stories.themes import load_theme
from storyline.errors import InputError
from storyline.graph.developments import former_article
from storyline.graph.queries import sagas, themes

_LOADERS = (
    load_chain,
    load_awaited_article,
    load_snapshot,
    load_article,
    load_edition,
    load_entity,
    load_theme,
    load_saga,
    load_development,
)
# For the id of something that has dissolved, each gives the id of what stands for it.
_SUCCESSORS = themes.leading_chains, sagas.leading_chains, former_article


async def _load(info: Info, id: str) -> Node | None:
    if node := next(filter(None, await gather(*(load(info, id) for load in _LOADERS))), None):
        return node
    successors = await gather(*(info.context.load(query, id) for query in _SUCCESSORS))
    successor = next(filter(None, successors), None)
    return await _load(info, successor) if successor else None


@strawberry.type
class NodeQuery:
    @resolver(
        "The saga, development, chain, snapshot, article, edition, entity or theme with an id. "
        "A chain's id gives its article while no chain has any of its articles."
    )
    async def node(self, info: Info, id: Id) -> Node | None:
        return await _load(info, id)

    @resolver("`node` for each of some ids, in their order.")
    async def nodes(
        self,
        info: Info,
        ids: Annotated[list[strawberry.ID], argument("Their ids.")],
    ) -> list[Node | None]:
        if len(ids) > LARGEST_PAGE:
            raise InputError(f"`ids` has at most {LARGEST_PAGE:,} items.")
        return await gather(*(_load(info, id) for id in ids))
