"""GraphQL queries for entities, and the mutations that merge, split, rename or hide them."""

from asyncio import gather
from typing import Annotated

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.arguments import (
    Categories,
    CollectionName,
    During,
    OfType,
    category_values,
    span,
)
from storyline.api.schema.entities.together import Together
from storyline.api.schema.entities.types import Entity, load_entity, with_entity
from storyline.api.schema.fields import (
    Choices,
    about,
    argument,
    build,
    each,
    present,
    resolver,
)
from storyline.api.schema.paging import After, Connection, First, connect, page_size
from storyline.api.schema.stories.articles import load_chain
from storyline.api.schema.stories.chains import Chain
from storyline.errors import InputError
from storyline.graph.queries import associations, chains, entities
from storyline.jobs.edit import curate
from storyline.services import entity_lookup

Name = Annotated[str, argument("An entity's name, alias or id.")]

_LONGEST_RISE = 24 * 31  # hours
_MOST_TOGETHER = 10


@strawberry.enum(description="The order of a list of entities.")
class EntityOrder(Choices):
    SALIENCE = "salience", "The most salient first."
    ARTICLES = "articleCount", "The most mentioned first."


@strawberry.type(description="One step of a connection: a chain that involves two entities.")
class Step:
    source: Entity = about("The entity nearer the start.")
    chain: Chain = about("A chain that both are in.")
    target: Entity = about("The entity nearer the end.")


@strawberry.type(description="An entity that is in the latest news more than it was before.")
class Rise:
    entity: Entity = about("The entity.")
    count: int = about("The recent articles that mention it.")
    expected: float = about("The count that its share of the week before would give.")
    score: float = about("(`count` − `expected`) / sqrt(`expected` + 1)")


@strawberry.type
class EntityQuery:
    @resolver("The entity most likely meant by a name. `entitiesNamed` lists the others.")
    async def entity(self, info: Info, name: Name) -> Entity | None:
        found = await info.context.read(entity_lookup.find, name)
        return await load_entity(info, found.id if found else None)

    @resolver("The entities that a name may mean, the likeliest first.")
    async def entities_named(self, info: Info, name: Name, first: First = None) -> list[Entity]:
        found = (await info.context.read(entity_lookup.candidates, name))[: page_size(first)]
        return list(map(present, await gather(*(load_entity(info, each.id) for each in found))))

    @resolver("The articles, chains and sentences that name all of some entities.")
    async def together(
        self,
        info: Info,
        entities: Annotated[list[str], argument(f"2 to {_MOST_TOGETHER} names, aliases or ids.")],
        collection: CollectionName = None,
        during: During = None,
    ) -> Together:
        if not 2 <= len(entities) <= _MOST_TOGETHER:
            raise InputError(f"Name 2 to {_MOST_TOGETHER} entities.")
        await info.context.check_collection(collection)
        ids = await gather(*map(info.context.entity_id, entities))
        if len(set(ids)) < len(ids):
            same = [
                f'"{name}"' for name, id in zip(entities, ids, strict=True) if ids.count(id) > 1
            ]
            raise InputError(f"{' and '.join(same)} are the same entity.")
        found = await gather(*(load_entity(info, id) for id in ids))
        return Together(
            entities=list(map(present, found)), collection=collection, during=span(during)
        )

    @resolver(
        "Entities. With a collection, period or category, they are ranked on its chains alone."
    )
    async def entities(
        self,
        info: Info,
        collection: CollectionName = None,
        during: During = None,
        type: OfType = None,
        hidden: Annotated[bool, argument("List the hidden ones.")] = False,
        order_by: Annotated[EntityOrder, argument("Their order.")] = EntityOrder.SALIENCE,
        first: First = None,
        after: After = None,
        categories: Categories = None,
    ) -> Connection[Entity]:
        await info.context.check_collection(collection)
        within = chains.narrowed(chains.listing(), collection, span(during))
        within = within.in_categories(category_values(categories))
        listing = entities.listing(
            order_by.value, type and type.value, hidden, within if within.conditions else None
        )
        return await connect(info, Entity, listing, first, after)

    @resolver("The most mentioned entities whose words begin as these do, or else nearly match.")
    async def entities_like(
        self,
        info: Info,
        text: Annotated[str, argument("What has been typed.")],
        first: First = None,
    ) -> list[Entity]:
        return each(Entity, await info.context.read(entity_lookup.like, text, page_size(first)))

    @resolver("The entities that are rising in the latest news.")
    async def rising(
        self,
        info: Info,
        collection: CollectionName = None,
        hours: Annotated[int, argument("Up to the latest article.")] = 24,
        type: OfType = None,
        first: First = None,
        categories: Categories = None,
    ) -> list[Rise]:
        if not 1 <= hours <= _LONGEST_RISE:
            raise InputError(f"`hours` runs from 1 to {_LONGEST_RISE}.")
        await info.context.check_collection(collection)
        rows = await info.context.read(
            associations.rising,
            collection,
            hours,
            type and type.value,
            page_size(first),
            category_values(categories),
        )
        return [build(Rise, with_entity(row)) for row in rows]

    @resolver("A shortest way from one entity to another through shared chains; empty if none.")
    async def connection(
        self,
        info: Info,
        one: Name,
        other: Name,
        collection: CollectionName = None,
        avoid_hubs: Annotated[
            bool, argument("Pass no entity that is in over 1% of chains.")
        ] = True,
    ) -> list[Step]:
        await info.context.check_collection(collection)
        start, end = map(present, await gather(*map(info.context.entity_id, (one, other))))
        if start == end:
            raise InputError(f'"{one}" and "{other}" are the same entity.')
        ids = await info.context.read(associations.path, start, end, collection, avoid_hubs)
        stops = await gather(*(load_entity(info, id) for id in ids[::2]))
        links = await gather(*(load_chain(info, id) for id in ids[1::2]))
        return [
            Step(source=present(stops[i]), chain=present(chain), target=present(stops[i + 1]))
            for i, chain in enumerate(links)
        ]


@strawberry.type
class EntityMutation:
    @resolver("Make one entity of two, for good. The second keeps its id.")
    async def merge_entities(self, info: Info, name: Name, into: Name) -> Entity:
        return await _edited(info, await info.context.write(curate.merge, name, into))

    @resolver("Make one of an entity's aliases an entity of its own, and return that.")
    async def split_entity(
        self, info: Info, name: Name, alias: Annotated[str, argument("The alias.")]
    ) -> Entity:
        return await _edited(info, await info.context.write(curate.split, name, alias))

    @resolver("Set the name that is shown. Null goes back to the commonest spelling.")
    async def rename_entity(
        self, info: Info, name: Name, to: Annotated[str | None, argument("The new name.")]
    ) -> Entity:
        return await _edited(info, await info.context.write(curate.rename, name, to))

    @resolver("Hide an entity from lists and exports, or show it again.")
    async def hide_entity(
        self,
        info: Info,
        name: Name,
        hidden: Annotated[bool, argument("False shows it again.")] = True,
    ) -> Entity:
        return await _edited(info, await info.context.write(curate.hide, name, hidden))


async def _edited(info: Info, id: str) -> Entity:
    return present(await load_entity(info, id))
