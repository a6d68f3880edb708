"""The names in one story, with types and boundaries corrected by majority vote."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from storyline.analytics.entities.conventions import (
    conventions,
    institution_and_area,
    not_entities,
    place_named,
    standard_key,
)
from storyline.analytics.entities.names import (
    GENERATIONS,
    initials,
    is_acronym,
    name_key,
    possessive_key,
    surname,
)
from storyline.analytics.entities.registry import Registry
from storyline.model import EntityType, Mention

OUTVOTED = 3  # a boundary gives way to one that this many times as many articles draw
COMMON = 0.2  # a name in this share of a story's articles is context for all the others


@dataclass(eq=False)
class Name:
    """One name in a story, however it is spelled. Articles go by their position in the story."""

    key: str
    type: EntityType
    acronym: bool = False
    conventional: bool = False
    demonym: bool = False
    tentative: bool = True  # until some article writes it as a sure name
    initials: set[str] = field(default_factory=set)
    articles: set[int] = field(default_factory=set)
    types: dict[int, EntityType] = field(default_factory=dict)  # as each article's tagger had it
    within: dict[int, str] = field(default_factory=dict)  # the key of the place beside it
    roles: dict[int, str] = field(default_factory=dict)  # how each article introduces it
    formerly: list[str] = field(default_factory=list)  # once for each article that says so
    story: Sequence[set[str]] = ()  # the cues in each article
    common: dict[str, float] = field(default_factory=dict)  # the share of articles with a cue

    @property
    def cue(self) -> str:
        """What it is known by as another name's context."""
        return surname(self.key) if self.type is EntityType.PERSON else self.key

    @cached_property
    def company(self) -> Counter[str]:
        """The number of articles that it shares with each other name."""
        shared = Counter(
            cue for article in sorted(self.articles) for cue in sorted(self.story[article])
        )
        del shared[self.cue]
        return shared

    @cached_property
    def context(self) -> dict[str, float]:
        """Each other name's weight: the mean of its shares of these articles and of the story."""
        return {
            cue: (self.company[cue] / len(self.articles) + self.common.get(cue, 0)) / 2
            for cue in (*self.company, *self.common)
            if cue != self.cue
        }


def story_names(story: Sequence[Sequence[Mention]], known: Registry) -> dict[str, Name]:
    """The name behind each way of writing one. Text that names nothing is left out.

    A name's type is the one that most of its occurrences have.
    """
    votes: dict[str, dict[EntityType, int]] = {}
    for mentions in story:
        for mention in mentions:
            tally = votes.setdefault(name_key(mention.text), {})
            tally[mention.type] = tally.get(mention.type, 0) + mention.count

    wholes = _cut_at_possessive(story, known)
    by_key: dict[tuple[str, bool], Name] = {}
    by_text = {}
    cues: list[set[str]] = [set() for _ in story]
    common: dict[str, float] = {}
    for number, mentions in enumerate(story):
        for mention in mentions:
            text, tally = mention.text, votes[name_key(mention.text)]
            type = max(tally, key=tally.__getitem__)
            key = wholes.get(text) or name_key(text, type is EntityType.PERSON)
            if not _names_something(text, key):
                continue
            convention = conventions().get(key)
            demonym = bool(convention and convention.demonym)
            area = ""
            if not known.pinned(key):
                key, area = institution_and_area(key)
                # A surname that a convention happens to list is still open to its story.
                key = key if type is EntityType.PERSON and not demonym else standard_key(key)
            if not (name := by_key.get((key, demonym))):
                name = by_key[key, demonym] = Name(key, type, story=cues, common=common)
            name.conventional, name.demonym = name.conventional or bool(convention), demonym
            name.within |= {number: area} if area else {}
            _add(name, mention, number)
            by_text[text] = name
            cues[number].add(name.cue)
    counts = Counter(cue for article in cues for cue in sorted(article))
    common |= {cue: n / len(story) for cue, n in counts.items() if n >= COMMON * len(story)}
    return by_text


def _cut_at_possessive(story: Sequence[Sequence[Mention]], known: Registry) -> dict[str, str]:
    """For both halves of a title such as "Oda's Voyage", its key, if it is also tagged whole."""
    written = Counter(mention.text for mentions in story for mention in mentions)
    cuts = Counter(
        (mention.within, mention.text)
        for mentions in story
        for mention in mentions
        if mention.within and not place_named(name_key(mention.within))
    )
    wholes: dict[str, str] = {}
    for halves, count in cuts.items():
        key = possessive_key(*halves)
        if known.owner(key) or key in map(name_key, written):
            wholes |= {half: key for half in halves if 2 * count > written[half]}
    return wholes


def _add(name: Name, mention: Mention, article: int) -> None:
    text = mention.text
    letter = len(text) == 1 and text.isascii() and mention.type is not EntityType.ORGANIZATION
    name.tentative &= (mention.tentative or letter) and not mention.formerly
    name.acronym |= is_acronym(text)
    # Only a person's key joins the parts of a double surname, which has two initials.
    name.initials.update(initials(name.key), initials(name_key(text)) if "-" in text else ())
    name.articles.add(article)
    name.types[article] = mention.type
    if mention.within:
        name.within.setdefault(article, name_key(mention.within))
    if mention.description:
        name.roles[article] = mention.description
    if mention.formerly:
        name.formerly.append(mention.formerly)


def _names_something(text: str, key: str) -> bool:
    if key in not_entities() or key.isdigit():
        return False
    if key in conventions():
        return not (text.islower() and len(key) <= 5)  # "us", "fed", "house"
    return len(key) > 1 or not key.isascii() or (text.isupper() and text == key.upper())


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
        if " " in name.key and not name.conventional:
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
