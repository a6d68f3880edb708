"""An entity, and a mention that has been resolved to one."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from storyline.analytics.entities.conventions import conventions
from storyline.analytics.entities.names import bare_name, initials, name_key, surname
from storyline.model import EntityType

_TYPES = {type.value: type for type in EntityType}  # many times faster than calling the enum


class Resolved(NamedTuple):
    """What one mention was taken to mean. Kept, it lets the registry take the mention back."""

    text: str
    type: EntityType  # of the name as written, mended by its story; OTHER for "Dutch"
    entity: str | None  # an id, or None where the name is no entity
    confirmed: bool = False  # a short name whose article also writes the name in full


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

    @property
    def mentions(self) -> int:
        return self.forms.total()

    @property
    def edited(self) -> bool:
        """Whether it holds a user's decision, and so has to outlast a rebuild."""
        return bool(self.pinned or self.chosen_name or self.hidden)

    @property
    def type(self) -> EntityType:
        """The type of most of its mentions."""
        if self.names and (convention := conventions().get(self.names[0])):
            return convention.type
        if len(self.forms) == 1:
            return next(iter(self.forms))[1]
        votes: dict[EntityType, int] = {}
        for (_, type), count in self.forms.items():
            votes[type] = votes.get(type, 0) + count
        return max(sorted(votes), key=votes.__getitem__, default=EntityType.OTHER)

    @property
    def name(self) -> str:
        """The user's choice, else the commonest spelling of its full name."""
        if self.chosen_name:
            return self.chosen_name
        if self.names and (convention := conventions().get(self.names[0])):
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

        return max(spellings, key=merit, default=" ".join(self.names[:1]).title())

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
        short = {key for name in self.names for key in short_keys(name)}
        return {*self.names, *short, *self.confirmed, *self.pinned}

    def to_json(self) -> str:
        forms = sorted((text, type, count) for (text, type), count in self.forms.items())
        decisions = sorted(self.pinned), self.chosen_name, self.hidden
        return json.dumps([self.id, self.names, forms, self.confirmed, *decisions], sort_keys=True)

    @classmethod
    def from_json(cls, stored: str) -> Self:
        id, names, rows, confirmed, pinned, chosen_name, hidden = json.loads(stored)
        forms = Counter({(text, _TYPES[type]): count for text, type, count in rows})
        return cls(id, names, forms, Counter(confirmed), set(pinned), chosen_name, hidden)


def short_keys(key: str) -> tuple[str, ...]:
    """The keys of the surname and the acronyms that could stand for a name of several words."""
    return (surname(key), *initials(key)) if " " in key else ()
