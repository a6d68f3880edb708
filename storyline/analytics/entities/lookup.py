"""Which entities a user may mean by a name."""

import re
from collections.abc import Iterable

from storyline.analytics.entities.conventions import institution_and_area, place_named, variant_key
from storyline.analytics.entities.entity import Entity
from storyline.analytics.entities.names import name_key, plain, surname
from storyline.analytics.entities.registry import alias_keys
from storyline.model import EntityType

STRAY = 50  # an exact name gives way to an alias that is used this many times as often
_QUALIFIED = re.compile(r"(.+?) ?\(([^()]+)\)")


def query_keys(name: str) -> set[str]:
    """The keys under which the entities that a name may mean are filed."""
    bare = _bare_and_qualifier(name)[0]
    keys = alias_keys(name) | alias_keys(bare)
    return keys | set(map(variant_key, keys))


def ranked(name: str, entities: Iterable[Entity]) -> list[Entity]:
    """The entities that a name or an id may mean, the likeliest first.

    A user's choice comes first, then an exact name, then the entity most often called so. A type
    or a place in brackets picks among namesakes: "Porto (organization)", "Perth (UK)".
    """
    entities = list(entities)
    if found := [entity for entity in entities if entity.id == name] or _ranked(name, entities):
        return found
    bare, qualifier = _bare_and_qualifier(name)
    return [each for each in _ranked(bare, entities) if qualifier and _fits(each, qualifier)]


def _ranked(name: str, entities: list[Entity]) -> list[Entity]:
    keys, spellings = alias_keys(name), _spelled(name)
    variants = {variant_key(key) for key in keys if " " in key or len(key) > 6}
    uses = {
        entity: sum(n for (text, _), n in entity.forms.items() if spellings & _spelled(text))
        for entity in entities
    }
    most = max(uses.values(), default=0)

    def claim(entity: Entity) -> tuple[bool, bool, int, bool, bool]:
        person = entity.type is EntityType.PERSON
        given = bool(spellings & (entity.pinned | _spelled(entity.chosen_name or "")))
        named = bool(keys & set(map(plain, entity.names)) or spellings & _spelled(entity.name))
        # A person who is known by one word alone is only the mentions that found no full name.
        exact = (
            named and not (person and " " not in entity.name) and STRAY * entity.mentions >= most
        )
        fits = any(
            variant_key(key) in variants or (person and surname(key) in keys)
            for key in entity.names
        )
        return given, exact, uses[entity], named, fits

    claims = {entity: claim(entity) for entity in entities}
    meant = (entity for entity in entities if any(claims[entity]))
    return sorted(meant, key=lambda each: (claims[each], each.mentions, each.id), reverse=True)


def _bare_and_qualifier(name: str) -> tuple[str, str]:
    if match := _QUALIFIED.fullmatch(name.strip()):
        return match[1], name_key(match[2])
    return institution_and_area(name_key(name))


def _fits(entity: Entity, qualifier: str) -> bool:
    if qualifier.replace("isation", "ization") in (entity.type, entity.place and entity.place.kind):
        return True
    area = place_named(qualifier)
    return (area.code if area else qualifier.upper()) in (entity.country, entity.area)


def _spelled(name: str) -> set[str]:
    return {name_key(name), name_key(name, person=True)}
