"""Folding one entity into another, when the news shows that two names mean the same."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from storyline.analytics.entities.conventions import conventions
from storyline.analytics.entities.entity import Entity, Resolved
from storyline.analytics.entities.namesakes import has_namesakes, is_prominent_place
from storyline.analytics.entities.registry import Registry
from storyline.analytics.entities.short_names import (
    abbreviations,
    commonly_meant,
    is_doubtful_place,
)
from storyline.analytics.entities.story_names import Name
from storyline.model import EntityType

# A name that is this many times as often used as it is called new has a life of its own, as a
# parent company has beside the product that it used to be named after.
ESTABLISHED_APART = 20


def follow_renamings(names: Iterable[Name], by_text: Mapping[str, Name], known: Registry) -> None:
    """Make each new name that the story announces a name of the entity that had the old one."""
    for new in names:
        for text, statements in Counter(new.formerly).items():
            old = by_text.get(text)
            if not old or old is new or any(map(_is_fixed, (old, new))) or known.pinned(new.key):
                continue
            renamed, owner = known.owner(old.key), known.owner(new.key)
            if owner is None:
                known.add_name(renamed or known.create(old.key), new.key)
            elif (
                owner is not renamed
                and not owner.edited
                and owner.mentions <= ESTABLISHED_APART * statements
            ):
                known.absorb(owner, renamed or known.create(old.key), owner.names)


def _is_fixed(name: Name) -> bool:
    return name.conventional or has_namesakes(name)


def fold_short_names(full: Mapping[Name, Entity], names: Iterable[Name], known: Registry) -> bool:
    """Fold entities known only by a short name into the full names that explain them, if any."""
    before = len(known.merged)
    acronyms = {name.key for name in names if name.acronym}
    for name, entity in full.items():
        for key in sorted(name.initials & acronyms):
            if entity.confirmed[key] and not known.pinned(key):
                if (owner := known.owner(key)) is None:
                    known.add_name(entity, key)
                elif _is_only(owner, key):
                    known.absorb(owner, entity, [key])
        if name.type is EntityType.PERSON:
            for key in sorted(abbreviations(name)):
                owner = known.owner(key)
                if not owner or not _is_only(owner, key):
                    continue
                nameless = owner.type is EntityType.PERSON or is_doubtful_place(owner)
                if nameless and commonly_meant(Name(key, EntityType.PERSON), known) is entity:
                    known.absorb(owner, entity, [])
    return len(known.merged) > before


def _is_only(entity: Entity, key: str) -> bool:
    taken = key in conventions() or is_prominent_place(key)
    return entity.names == [key] and not entity.edited and not taken


def fold_spent(
    changes: Iterable[tuple[Sequence[Resolved], Sequence[Resolved]]], known: Registry
) -> None:
    """Fold each entity that has lost its last mention into the one that took most of them.

    `changes` has articles' meanings before and after. A hidden entity stays, since what was hidden
    as a mistake says nothing about the name that corrects it.
    """
    successors: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for before, after in changes:
        for old in before:
            if old.entity and not known[old.entity].forms:
                overlapping = (new for new in after if old.text in new.text or new.text in old.text)
                successors[old.entity].update(new.entity for new in overlapping if new.entity)
    for id, takers in successors.items():
        if takers:
            spent, successor = known[id], known[takers.most_common(1)[0][0]]
            if not (spent.forms or spent.hidden or successor.edited):
                known.pass_on(spent, successor)
