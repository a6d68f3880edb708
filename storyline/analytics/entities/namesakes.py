"""Telling apart things of one name by the names around them.

Each has a key of its own, its sense: "perth|GB-SCT", "porto|organization", "senate|FR". The place
most often meant, and an institution in the country that English news assumes, have the plain key.
"""

from collections import Counter
from math import log, log10, sqrt

from storyline.analytics.entities.conventions import (
    country_of,
    home_country,
    is_institution,
    place_named,
)
from storyline.analytics.entities.entity import Entity
from storyline.analytics.entities.gazetteer import Place, are_neighbours, places
from storyline.analytics.entities.names import sense
from storyline.analytics.entities.registry import Registry
from storyline.analytics.entities.story_names import Name
from storyline.model import EntityType

CONTENDER = 0.1  # a place this much smaller than its largest namesake has to be spelled out
HOME, NO_HOME = 0.9, 0.25  # the score of an institution's plain key, before any evidence
UNHEARD_OF = -0.8  # and that of a country whose institution no article has yet named


def has_namesakes(name: Name) -> bool:
    return is_institution(name.key) or is_prominent_place(name.key)


def is_prominent_place(key: str) -> bool:
    return any(place.prominent for place in places(key)[:1])


def familiarity(name: Name, entity: Entity | None) -> float:
    """How many of the names around this one are the entity's usual company, up to 2."""
    return min(2, sum(name.context.get(key, 0) for key in entity.company)) if entity else 0


def institution_senses(name: Name, known: Registry) -> dict[int, str]:
    """For each article, the institution of the country that it states, or that the story favours.

    A country scores for the places in it that are named nearby, for the articles that state it,
    and for the institution's usual company.
    """
    home = home_country(name.key)
    stated = {}
    for article, area in name.within.items():
        place = place_named(area)
        if place and place.kind != "city":
            federal = place.kind == "region" and place.country == "US"
            stated[article] = place.code if federal else place.country
    statements = Counter(stated.values())
    nearby: dict[str | None, float] = {home: 0, **dict.fromkeys(statements, 0)}
    for key, weight in name.context.items():
        if country := country_of(key):
            nearby[country] = nearby.get(country, 0) + weight

    def key_in(area: str | None) -> str:
        return sense(name.key, None if area == home else area)

    def score(area: str | None) -> float:
        entity, share = known.owner(key_in(area)), statements[area or ""] / len(name.articles)
        prior = (
            (HOME if home else NO_HOME) if area == home else 0 if entity or share else UNHEARD_OF
        )
        return prior + min(2, nearby[area]) + familiarity(name, entity) + 4 * sqrt(share)

    usual = max(nearby, key=score)
    return {article: key_in(stated.get(article, usual)) for article in name.articles}


def place_senses(name: Name, known: Registry) -> dict[int, str]:
    """For each article, the place that it spells out ("Paris, Texas"), or the story's likeliest."""
    first, *others = candidates = places(name.key)
    stated = {}
    for article, written in name.within.items():
        if (area := place_named(written)) and area.kind != "city":
            inside = [each for each in candidates if area.code in (each.country, each.region)]
            if inside:
                stated[article] = inside[0]
    statements = Counter(stated.values())

    def key_of(place: Place) -> str:
        return sense(name.key, None if place is first else place.code)

    def score(place: Place) -> float:
        entity = known.owner(key_of(place))
        prior = log10(1 + place.weight) / 2 + log(1 + (entity.mentions if entity else 0)) / 8
        spelled_out = 6 * sqrt(statements[place] / len(name.articles))
        return prior + 2 * _closeness(name, place) + familiarity(name, entity) / 2 + spelled_out

    large = [each for each in others if each.prominent and each.weight >= CONTENDER * first.weight]
    usual = max([first, *large, *statements], key=score) if large or statements else first
    return {article: key_of(stated.get(article, usual)) for article in name.articles}


def as_organization(name: Name, known: Registry) -> set[int]:
    """The articles in which a town's or a region's name is that of a team or a company.

    The tagger's types in the article and in the whole story are weighed with each entity's usual
    company and its share of the earlier mentions.
    """
    body, place = known.owner(sense(name.key, EntityType.ORGANIZATION)), known.owner(name.key)
    votes = {
        article: 1 if type is EntityType.ORGANIZATION else -1
        for article, type in name.types.items()
    }
    if places(name.key)[0].kind == "country" or not (body or 1 in votes.values()):
        return set()
    earlier = log((1 + (body.mentions if body else 0)) / (2 + (place.mentions if place else 0)))
    odds = 1.5 * sum(votes.values()) / len(votes) + 0.6 * earlier
    odds += 1.5 * (familiarity(name, body) - familiarity(name, place))
    return {article for article, vote in votes.items() if odds + vote > 0}


def _closeness(name: Name, place: Place) -> float:
    """How many of the names around this one lie near a place, up to 1.5."""
    total = 0.0
    for key, weight in name.context.items():
        country, other = country_of(key), place_named(key)
        if country == place.country:
            total += weight * (
                1.5 if other and place.region and other.region == place.region else 1
            )
        elif country and place.kind != "region" and are_neighbours(place.country, country):
            total += weight / 2
    return min(1.5, total)
