"""Deciding which entity each of a story's mentions means."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from storyline.analytics.entities.conventions import (
    conventions,
    is_institution,
    standard_key,
    variant_key,
)
from storyline.analytics.entities.entity import Entity, Resolved
from storyline.analytics.entities.folding import fold_short_names, follow_renamings
from storyline.analytics.entities.gazetteer import places
from storyline.analytics.entities.names import is_storm, sense, surname
from storyline.analytics.entities.namesakes import (
    as_organization,
    familiarity,
    has_namesakes,
    institution_senses,
    is_prominent_place,
    place_senses,
)
from storyline.analytics.entities.registry import Registry
from storyline.analytics.entities.short_names import (
    ESTABLISHED,
    OUTSIDER,
    SAME_ARTICLE,
    SAME_ROLE,
    abbreviations,
    claims,
    commonly_meant,
    fits_role,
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
    such as "UK", the names around it where it has namesakes, an entity with that name or commonly
    meant by it, and lastly a new entity. Articles that were resolved before are first taken back
    with `known.retract`.

    >>> def person(text): return Mention(text, EntityType.PERSON, 1, 0.5, 0.0)
    >>> known = Registry()
    >>> story = [[person("Ada Okafor")], [person("President Okafor")]]
    >>> [known[each.entity].name for (each,) in resolve(story, known)]
    ['Ada Okafor', 'Ada Okafor']
    """
    by_text = story_names(story, known)
    by_text = {text: name for text, name in by_text.items() if _counts(name, known)}
    names = list(dict.fromkeys(by_text.values()))
    follow_renamings(names, by_text, known)
    slips = {
        rare: usual for rare, usual in boundary_errors(names).items() if _is_new(rare, usual, known)
    }
    full = {
        name: _without_context(name, known)
        for name in names
        if " " in name.key and name not in slips and not has_namesakes(name)
    }
    spelled_out: dict[str, list[Name]] = {}
    for name in full:
        for key in abbreviations(name):
            spelled_out.setdefault(key, []).append(name)

    meanings: dict[Name, Mapping[int, _Meaning]] = {}
    for name in names:
        longer = {other: full[other].entity for other in spelled_out.get(name.key, ())}
        if meaning := full.get(slips.get(name, name)):
            meanings[name] = dict.fromkeys(name.articles, meaning)
        else:
            meanings[name] = _in_context(slips.get(name, name), name.articles, longer, known)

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
    _note_company(meanings, known)
    if fold_short_names({name: meaning.entity for name, meaning in full.items()}, names, known):
        return [
            [each._replace(entity=each.entity and known[each.entity].id) for each in article]
            for article in answers
        ]
    return answers


def _counts(name: Name, known: Registry) -> bool:
    """Whether a name is sure, or else is known from elsewhere."""
    if not name.tentative or name.conventional or is_prominent_place(name.key):
        return True
    owner = known.owner(name.key)
    return bool(owner and owner.forms) or any(
        entity.confirmed[name.key] > 1 for entity in known.bearers(name.key)
    )


def _answer(mention: Mention, meaning: _Meaning) -> Resolved:
    entity, type, confirmed = meaning
    return Resolved(mention.text, type, entity.id, confirmed, mention.description, mention.type)


def _note_company(meanings: Mapping[Name, Mapping[int, _Meaning]], known: Registry) -> None:
    """Learn the company of those that may have to be told from a namesake, or located."""
    for name, by_article in meanings.items():
        in_full = " " in name.key and (name.type is EntityType.PERSON or is_storm(name.key))
        located = name.type is EntityType.PLACE and places(name.key)
        if in_full or ((located or has_namesakes(name)) and not name.demonym):
            meant = [meaning.entity for meaning in by_article.values()]
            known.note_company(max(dict.fromkeys(meant), key=meant.count), name.company)


def _is_new(rare: Name, usual: Name, known: Registry) -> bool:
    """Whether a name has too few mentions elsewhere to be more than a tagging error."""
    owner = known.owner(rare.key)
    return owner is None or (not owner.edited and owner.mentions < len(usual.articles) / 3)


