"""Names that readers are expected to know, such as "UK" and "Dutch", from `conventions.toml`."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from storyline.analytics.entities.gazetteer import Place, demonyms, places
from storyline.analytics.entities.names import name_key, respelled
from storyline.model import EntityType

_AREA_WORD = re.compile(r" (?:strip|peninsula|province|region|oblast|prefecture)$")


class Convention(NamedTuple):
    name: str
    type: EntityType
    demonym: bool  # a word for its people or an adjective, rather than a name for it


@cache
def conventions() -> dict[str, Convention]:
    """By the key of each way to write it.

    >>> conventions()["dutch"].name
    'Netherlands'
    """
    found = {
        name_key(word): Convention(country, EntityType.PLACE, True)
        for singular, country in demonyms()
        for word in (singular, f"{singular}s")
        if word != country
    }
    for type in EntityType:
        for name, others in _table().get(type, {}).items():
            aliases, _, peoples = others.partition(";")
            found |= dict.fromkeys(_keys(f"{name},{aliases}"), Convention(name, type, False))
            found |= dict.fromkeys(_keys(peoples), Convention(name, type, True))
    return found


@cache
def not_entities() -> frozenset[str]:
    """The keys of words that name nothing in particular."""
    return frozenset(_keys(_table()["not_entities"]))


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(_table()[name].split())


@lru_cache(maxsize=1 << 14)
def standard_key(key: str) -> str:
    """The key of the name that a convention gives, or of a place without a word like "Province".

    >>> standard_key("uk"), standard_key("sinai peninsula")
    ('united kingdom', 'sinai')
    """
    if convention := conventions().get(key):
        return name_key(convention.name)
    shorter = _AREA_WORD.sub("", key)
    return key if shorter in conventions() or shorter in not_entities() else shorter


@lru_cache(maxsize=1 << 14)
def variant_key(key: str) -> str:
    """What a name shares with its variants, as "Kenya Air Corps" with "Kenyan Air Corps"."""
    first, _, rest = key.partition(" ")
    if " " in rest and (country := conventions().get(first)) and country.type is EntityType.PLACE:
        assumed = country.name == "United States" and not country.demonym
        key = rest if assumed else f"{name_key(country.name)} {rest}"
    return f"~{respelled(key)}"


def place_named(key: str) -> Place | None:
    """The place most often meant by a name or a demonym."""
    return next(iter(places(standard_key(key))), None)


@lru_cache(maxsize=1 << 14)
def is_institution(key: str) -> bool:
    """Whether many countries have a body of this name."""
    return bool(re.fullmatch(_table()["institutions"], key, re.X))


@lru_cache(maxsize=1 << 14)
def institution_and_area(key: str) -> tuple[str, str]:
    """A key without the place or demonym that says whose institution it is, and that word.

    >>> institution_and_area("kenyan senate"), institution_and_area("high court of new zealand")
    (('senate', 'kenyan'), ('high court', 'new zealand'))
    """
    words = key.split()
    cuts = [(" ".join(words[n:]), " ".join(words[:n])) for n in (1, 2)]
    for body, area in (*cuts, key.rpartition(" of ")[::2]):
        if (
            is_institution(body)
            and (place := place_named(area))
            and place.kind != "city"
            and place.prominent
        ):
            return body, area
    return key, ""


def country_of(key: str) -> str | None:
    """The country that the name of a well-known place or body points to."""
    place = place_named(key)
    return place.country if place and place.prominent else home_country(key)


def home_country(key: str) -> str | None:
    """The country that English news means by a body's name, unless it says otherwise."""
    return _homes().get(standard_key(key))


@cache
def _homes() -> dict[str, str]:
    return {key: code for code, names in _table()["home"].items() for key in _keys(names)}


def _keys(names: str) -> list[str]:
    return [name_key(name.strip()) for name in names.split(",") if name.strip()]


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
