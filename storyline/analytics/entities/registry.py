"""The entities known so far, and the edits that users make to them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from storyline.analytics.entities.conventions import institution_and_area, standard_key, variant_key
from storyline.analytics.entities.entity import Entity, Resolved, short_keys
from storyline.analytics.entities.names import name_key, possessive_key
from storyline.errors import InputError, NotFoundError
from storyline.model import EntityType, Mention, fingerprint

COMPANY = 16  # names


def lookup_keys(mentions: Iterable[Mention]) -> set[str]:
    """Keys that find, through `Entity.keys`, every entity that could bear on these mentions."""
    mentions = list(mentions)
    texts = {mention.text for mention in mentions}
    keys = {key for text in texts for key in alias_keys(text)}
    keys |= {possessive_key(each.within, each.text) for each in mentions if each.within}
    words = {word for text in texts for word in name_key(text, True).split()}
    words.update(standard_key(institution_and_area(key)[0]) for key in keys)
    return keys.union(words, map(variant_key, keys), *map(short_keys, keys))


def alias_keys(alias: str) -> set[str]:
    """The keys that a name could be filed under, whatever its type.

    >>> sorted(alias_keys("U.K."))
    ['uk', 'united kingdom']
    """
    keys = {name_key(alias), name_key(alias, True)}
    return keys | set(map(standard_key, keys))


class Registry:
    """Some or all of the stored entities. Afterwards, store `changed` and apply `merged`."""

    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        self._entities: dict[str, Entity] = {}
        self._owners: dict[str, Entity] = {}
        self._pins: dict[str, Entity] = {}
        self._bearers: defaultdict[str, dict[str, Entity]] = defaultdict(dict)
        self._changed: set[str] = set()
        self.merged: dict[str, str] = {}  # from an absorbed id to the id that now holds it
        for entity in sorted(entities, key=lambda entity: entity.id):
            self._index(entity)

    def __iter__(self) -> Iterator[Entity]:
        return iter(self._entities.values())

    def __getitem__(self, id: str) -> Entity:
        try:
            return self._entities[self.merged.get(id, id)]
        except KeyError:
            raise NotFoundError(f"No entity has the id {id}; look it up by name.") from None

    @property
    def changed(self) -> list[Entity]:
        """The entities made or altered since loading. Some may have no mentions left."""
        return [self._entities[id] for id in sorted(self._changed) if id in self._entities]

    def owner(self, key: str) -> Entity | None:
        """The entity with this very name."""
        return self._pins.get(key) or self._owners.get(key)

    def pinned(self, key: str) -> Entity | None:
        return self._pins.get(key)

    def bearers(self, key: str) -> Iterable[Entity]:
        """The entities that have this among their `loose_keys`."""
        return self._bearers[key].values() if key in self._bearers else ()

    def create(self, key: str) -> Entity:
        # A short name can outlive one entity and found another, which must not get the same id.
        rivals = sorted(self._bearers.get(key, ()))
        entity = Entity(fingerprint("entity", key, *rivals, size=8), [key])
        while entity.id in self._entities or entity.id in self.merged:
            entity.id = fingerprint(entity.id, size=8)
        self._index(entity)
        self._changed.add(entity.id)
        return entity

    def add_name(self, entity: Entity, key: str) -> None:
        entity.names.append(key)
        self._index(entity)
        self._changed.add(entity.id)

    def count(self, mentions: Iterable[Resolved]) -> None:
        """Add mentions to their entities' counts. `resolve` does this for its results."""
        for text, type, id, confirmed, description, tagged in mentions:
            if id is not None:
                entity = self[id]
                entity.forms[text, type] += 1
                entity.votes[tagged or type] += _votes(entity, text, type)
                if _introduces(text, type, description):
                    entity.descriptions[description] += 1
                if confirmed:
                    key = name_key(text, type is EntityType.PERSON)
                    entity.confirmed[key] += 1
                    self._bearers[key][entity.id] = entity
                self._changed.add(entity.id)

    def retract(self, mentions: Iterable[Resolved]) -> None:
        """Take back what `resolve` counted, before the same articles are resolved again."""
        for text, type, id, confirmed, description, tagged in mentions:
            if id is not None:
                entity = self[id]
                _lower(entity.forms, (text, type))
                _lower(entity.votes, tagged or type, _votes(entity, text, type))
                if _introduces(text, type, description):
                    _lower(entity.descriptions, description)
                if confirmed:
                    key = name_key(text, type is EntityType.PERSON)
                    self._unindex(entity)
                    _lower(entity.confirmed, key)
                    self._index(entity)
                self._changed.add(entity.id)

    def note_company(self, entity: Entity, shared: Mapping[str, int]) -> None:
        """Keep the names that shared most articles with an entity in any one story.

        A maximum, unlike a sum, stays the same however often a story is resolved.
        """
        company = entity.company
        if larger := {key: count for key, count in shared.items() if count > company.get(key, 0)}:
            merged = {**company, **larger}
            kept = sorted(merged, key=lambda key: (-merged[key], key not in company, key))
            entity.company = {key: merged[key] for key in kept[:COMPANY]}
            self._changed.add(entity.id)

    def absorb(self, absorbed: Entity, kept: Entity, names: Iterable[str]) -> None:
        """Move one entity's counts to another, along with the given names."""
        self._unindex(absorbed)
        kept.names += [name for name in names if name not in kept.names]
        kept.forms += absorbed.forms
        kept.votes += absorbed.votes
        kept.confirmed += absorbed.confirmed
        kept.descriptions += absorbed.descriptions
        self._index(kept)
        self._changed.add(kept.id)
        earlier = [old for old, new in self.merged.items() if new == absorbed.id]
        self.merged |= dict.fromkeys([absorbed.id, *earlier], kept.id)

    def pass_on(self, spent: Entity, successor: Entity) -> None:
        """Let an entity with no mentions left lead to the one that took them, decisions and all."""
        successor.chosen_name = successor.chosen_name or spent.chosen_name
        successor.pinned |= spent.pinned
        self.absorb(spent, successor, sorted(spent.pinned))

    def merge(self, absorbed_id: str, kept_id: str) -> Entity:
        """Merge two entities at a user's request, and pin the names of both to the result."""
        absorbed, kept = self[absorbed_id], self[kept_id]
        if absorbed is kept:
            raise InputError(f"Both of these are {kept.name}; choose two entities to merge.")
        kept.pinned |= {*kept.names, *absorbed.names, *absorbed.pinned}
        self.absorb(absorbed, kept, absorbed.names)
        return kept

    def split(self, id: str, alias: str) -> Entity:
        """Make an alias a separate entity at a user's request, and return that entity.

        Its mentions move when their stories are retracted and resolved again.
        """
        entity = self[id]
        person = entity.type is EntityType.PERSON
        key = name_key(alias, person)
        if key not in {*entity.names, *(name_key(text, person) for text in entity.aliases)}:
            raise InputError(f'{entity.name} has no alias "{alias}"; choose one of its aliases.')
        if entity.names == [key]:
            raise InputError(f'"{alias}" is the very name of this entity; split off another alias.')
        separate = Entity(fingerprint("split", entity.id, key, size=8), [])
        self._index(self._entities.get(separate.id, separate))
        self.merged.pop(separate.id, None)
        self._pin(key, self[separate.id])
        self[separate.id].chosen_name = alias
        return self[separate.id]

    def rename(self, id: str, name: str | None) -> None:
        """Set the name that is shown; None goes back to the commonest spelling."""
        self[id].chosen_name = name
        self._changed.add(self[id].id)

    def hide(self, id: str, hidden: bool = True) -> None:
        """A hidden entity still takes its mentions, so that showing it again loses nothing."""
        self[id].hidden = hidden
        self._changed.add(self[id].id)

    def _pin(self, key: str, entity: Entity) -> None:
        if (holder := self.owner(key)) and holder is not entity:
            self._unindex(holder)
            holder.names = [name for name in holder.names if name != key]
            holder.pinned.discard(key)
            self._index(holder)
            self._changed.add(holder.id)
        entity.pinned.add(key)
        if key not in entity.names:
            entity.names.append(key)
        self._index(entity)
        self._changed.add(entity.id)

    def _index(self, entity: Entity) -> None:
        self._entities[entity.id] = entity
        self._owners.update(dict.fromkeys(entity.names, entity))
        self._pins.update(dict.fromkeys(entity.pinned, entity))
        for key in entity.loose_keys:
            self._bearers[key][entity.id] = entity

    def _unindex(self, entity: Entity) -> None:
        del self._entities[entity.id]
        for key in entity.keys:
            self._bearers[key].pop(entity.id, None)
            for index in (self._owners, self._pins):
                if index.get(key) is entity:
                    del index[key]


def _votes(entity: Entity, text: str, type: EntityType) -> int:
    """The tagger is surest of a full name's type, and often wrong about a bare surname's."""
    if " " in text:
        return 3
    return int(not (type is EntityType.PERSON and any(" " in name for name in entity.names)))


def _introduces(text: str, type: EntityType, description: str) -> bool:
    """Who is meant by a bare surname is a guess, which must not become evidence for the next."""
    return bool(description) and (type is not EntityType.PERSON or " " in text)


def _lower[Counted](counts: dict[Counted, int], key: Counted, by: int = 1) -> None:
    if (left := counts.pop(key, 0) - by) > 0:
        counts[key] = left