def _in_context(
    name: Name, articles: set[int], longer: Mapping[Name, Entity], known: Registry
) -> dict[int, _Meaning]:
    """The meaning in each article of a short name, or of one that several things have."""
    pinned = known.pinned(name.key)
    # A merge pins an entity's first name too, which says nothing about its namesakes.
    if name.demonym or (pinned and not (has_namesakes(name) and pinned.names[0] == name.key)):
        return dict.fromkeys(articles, _without_context(name, known))
    if is_institution(name.key):
        senses = institution_senses(name, known)
        usual = next(iter(senses.values()))
        return {n: _sensed(senses.get(n, usual), EntityType.ORGANIZATION, known) for n in articles}
    if is_prominent_place(name.key):
        return _place_or_namesake(name, longer, known)
    # A story outranks a convention only for a person.
    is_open = not name.conventional or (name.type is EntityType.PERSON and not name.acronym)
    if fitting := {f: e for f, e in longer.items() if is_open and stands_for(name, f, known)}:
        return _by_story(name, fitting, known)
    if name.type is EntityType.PLACE and name.within and places(name.key):
        senses = place_senses(name, known)
        if set(senses.values()) != {name.key}:
            return {n: _sensed(key, name.type, known) for n, key in senses.items()}
    return dict.fromkeys(articles, _without_context(name, known))


def _place_or_namesake(
    name: Name, longer: Mapping[Name, Entity], known: Registry
) -> dict[int, _Meaning]:
    """A well-known place's name may be a person's, a team's or another place's."""
    as_person = {n for n, type in name.types.items() if type is EntityType.PERSON}
    people = {
        full: entity
        for full, entity in longer.items()
        if full.type is EntityType.PERSON
        and " of " not in full.key
        and (surname(full.key) == name.key or name.type is EntityType.PERSON)
    }
    meanings: dict[int, _Meaning] = {}
    if people:
        in_full = set[int]().union(*(full.articles for full in people))
        mostly = len(in_full | as_person) > len(name.articles - in_full - as_person)
        personal = name.articles if mostly else name.articles & (in_full | as_person)
        meanings = {n: m for n, m in _by_story(name, people, known).items() if n in personal}
    elif person := commonly_meant(replace(name, type=EntityType.PERSON), known):
        odds = familiarity(name, person) - familiarity(name, known.owner(name.key))
        usual = person.confirmed[name.key] >= ESTABLISHED
        if person.type is EntityType.PERSON and (
            odds >= 0 if name.type is EntityType.PERSON else usual and odds >= 1
        ):
            return dict.fromkeys(name.articles, _Meaning(person, EntityType.PERSON))
    if not meanings and name.type is EntityType.PERSON and places(name.key)[0].kind == "city":
        key = sense(name.key, EntityType.PERSON)
        return dict.fromkeys(name.articles, _sensed(key, EntityType.PERSON, known))

    teams = as_organization(name, known)
    for article, key in place_senses(name, known).items():
        if article not in meanings:
            type = EntityType.ORGANIZATION if article in teams else EntityType.PLACE
            meanings[article] = _sensed(
                sense(name.key, type) if article in teams else key, type, known
            )
    return meanings


def _sensed(key: str, type: EntityType, known: Registry) -> _Meaning:
    return _Meaning(known.owner(key) or known.create(key), type)


def _without_context(name: Name, known: Registry) -> _Meaning:
    if entity := known.pinned(name.key):
        return _Meaning(entity, name.type)
    if name.demonym or name.key in conventions():
        type = EntityType.OTHER if name.demonym else conventions()[name.key].type
        return _sensed(standard_key(name.key), type, known)
    entity = known.owner(name.key) if " " in name.key else commonly_meant(name, known)
    entity = entity or _variant(name, known)
    if entity is None:
        return _Meaning(known.create(name.key), name.type)
    return _Meaning(entity, _agreed_type(name, entity))


def _variant(name: Name, known: Registry) -> Entity | None:
    """The best-known entity whose name differs only in spelling. Short words differ by chance."""
    variants = [
        entity
        for entity in known.bearers(variant_key(name.key))
        if " " in name.key + entity.names[0] and len(name.key) > 6
    ]
    return max(variants, key=lambda entity: (entity.mentions, entity.id), default=None)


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

    def by_role(entity: Entity, article: int) -> float:
        role = short.roles.get(article)
        return SAME_ROLE if role and fits_role(entity, role) else 1

    meanings = {}
    for article in short.articles:
        here = {
            full: strength
            * (SAME_ARTICLE if article in full.articles else 1)
            * by_role(longer[full], article)
            for full, strength in strengths.items()
        }
        best = max(here, key=here.__getitem__)
        if outsider and floor * by_role(outsider, article) > here[best]:
            meanings[article] = _Meaning(outsider, short.type)
        else:
            confirmed = short.acronym or article in best.articles
            meanings[article] = _Meaning(longer[best], best.type, confirmed)
    return meanings
