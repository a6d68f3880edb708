"""Deciding who is meant by a name of one word: a surname, a first name or an acronym."""

from collections.abc import Iterable, Mapping
from math import sqrt

from storyline.analytics.entities.entity import Entity
from storyline.analytics.entities.gazetteer import places
from storyline.analytics.entities.names import initials, is_storm, name_key, plain, surname
from storyline.analytics.entities.namesakes import familiarity, is_prominent_place
from storyline.analytics.entities.registry import Registry
from storyline.analytics.entities.story_names import OUTVOTED, Name
from storyline.model import EntityType

CLEAR_MAJORITY = 0.6
ESTABLISHED = 3  # mentions
SAME_ARTICLE = 3.0
OUTSIDER = 0.1
SAME_ROLE = 100.0


def abbreviations(name: Name) -> Iterable[str]:
    """The keys that might stand for a name of several words later in its story."""
    words = name.key.split()
    if is_storm(name.key):
        return words[-1:]
    return {*(words if name.type is EntityType.PERSON else words[:1]), *name.initials}


def stands_for(short: Name, full: Name, known: Registry) -> bool:
    """Whether a story that has both could mean the full name by the short one."""
    if short.acronym and short.key in full.initials:
        return True
    if is_storm(full.key):
        return not is_prominent_place(short.key)
    owner = known.owner(short.key)
    if full.type is EntityType.PERSON:
        if short.type is EntityType.PERSON:
            return short.key in full.key.split()
        # The tagger may have mistyped a surname, unless the word is also known as something else.
        outnumbered = len(full.articles) > len(short.articles)
        mistyped = short.type is not EntityType.PLACE or outnumbered or not places(short.key)
        return (
            short.key == surname(full.key)
            and mistyped
            and not _is_established_thing(owner, full, known)
        )
    # "Norfolk" for "Norfolk Southern", but not "Apple" for "Apple Music".
    alike = short.type is full.type is EntityType.ORGANIZATION
    return (
        (alike or not (full.type is EntityType.PLACE or places(short.key)))
        and full.key.startswith(f"{short.key} ")
        and len(full.articles) >= (2 if alike else OUTVOTED) * len(short.articles)
        and (owner is None or owner.mentions < len(full.articles))
    )


def _is_established_thing(entity: Entity | None, person: Name, known: Registry) -> bool:
    if not entity or entity.type is EntityType.PERSON:
        return False
    bearer = known.owner(person.key)
    confirmed = bearer.confirmed[surname(person.key)] if bearer else 0
    return _evidence(entity) >= ESTABLISHED + 2 * (confirmed + len(person.articles) - 1)


def claims(short: Name, in_story: Mapping[Name, Entity]) -> dict[Name, float]:
    """How strongly each of the story's full names lays claim to the short one.

    A claim is `sqrt(articles with the full name) × habit`, and counts three times over in an
    article that has the full name, and far more where a role fits. It is a tenth as strong for
    a first name.
    """
    return {
        full: sqrt(len(full.articles))
        * habit(entity, short.key)
        * (0.1 if short.key != surname(full.key) and not short.acronym else 1)
        for full, entity in in_story.items()
    }


def fits_role(entity: Entity, role: str) -> bool:
    """Whether the news introduces an entity with the same noun, such as "president"."""
    noun = role.lower().rpartition(" ")[2]
    return any(text.lower().rpartition(" ")[2] == noun for text in entity.descriptions)


def habit(entity: Entity, key: str) -> float:
    """How readily the news calls an entity by a short name: `(short + 1) / (other + 2)` mentions.

    It is high for a president and low for the president's son.
    """
    short = sum(
        count
        for (text, type), count in entity.forms.items()
        if name_key(text, type is EntityType.PERSON) == key
    )
    return (short + 1) / (entity.mentions - short + 2)


def commonly_meant(short: Name, known: Registry) -> Entity | None:
    """The entity with a clear majority of the evidence for a short name, if any has.

    A full name scores 1 for each article that wrote it along with the short name, plus
    `sqrt(mentions in full) / 4`. Guesses add nothing, so an early mistake does not feed on itself.
    An entity with only the short name scores 1 for each mention, or 1/10 if it is a person, who
    will usually turn out to have a first name. Its usual company multiplies a score by up to 25.
    """
    owner = None if is_prominent_place(short.key) else known.owner(short.key)
    if owner and EntityType.PERSON not in (short.type, owner.type) and not is_doubtful_place(owner):
        return owner
    scores = {
        entity: (entity.confirmed[short.key] + sqrt(_in_full(entity)) / 4)
        * (1 + 2 * familiarity(short, entity)) ** 2
        for entity in known.bearers(short.key)
        if entity.forms and _could_be(short, entity)
    }
    if not scores:
        return owner
    if owner and owner not in scores:
        scores[owner] = _evidence(owner)
    best = max(scores, key=lambda entity: (scores[entity], entity.id))
    return best if scores[best] >= CLEAR_MAJORITY * sum(scores.values()) else owner


def _evidence(entity: Entity) -> float:
    """How much its mentions show that a short name is the whole of its name."""
    if entity.type is EntityType.PERSON:
        return entity.mentions / 10
    return entity.mentions / 4 if is_doubtful_place(entity) else entity.mentions


def is_doubtful_place(entity: Entity) -> bool:
    """A place that the gazetteer lacks may be a surname that the tagger mistyped."""
    return entity.type is EntityType.PLACE and not any(places(plain(key)) for key in entity.names)


def _in_full(entity: Entity) -> int:
    return sum(
        count for (text, _), count in entity.forms.items() if " " in name_key(text, person=True)
    )


def _could_be(short: Name, entity: Entity) -> bool:
    confirmed = entity.confirmed[short.key]
    if any(map(is_storm, entity.names)):
        return familiarity(short, entity) > 0
    if entity.type is not EntityType.PERSON:
        # Three letters fit many names by chance, so the name has to be a familiar one.
        fits = short.acronym and any(short.key in initials(name) for name in entity.names)
        familiar = entity.type is EntityType.ORGANIZATION and entity.mentions >= ESTABLISHED
        return (fits and (confirmed > 0 or familiar)) or (confirmed >= ESTABLISHED)
    if short.type is EntityType.PERSON:
        return confirmed >= ESTABLISHED or short.key in map(surname, entity.names)
    return confirmed >= ESTABLISHED and (
        short.type is not EntityType.PLACE or not places(short.key)
    )
