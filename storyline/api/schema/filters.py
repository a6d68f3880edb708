"""Filters that lists of articles and of chains share, and that need a look-up: outlet, subject."""

from typing import Annotated

from storyline.api.execution.context import Info
from storyline.api.schema.attention.subjects import Counting, Subject, question
from storyline.api.schema.fields import argument
from storyline.errors import InputError, NotFoundError
from storyline.graph.connection import Run
from storyline.graph.queries import chains, hits
from storyline.services import outlet_lookup
from storyline.services.subjects import finder, select

MOST_ENTITIES = 20

OnSubject = Annotated[Subject | None, argument("Only what `coverage` counts for this subject.")]
NotOutlet = Annotated[str | None, argument("Only what this outlet did not report.")]


async def domains(info: Info, outlet: str | None) -> tuple[str, ...] | None:
    """The stored outlets of this name, which may be none."""
    return await info.context.load(_domains, outlet)


async def known_domains(info: Info, outlet: str | None) -> tuple[str, ...] | None:
    """For an outlet to leave out, where a mistyped name would silently leave out nothing."""
    if (found := await domains(info, outlet)) == ():
        raise NotFoundError(f'There is no outlet "{outlet}"; `outletsLike` lists them.')
    return found


def _domains(run: Run, keys: list[str]) -> dict[str, tuple[str, ...]]:
    return {name: outlet_lookup.resolve(run, name) for name in keys}


def articles_on(
    run: Run, collection: str | None, subject: Subject, counting: Counting | None
) -> tuple[str, tuple[str, ...]]:
    """The collection in which a subject is measured, and the ids of its articles there."""
    asked = question(run, collection, subject, counting)
    name = asked.calendar.collection.name
    return name, tuple(hit[0] for hit in select(finder(run, name), asked.subject, asked.rules))


async def chains_with(
    info: Info,
    entities: list[str],
    collection: str | None,
    subject: Subject | None,
    counting: Counting | None,
) -> tuple[str, ...] | None:
    """The ids of the chains that have all these entities and the subject; None if none is named."""
    if len(entities) > MOST_ENTITIES:
        raise InputError(f"Name at most {MOST_ENTITIES} entities.")
    found = []
    for name in entities:
        id = await info.context.entity_id(name)
        found.append(set(await info.context.read(chains.involving, id or "")))
    if subject:
        collection, ids = await info.context.read(articles_on, collection, subject, counting)
        covers = await info.context.read(hits.chains_of, collection, ids)
        found.append({chain for _, chain in covers})
    return tuple(set.intersection(*found)) if found else None
