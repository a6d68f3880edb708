"""The names in one story, with types and boundaries corrected by majority vote."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from storyline.analytics.entities.conventions import conventions, not_entities
from storyline.analytics.entities.names import GENERATIONS, is_acronym, name_key, surname
from storyline.model import EntityType, Mention

OUTVOTED = 3  # a boundary gives way to one that this many times as many articles draw


@dataclass(slots=True, eq=False)
class Name:
    """One name in a story, however it is spelled."""

    key: str
    type: EntityType
    acronym: bool
    articles: set[int] = field(default_factory=set)


def story_names(story: Sequence[Sequence[Mention]]) -> dict[str, Name]:
    """The name behind each way of writing one. Text that names nothing is left out.

    A name's type is the one that most of its occurrences have.
    """
    votes: dict[str, dict[EntityType, int]] = {}
    writers: dict[str, list[int]] = {}
    for number, mentions in enumerate(story):
        for mention in mentions:
            tally = votes.setdefault(name_key(mention.text), {})
            tally[mention.type] = tally.get(mention.type, 0) + mention.count
            writers.setdefault(mention.text, []).append(number)

    by_key: dict[str, Name] = {}
    by_text = {}
    for text, articles in writers.items():
        tally = votes[name_key(text)]
        type = max(tally, key=tally.__getitem__)
        key = name_key(text, type is EntityType.PERSON)
        if _names_something(text, key):
            name = by_key.setdefault(key, Name(key, type, False))
            name.acronym |= is_acronym(text)
            name.articles.update(articles)
            by_text[text] = name
    return by_text


def _names_something(text: str, key: str) -> bool:
    if key in conventions():
        return not (text.islower() and len(key) <= 5)  # "us", "fed", "house"
    return (len(key) > 1 or not key.isascii()) and not key.isdigit() and key not in not_entities()


def boundary_errors(names: Sequence[Name]) -> dict[Name, Name]:
    """Rare names that are a common one cut short or run on, each with that common one.

    "Valley Bank" is cut short from "Silicon Valley Bank", and "Ada Okafor Slams" runs on from
    "Ada Okafor". Places are left alone, because "South Sudan" is no slip for "Sudan".
    """
    common = [name for name in names if len(name.articles) >= OUTVOTED and " " in name.key]
    if not common:
        return {}
    by_word: dict[str, list[Name]] = {}
    for name in sorted(common, key=lambda name: -len(name.articles)):
        if name.type is not EntityType.PLACE:
            for word in set(name.key.split()):
                by_word.setdefault(word, []).append(name)
    mended = {}
    for name in names:
        if " " in name.key and name.key not in conventions():
            for other in by_word.get(name.key.partition(" ")[0], ()):
                if len(other.articles) >= OUTVOTED * len(name.articles) and _is_boundary_error(
                    name, other
                ):
                    mended[name] = other
                    break
    return mended


def _is_boundary_error(rare: Name, common: Name) -> bool:
    if rare.type is not common.type or GENERATIONS & {*rare.key.split(), *common.key.split()}:
        return False
    if common.key.startswith(f"{rare.key} ") or common.key.endswith(f" {rare.key}"):
        return rare.type is not EntityType.OTHER  # "World Cup" is not "Women's World Cup"
    ran_on = rare.key.rpartition(" ")[0]
    return rare.type is EntityType.PERSON and ran_on in (common.key, surname(common.key))
