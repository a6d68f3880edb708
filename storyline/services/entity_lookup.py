"""Find stored entities by name or id."""

from collections.abc import Iterable

from storyline.analytics.entities import Entity, Registry
from storyline.analytics.entities.lookup import query_keys, ranked
from storyline.analytics.text.words import folded_words
from storyline.errors import NotFoundError
from storyline.graph import entities
from storyline.graph.connection import Row, Run
from storyline.graph.queries.entities import completions

_SUGGESTIONS = 3
_MOST_WORDS = 10  # of a name to complete


def load(run: Run, keys: Iterable[str] = (), ids: Iterable[str] = ()) -> Registry:
    found = {e.id: e for e in map(Entity.from_json, entities.states_by_key(run, keys))}
    others = entities.states_by_id(run, set(ids).difference(found))
    return Registry([*found.values(), *map(Entity.from_json, others)])


def find(run: Run, name: str) -> Entity | None:
    """The entity with this id or name.

    A deleted entity's id leads to the one that it was merged into, or else to whichever is now
    called by its name.
    """
    if found := _best_match(run, name):
        return found
    if not (retired := entities.retired(run, name)):
        return None
    last_name, successor = retired
    return (find(run, successor) if successor else None) or _best_match(run, last_name)


def current_name(run: Run, id: str) -> str:
    """What the entity with this id is called, or was called when it lost its last mention."""
    if entity := find(run, id):
        return entity.name
    retired = entities.retired(run, id)
    return retired[0] if retired else id


def _best_match(run: Run, name: str) -> Entity | None:
    return next(iter(candidates(run, name)), None)


def candidates(run: Run, name: str) -> list[Entity]:
    """The entities that a name or an id may mean, the likeliest first."""
    return ranked(name, load(run, query_keys(name), [name]))


def require(run: Run, name: str) -> Entity:
    if entity := find(run, name):
        return entity
    near = " or ".join(f'"{row["name"]}"' for row in like(run, name, _SUGGESTIONS))
    raise NotFoundError(f'No entity is called "{name}"; try {near or "`storyline search`"}.')


def like(run: Run, text: str, count: int) -> list[Row]:
    """The entities whose names complete a text, or else nearly match it."""
    words = folded_words(text)[:_MOST_WORDS]
    return completions(run, words, count) if words else []


def ids(run: Run, names: Iterable[str]) -> dict[str, str]:
    return {name: require(run, name).id for name in names}
