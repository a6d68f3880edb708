"""The stored entities that bear on some names: loaded, changed in memory, and stored again."""

from collections.abc import Collection, Iterable, Mapping

from storyline.analytics.entities import Entity, Registry, Resolved, alias_keys
from storyline.analytics.entities.mention_totals import by_entity
from storyline.analytics.entities.names import name_key
from storyline.analytics.text.words import folded_words
from storyline.errors import NotFoundError
from storyline.graph import entities, mentions
from storyline.graph.connection import Row, Run
from storyline.graph.values import caption
from storyline.model import Mention

_ALIASES = 50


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
    keys, own = alias_keys(name), _spelled(name)

    def claim(entity: Entity) -> tuple[object, ...]:
        given = entity.pinned | _spelled(entity.chosen_name or "")
        uses = sum(count for (text, _), count in entity.forms.items() if own & _spelled(text))
        # With no article that says so, a surname still finds the best-known person to bear it.
        named = not keys.isdisjoint(entity.names)
        return entity.id == name, bool(own & given), uses, named, entity.mentions, entity.id

    return max(load(run, keys, [name]), key=claim, default=None)


def _spelled(name: str) -> set[str]:
    return {name_key(name), name_key(name, person=True)}


def require(run: Run, name: str) -> Entity:
    if entity := find(run, name):
        return entity
    raise NotFoundError(f'No entity is called "{name}"; `storyline entities --like` finds names.')


def ids(run: Run, names: Iterable[str]) -> dict[str, str]:
    return {name: require(run, name).id for name in names}


def store(
    run: Run,
    registry: Registry,
    named: Mapping[str, tuple[tuple[Mention, ...], list[Resolved]]] | None = None,
    had_edges: Collection[str] = (),
    chains: Iterable[str] = (),
) -> None:
    """Store a registry's changes, and the new meanings of the names in some articles."""
    named = dict(named or {})
    # Articles elsewhere that mention an entity which has been absorbed must follow it.
    following = mentions.named(run, set(mentions.articles_of(run, registry.merged)) - named.keys())
    named |= {
        id: (own.mentions, [Resolved(*m) for m in own.meanings]) for id, own in following.items()
    }
    edges = {
        id: by_entity(
            names, (m._replace(entity=registry.merged.get(m.entity or "", m.entity)) for m in own)
        )
        for id, (names, own) in named.items()
    }
    spent = {entity.id for entity in registry.changed if not (entity.forms or entity.edited)}

    mentions.clear(run, (id for id in named if id in had_edges or id in following))
    entities.save(run, (_row(entity) for entity in registry.changed if entity.id not in spent))
    mentions.create(run, edges)
    entities.retire(run, dict.fromkeys(spent) | registry.merged)
    mentions.roll_up(run, chains, edges)


def _row(entity: Entity) -> Row:
    name, aliases = entity.name, entity.aliases[:_ALIASES]
    keys = entity.keys | alias_keys(entity.chosen_name) if entity.chosen_name else entity.keys
    return {
        "id": entity.id,
        "name": name,
        "caption": caption(name),
        "type": entity.type.value,
        "aliases": aliases,
        "hidden": entity.hidden,
        "state": entity.to_json(),
        # Sorted, so that the index is left alone when nothing in them changes.
        "keys": " ".join(sorted(map(entities.token, keys))),
        "words": " ".join(
            sorted({word for text in (name, *aliases) for word in folded_words(text)})
        ),
    }
