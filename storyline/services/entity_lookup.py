"""Find stored entities by name or id."""

from collections.abc import Iterable

from storyline.analytics.entities import Entity, Registry, alias_keys
from storyline.analytics.entities.names import name_key
from storyline.errors import NotFoundError
from storyline.graph import entities
from storyline.graph.connection import Run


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
    """The entity with this id, or that a user gave this name, or most often called by it."""
    keys, spellings = alias_keys(name), _spelled(name)

    def claim(entity: Entity) -> tuple[object, ...]:
        given = entity.pinned | _spelled(entity.chosen_name or "")
        uses = sum(count for (text, _), count in entity.forms.items() if spellings & _spelled(text))
        # With no article that says so, a surname still finds the best-known person to bear it.
        named = not keys.isdisjoint(entity.names)
        return entity.id == name, bool(spellings & given), uses, named, entity.mentions, entity.id

    return max(load(run, keys, [name]), key=claim, default=None)


def _spelled(name: str) -> set[str]:
    return {name_key(name), name_key(name, person=True)}


def require(run: Run, name: str) -> Entity:
    if entity := find(run, name):
        return entity
    raise NotFoundError(f'No entity is called "{name}"; `storyline entities --like` finds names.')


def ids(run: Run, names: Iterable[str]) -> dict[str, str]:
    return {name: require(run, name).id for name in names}
