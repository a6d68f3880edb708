"""An entity, and a mention that has been resolved to one."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from storyline.analytics.entities.conventions import (
    conventions,
    country_of,
    home_country,
    is_institution,
    variant_key,
)
from storyline.analytics.entities.gazetteer import Place, area_name, places
from storyline.analytics.entities.names import bare_name, initials, name_key, plain, surname
from storyline.model import EntityType

_FAMOUS = 1_000_000  # people
_TYPES = {type.value: type for type in EntityType}  # many times faster than calling the enum


class Resolved(NamedTuple):
    """What one mention was taken to mean. Kept, it lets the registry take the mention back."""

    text: str
    type: EntityType  # of the name as written, mended by its story; OTHER for "Dutch"
    entity: str | None  # an id, or None where the name is no entity
    confirmed: bool = False  # a short name whose article also writes the name in full
    description: str = ""  # how its article introduces it
    tagged: EntityType | None = None  # the type that the tagger gave it


@dataclass(slots=True, eq=False)
class Entity:
    """A person, organisation, place or other named thing. Change it through its `Registry`."""

    id: str
    names: list[str]  # the keys that mean this entity unless a story says otherwise
    forms: Counter[tuple[str, EntityType]] = field(default_factory=Counter)  # mentions, as written
    confirmed: Counter[str] = field(default_factory=Counter)  # mentions, by short name's key
    pinned: set[str] = field(default_factory=set)  # keys that a user gave it, whatever the story
    chosen_name: str | None = None
    hidden: bool = False
    descriptions: Counter[str] = field(default_factory=Counter)  # mentions, by their introduction
    company: dict[str, int] = field(default_factory=dict)  # see `Registry.note_company`
    votes: Counter[str] = field(default_factory=Counter)  # weighted mentions, by tagged type

    @property
    def mentions(self) -> int:
        return self.forms.total()

    @property
    def edited(self) -> bool:
        """Whether it holds a user's decision, and so has to outlast a rebuild."""
        return bool(self.pinned or self.chosen_name or self.hidden)

    @property
    def type(self) -> EntityType:
        """The type that the tagger most often gave it, unless its name settles that."""
        if self._qualifier in _TYPES:
            return _TYPES[self._qualifier]
        if self.names and (convention := conventions().get(self.names[0])):
            return convention.type
        given: dict[EntityType, int] = {}
        for (_, type), count in self.forms.items():
            given[type] = given.get(type, 0) + count
        usual = max(sorted(given), key=given.__getitem__, default=EntityType.OTHER)
        # Mentions are given their entity's type, so by theirs alone the first would win for ever.
        if self.votes[usual] >= max(self.votes.values(), default=0):
            return usual
        key = plain(self.names[0]) if self.names else ""
        if is_institution(key) or (usual is EntityType.PLACE and places(key)):
            return usual
        return max(EntityType, key=self.votes.__getitem__)

    @property
    def name(self) -> str:
        """The user's choice, else the commonest spelling of its full name."""
        if self.chosen_name:
            return self.chosen_name
        name = self._spelling()
        if not (self._qualifier.isupper() and (self.place or is_institution(name_key(name)))):
            return name
        region = self.place and self.place.kind == "region"
        return f"{name} ({area_name(self._qualifier[:2] if region else self._qualifier)})"

    @property
    def place(self) -> Place | None:
        """Its entry in the gazetteer. A small place has to be in a country of its company."""
        found = places(plain(self.names[0])) if self.names and self.type is EntityType.PLACE else []
        if self._qualifier or not found:
            return next((place for place in found if place.code == self._qualifier), None)
        if found[0].kind == "country" or found[0].weight >= _FAMOUS:
            return found[0]
        countries = set(filter(None, map(country_of, self.company)))
        return next((place for place in found if not countries or place.country in countries), None)

    @property
    def area(self) -> str | None:
        """The ISO code of the region or country that a place is in, or an institution is of."""
        if place := self.place:
            return place.code
        if self._qualifier.isupper():
            return self._qualifier
        return home_country(self.names[0]) if self.names else None

    @property
    def country(self) -> str | None:
        return (area := self.area) and area[:2]

    @property
    def description(self) -> str | None:
        """What the gazetteer says of a place, or else the commonest introduction."""
        if place := self.place:
            return place.description
        if self.names and self.names[0] in conventions():  # the news never has to introduce these
            return None

        def merit(text: str) -> tuple[float, str]:
            return self.descriptions[text] * (1 if " " in text else 0.1), text

        best = max(self.descriptions, key=merit, default=None)
        # One introduction among very many mentions is more likely a misreading.
        return best if best and 50 * self.descriptions[best] >= min(self.mentions, 150) else None

    @property
    def _qualifier(self) -> str:
        return self.names[0].partition("|")[2] if self.names else ""

    def _spelling(self) -> str:
        if self.names and (convention := conventions().get(plain(self.names[0]))):
            return convention.name
        person = self.type is EntityType.PERSON
        spellings: Counter[str] = Counter()
        for (text, _), count in self.forms.items():
            spellings[bare_name(text, person)] += count

        def merit(name: str) -> tuple[bool, bool, int, str]:
            key = name_key(name, person)
            shouted = name.isupper() and len(name) > 5
            # Nobody would look for NATO under a name that one article in fifty writes.
            current = person or 10 * spellings[name] >= max(spellings.values())
            return current and " " in key and key in self.names, not shouted, spellings[name], name

        return max(spellings, key=merit, default=plain("".join(self.names[:1])).title())

    @property
    def aliases(self) -> list[str]:
        """The ways it has been written, commonest first."""
        counts: Counter[str] = Counter()
        for (text, _), count in self.forms.items():
            counts[text] += count
        return sorted(counts, key=lambda text: (-counts[text], text))

    @property
    def keys(self) -> set[str]:
        """What to index it by. `lookup_keys` gives one of these for any name that may mean it."""
        return {*self.names, *map(plain, self.names), *self.loose_keys, *self.pinned}

    @property
    def loose_keys(self) -> set[str]:
        """The keys that may mean it: its surnames, acronyms, spelling variants and short names."""
        names = [name for name in self.names if "|" not in name]
        return set(self.confirmed).union(map(variant_key, names), *map(short_keys, names))

    def to_json(self) -> str:
        forms = sorted((text, type, count) for (text, type), count in self.forms.items())
        decisions = sorted(self.pinned), self.chosen_name, self.hidden
        context = self.descriptions, self.company, self.votes
        state = [self.id, self.names, forms, self.confirmed, *decisions, *context]
        return json.dumps(state, sort_keys=True)

    @classmethod
    def from_json(cls, stored: str) -> Self:
        id, names, rows, confirmed, pinned, chosen_name, hidden, *context = json.loads(stored)
        forms = Counter({(text, _TYPES[type]): count for text, type, count in rows})
        decisions = set(pinned), chosen_name, hidden
        return cls(id, names, forms, Counter(confirmed), *decisions, *map(Counter, context))


def short_keys(key: str) -> tuple[str, ...]:
    """The keys of the surname and the acronyms that could stand for a name of several words."""
    return (surname(key), *initials(key)) if " " in key else ()
