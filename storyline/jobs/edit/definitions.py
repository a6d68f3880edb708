"""Save and delete what users define: topics, dossiers, and what they follow.

An edit of a single node does not wait for a running job.
"""

from dataclasses import astuple, replace
from enum import StrEnum

from storyline.analytics.hotness.topics import phrases
from storyline.analytics.search.query import parse
from storyline.errors import InputError, NotFoundError
from storyline.graph import alerts, chain_ids, collections, definitions
from storyline.graph.connection import Graph, Row, Run
from storyline.graph.queries import developments, sagas, themes
from storyline.jobs.collection_options import checked_name
from storyline.jobs.edit.corrections import correcting
from storyline.model import Dossier, Selection, Topic
from storyline.services import entity_lookup
from storyline.services.article_lookup import base_id, locate
lazy from storyline.jobs.pipeline.stages.alerts import old_news

_MOST_PARTS = 1000


class FollowKind(StrEnum):
    TOPIC = "topic"
    ENTITY = "entity"
    SAGA = "saga"
    CHAIN = "chain"
    SEARCH = "search"
    DOSSIER = "dossier"


def checked(run: Run, collection: str, selection: Selection) -> Selection:
    """A selection of things that exist, with entities and articles by id."""
    if sum(map(len, astuple(selection))) - len(selection.terms) > _MOST_PARTS:
        raise InputError(f"A selection has at most {_MOST_PARTS:,} parts besides its terms.")
    homes = {id: chain_ids.resolve(run, id)[0] for id in selection.chains}
    homes |= {id: _saga(run, id)["collection"] for id in selection.sagas}
    for id in selection.developments:
        if not (found := developments.by_id(run, [id])):
            raise NotFoundError(
                f'There is no development "{id}"; `storyline timeline --sources` lists some.'
            )
        homes[id] = found[id]["collection"]
    for id in selection.themes:
        if found := themes.by_id(run, [id]):
            homes[id] = found[id]["collection"]
        elif chain := themes.leading_chains(run, [id]).get(id):
            homes[id] = chain_ids.resolve(run, chain)[0]
        else:
            raise NotFoundError(f'There is no theme "{id}"; `storyline themes` lists them.')
    for id, home in homes.items():
        if home != collection:
            raise InputError(f'{id} is in "{home}", not "{collection}"; name that collection.')
    for search in selection.searches:
        if parse(search) is None or not search.isprintable():
            raise InputError("A search needs a word to look for, and only printable characters.")
    if selection.terms:
        phrases(selection.terms)
    return replace(
        selection,
        entities=tuple(entity_lookup.require(run, name).id for name in selection.entities),
        articles=tuple(locate(run, a).get(collection) or base_id(a) for a in selection.articles),
    )


def _saga(run: Run, id: str) -> Row:
    if found := sagas.by_id(run, [id]):
        return found[id]
    raise NotFoundError(f'There is no saga "{id}"; `storyline top --by saga` lists some.')


def save_topic(graph: Graph, collection: str, topic: Topic) -> None:
    """If a job is running, it or the next one stores the topic's days."""
    phrases(topic.terms)
    with graph.transaction(on_clock=True) if graph.has_writer() else correcting(graph) as run:
        collections.named(run, collection)
        definitions.save(run, collection, checked_name("topic", topic.name), topic)


def save_dossier(graph: Graph, collection: str, name: str, dossier: Dossier) -> None:
    if dossier.included == Selection():
        raise InputError("A dossier needs at least one saga, chain, theme, entity, search or term.")
    with graph.still():
        collections.named(graph.read, collection)
        parts = [checked(graph.read, collection, p) for p in (dossier.included, dossier.excluded)]
    with graph.transaction(on_clock=True) as run:
        definitions.save(run, collection, checked_name("dossier", name), Dossier(*parts))


def delete[Defined: (Topic, Dossier)](
    graph: Graph, kind: type[Defined], collection: str, name: str
) -> None:
    with correcting(graph) as run:
        definitions.delete(run, kind, collection, name)


def follow(graph: Graph, collection: str, kind: FollowKind, target: str) -> str:
    with graph.still():
        run, name = graph.read, target
        home = collections.named(run, collection)
        match kind:
            case FollowKind.TOPIC:
                definitions.named(run, Topic, collection, target)
            case FollowKind.DOSSIER:
                definitions.named(run, Dossier, collection, target)
            case FollowKind.ENTITY:
                entity = entity_lookup.require(run, target)
                if existing := _follow_of_entity(run, collection, entity.id):
                    return existing
                target, name = entity.id, entity.name
            case FollowKind.SAGA:
                checked(run, collection, Selection(sagas=(target,)))
                saga = _saga(run, target)
                if existing := _follow_of_saga(run, collection, saga):
                    return existing
                target, name = saga["id"], saga["title"]
            case FollowKind.CHAIN:
                checked(run, collection, Selection(chains=(target,)))
            case FollowKind.SEARCH:
                checked(run, collection, Selection(searches=(target,)))
        seen = old_news(run, home, kind, target)
    with graph.transaction(on_clock=True) as write:
        return alerts.follow(write, collection, kind.value, target, name, seen)


def _follow_of_entity(run: Run, collection: str, id: str) -> str | None:
    """A follow that leads to this entity already, perhaps through one that was merged into it."""
    for row in alerts.follows(run):
        if (row["collection"], row["kind"]) == (collection, FollowKind.ENTITY):
            entity = entity_lookup.find(run, row["target"])
            if entity and entity.id == id:
                return str(row["id"])
    return None


def _follow_of_saga(run: Run, collection: str, saga: Row) -> str | None:
    """A follow of this saga under any id that it has had."""
    ids = {alerts.follow_id(collection, FollowKind.SAGA, id) for id in saga["formerIds"]}
    return next((row["id"] for row in alerts.follows(run) if row["id"] in ids), None)


def unfollow(graph: Graph, id: str) -> None:
    with graph.transaction(on_clock=True) as run:
        if not alerts.unfollow(run, id):
            raise NotFoundError(
                f'Nothing followed has the id "{id}"; `storyline follow` lists them.'
            )
