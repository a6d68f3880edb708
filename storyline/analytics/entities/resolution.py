"""Deciding which entity each of a story's mentions means."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from storyline.analytics.entities.conventions import conventions
from storyline.analytics.entities.entity import Entity, Resolved
from storyline.analytics.entities.names import initials, name_key
from storyline.analytics.entities.registry import Registry
from storyline.analytics.entities.short_names import (
    OUTSIDER,
    SAME_ARTICLE,
    abbreviations,
    claims,
    commonly_meant,
    habit,
    stands_for,
)
from storyline.analytics.entities.story_names import Name, boundary_errors, story_names
from storyline.model import EntityType, Mention


class _Meaning(NamedTuple):
    entity: Entity
    type: EntityType
    confirmed: bool = False


def resolve(story: Sequence[Sequence[Mention]], known: Registry) -> list[list[Resolved]]:
    """What each mention in each of a story's articles means. `known` learns from the answers.

    The first of these that applies decides: a user's pin, a full name in the story, a convention
    such as "UK", an entity with that name or commonly meant by it, and lastly a new entity.
    Articles that were resolved before are first taken back with `known.retract`.

    >>> def person(text): return Mention(text, EntityType.PERSON, 1, 0.5, 0.0)
    >>> known = Registry()
    >>> story = [[person("Ada Okafor")], [person("President Okafor")]]
    >>> [known[each.entity].name for (each,) in resolve(story, known)]
    ['Ada Okafor', 'Ada Okafor']
    """
    by_text = story_names(story)
    names = list(dict.fromkeys(by_text.values()))
    slips = {
        rare: usual for rare, usual in boundary_errors(names).items() if _is_new(rare, usual, known)
    }
    full = {
        name: _without_context(name, known)
        for name in names
        if " " in name.key and name not in slips
    }
    spelled_out: dict[str, list[Name]] = {}
    for name in full:
        for key in abbreviations(name):
            spelled_out.setdefault(key, []).append(name)

    meanings: dict[Name, Mapping[int, _Meaning]] = {}
    for name in names:
        longer = {
            other: full[other].entity
            for other in spelled_out.get(name.key, ())
            if stands_for(name, other, known) and _is_open(name, other, known)
        }
        if longer:
            meanings[name] = _by_story(name, longer, known)
        else:
            meaning = full.get(slips.get(name, name)) or _without_context(name, known)
            meanings[name] = dict.fromkeys(name.articles, meaning)

    answers = [
        [
            _answer(mention, meanings[by_text[mention.text]][number])
            if mention.text in by_text
            else Resolved(mention.text, mention.type, None)
            for mention in mentions
        ]
        for number, mentions in enumerate(story)
    ]
    for article in answers:
        known.count(article)
    if _fold_short_names(full, meanings, known):
        return [
            [each._replace(entity=each.entity and known[each.entity].id) for each in article]
            for article in answers
        ]
    return answers


def _answer(mention: Mention, meaning: _Meaning) -> Resolved:
    return Resolved(mention.text, meaning.type, meaning.entity.id, meaning.confirmed)


def _is_new(rare: Name, usual: Name, known: Registry) -> bool:
    """Whether a name has too few mentions elsewhere to be more than a tagging error."""
    owner = known.owner(rare.key)
    return owner is None or (not owner.edited and owner.mentions < len(usual.articles) / 3)


def _is_open(short: Name, full: Name, known: Registry) -> bool:
    """Whether a story may decide a short name. It outranks a convention only for a person."""
    people = short.type is full.type is EntityType.PERSON and not short.acronym
    return known.pinned(short.key) is None and (people or short.key not in conventions())


def _without_context(name: Name, known: Registry) -> _Meaning:
    if entity := known.pinned(name.key):
        return _Meaning(entity, name.type)
    if convention := conventions().get(name.key):
        key = name_key(convention.name)
        type = EntityType.OTHER if convention.demonym else convention.type
        return _Meaning(known.owner(key) or known.create(key), type)
    entity = known.owner(name.key) if " " in name.key else commonly_meant(name, known)
    if entity is None:
        return _Meaning(known.create(name.key), name.type)
    return _Meaning(entity, _agreed_type(name, entity))


def _agreed_type(name: Name, entity: Entity) -> EntityType:
    """The entity's usual type, though a city's name may be its team's and the other way round."""
    if entity.mentions <= len(name.articles):
        return name.type
    usual = entity.type
    return name.type if {usual, name.type} == {EntityType.PLACE, EntityType.ORGANIZATION} else usual


def _by_story(short: Name, longer: Mapping[Name, Entity], known: Registry) -> dict[int, _Meaning]:
    """For each article with a short name, the strongest claim to it."""
    strengths = claims(short, longer)
    # Whoever is commonly meant has a weak claim even on a story that never spells them out.
    outsider = commonly_meant(short, known) if short.type is EntityType.PERSON else None
    if outsider in longer.values() or (outsider and not outsider.confirmed[short.key]):
        outsider = None
    floor = OUTSIDER * habit(outsider, short.key) if outsider else 0

    meanings = {}
    for article in short.articles:
        here = {
            full: strength * (SAME_ARTICLE if article in full.articles else 1)
            for full, strength in strengths.items()
        }
        best = max(here, key=here.__getitem__)
        if outsider and floor > here[best]:
            meanings[article] = _Meaning(outsider, short.type)
        else:
            confirmed = short.acronym or article in best.articles
            meanings[article] = _Meaning(longer[best], best.type, confirmed)
    return meanings


def _fold_short_names(
    full: Mapping[Name, _Meaning], meanings: Mapping[Name, Mapping[int, _Meaning]], known: Registry
) -> bool:
    """Fold entities known only by a short name into the full names that explain them, if any."""
    before = len(known.merged)
    acronyms = {name.key: name for name in meanings if name.acronym}
    for name, (entity, type, _) in full.items():
        for key in initials(name.key):
            if key in acronyms and entity.confirmed[key] and not known.pinned(key):
                if (owner := known.owner(key)) is None:
                    known.add_name(entity, key)
                elif _is_only(owner, key):
                    known.absorb(owner, entity, [key])
        if type is EntityType.PERSON:
            for key in sorted(abbreviations(name)):
                owner = known.owner(key)
                nameless = owner and _is_only(owner, key) and owner.type is EntityType.PERSON
                if owner and nameless and commonly_meant(Name(key, type, False), known) is entity:
                    known.absorb(owner, entity, [])
    return len(known.merged) > before


def _is_only(entity: Entity, key: str) -> bool:
    return entity.names == [key] and not entity.edited and key not in conventions()
