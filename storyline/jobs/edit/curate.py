"""Users' decisions about entities. Each takes names or ids, and returns an entity's id."""

from collections.abc import Iterator
from contextlib import contextmanager

from storyline.analytics.entities import Registry, alias_keys
from storyline.errors import InputError
from storyline.graph import entities, mentions
from storyline.graph.connection import Graph, Run
from storyline.graph.queries import associations
from storyline.jobs.edit.corrections import correcting
from storyline.jobs.entity_changes import store_registry
from storyline.jobs.progress import Progress, silent
from storyline.model import EntityType
from storyline.services import entity_lookup
lazy from storyline.ingest.mediawiki import MediaWiki
lazy from storyline.ingest.wikimedia import Context, wikidata_id

_LONGEST_NAME = 200
_COMPANY = 8  # related entities that help to choose among namesakes in Wikidata


def merge(graph: Graph, name: str, into: str) -> str:
    with _editing(graph, name, into) as (_, registry, ids):
        return registry.merge(*ids).id


def split(graph: Graph, name: str, alias: str) -> str:
    """Make one of an entity's aliases a separate entity."""
    with _editing(graph, name, also=alias) as (run, registry, [id]):
        keys = alias_keys(alias)
        mentions.mark_unread(run, id, [t for t in registry[id].aliases if keys & alias_keys(t)])
        return registry.split(id, alias).id


def rename(graph: Graph, name: str, to: str | None) -> str:
    if to is not None and not (to.strip() and to.isprintable() and len(to) <= _LONGEST_NAME):
        raise InputError(f"An entity's name has 1 to {_LONGEST_NAME} printable characters.")
    with _editing(graph, name) as (_, registry, [id]):
        registry.rename(id, to and to.strip())
        return id


def hide(graph: Graph, name: str, hidden: bool) -> str:
    with _editing(graph, name) as (_, registry, [id]):
        registry.hide(id, hidden)
        return id


@contextmanager
def _editing(
    graph: Graph, *names: str, also: str = ""
) -> Iterator[tuple[Run, Registry, list[str]]]:
    with correcting(graph) as run:
        ids = [entity_lookup.require(run, name).id for name in names]
        registry = entity_lookup.load(run, alias_keys(also), ids)
        yield run, registry, ids
        store_registry(run, registry)


def link_to_wikidata(graph: Graph, top: int, progress: Progress = silent) -> tuple[int, int]:
    """Look up the most mentioned entities, one at a time, and count those asked for and found.

    Each answer is stored as it comes, so an interrupted run carries on where it stopped.
    """
    wikidata = MediaWiki(graph.settings.wikidata_api, graph.settings.contact)
    wanted, found = entities.unlinked(graph.read, top), 0
    for done, entity in enumerate(wanted):
        progress("Asking Wikidata", done, len(wanted))
        point = entity["latitude"] is not None and (entity["latitude"], entity["longitude"])
        ties = associations.related(graph.read, [entity["id"]], None, None, _COMPANY)[entity["id"]]
        name, _, area = entity["name"].partition(" (")
        company = [tie["entity"]["name"] for tie in ties]
        context = Context(f"{entity['description'] or ''} {area}", company, point or None)
        id = wikidata_id(wikidata, name, EntityType(entity["type"]), context)
        with graph.writing(), graph.transaction() as run:
            entities.link(run, {entity["id"]: (entity["name"], id)})
        found += id is not None
    return len(wanted), found
