"""Articles, the names in them, and the editions that list them."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from enum import StrEnum
from functools import cache
from hashlib import blake2b
from operator import attrgetter
from typing import Any, Self


def fingerprint(*parts: str, size: int = 10) -> str:
    """A short, stable id for the given parts: `size` bytes, in hex."""
    return blake2b("\x1f".join(parts).encode(), digest_size=size).hexdigest()


def _pickled(value: Any) -> tuple[Any, ...]:
    """Several times as fast as a dataclass's own way, for those that go to workers in bulk."""
    return value.__class__, _fields_of(value.__class__)(value)


@cache
def _fields_of(cls: Any) -> Callable[[Any], Any]:
    return attrgetter(*(each.name for each in fields(cls)))


class Timing(StrEnum):
    """What an article's time means, from the most to the least informative."""

    EXACT = "exact"  # when it was published
    DAY = "day"  # the start of the day on which it was published
    SEEN = "seen"  # when a page or feed first showed it; its own time is unknown


class Kind(StrEnum):
    """What sort of piece an article is."""

    REPORT = "report"
    LIVE = "live"
    OPINION = "opinion"
    DIGEST = "digest"  # a round-up of unrelated events
    RECURRING = "recurring"  # a column, quiz or programme that returns under one title


@dataclass(frozen=True, slots=True)
class Version:
    """An article as one source worded and addressed it. It has at least one of the two times."""

    title: str
    summary: str
    url: str | None
    dated: datetime | None  # the latest time of publication or update that the source gave
    seen: datetime | None = None  # when a page or feed first showed it
    guid: str = ""  # "FEED:GUID", both as fingerprints
    shares_link: bool = False  # with an item of another title in the same feed


@dataclass(frozen=True, slots=True)
class Article:
    """One piece of news. Its id comes from its canonical URL, else its outlet, title and day."""

    id: str
    url: str | None
    title: str
    summary: str
    outlet: str | None
    at: datetime
    timing: Timing = Timing.EXACT
    kind: Kind = Kind.REPORT
    text: str = ""  # from its own page, if that was fetched
    versions: tuple[Version, ...] = ()  # empty where the fields above say it all; see `history`
    variant_of: str | None = None  # its base id, where another article has taken that
    # ISO 639-1, detected as it is stored. It follows from the title and summary.
    language: str | None = field(default=None, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickled(self)

    @property
    def base_id(self) -> str:
        """The id that its canonical URL gives."""
        return self.variant_of or self.id

    @property
    def history(self) -> tuple[Version, ...]:
        """Its versions, oldest first."""
        times = (None, self.at) if self.timing is Timing.SEEN else (self.at, None)
        return self.versions or (Version(self.title, self.summary, self.url, *times),)

    def with_history(self, versions: Sequence[Version]) -> Article:
        bare = replace(self, versions=())
        return bare if bare.history == tuple(versions) else replace(self, versions=tuple(versions))

    def with_id(self, id: str) -> Article:
        if id == self.id:
            return self
        return replace(self, id=id, variant_of=None if id == self.base_id else self.base_id)

    @property
    def body(self) -> str:
        """All that we have of it besides its title. A summary is often the text's own start."""
        if not self.text:
            return self.summary
        return self.text if self.summary[:80] in self.text else f"{self.summary} {self.text}"


class EntityType(StrEnum):
    PERSON = "person"
    ORGANIZATION = "organization"
    PLACE = "place"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Mention:
    """A name as one article writes it."""

    text: str
    type: EntityType
    count: int
    relevance: float  # 0 to 1
    sentiment: float  # toward the entity, -1 to 1
    description: str = ""  # how the article introduces it: "Norvik founder"
    within: str = ""  # the place that is written beside it: "Kenya's Senate", "Paris, Texas"
    formerly: str = ""  # the name that the article says it used to have
    tentative: bool = False  # it may be a common word, so it counts only if it is already known

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickled(self)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """One cluster of articles in one edition. Articles are named by id, the parent by position."""

    position: int
    headline: str
    lead: str
    more: tuple[str, ...] = ()
    social: tuple[str, ...] = ()
    parent: int | None = None

    @property
    def articles(self) -> frozenset[str]:
        return frozenset((self.lead, *self.more, *self.social))

    @property
    def size(self) -> int:
        return 1 + len(self.more) + len(self.social)


@dataclass(frozen=True, slots=True)
class Edition:
    """A ranked front page at one time.

    Snapshots are in page order, positions run from 0, and no article is in two of them.
    """

    at: datetime
    snapshots: tuple[Snapshot, ...]

    @property
    def articles(self) -> frozenset[str]:
        return frozenset().union(*(snapshot.articles for snapshot in self.snapshots))

    def to_json(self) -> str:
        return json.dumps(
            [(s.position, s.headline, s.lead, s.more, s.social, s.parent) for s in self.snapshots]
        )

    @classmethod
    def from_json(cls, at: datetime, text: str) -> Self:
        snapshots = tuple(
            Snapshot(position, headline, lead, tuple(more), tuple(social), parent)
            for position, headline, lead, more, social, parent in json.loads(text)
        )
        return cls(at, snapshots)

    @property
    def digest(self) -> str:
        """The same for editions with the same content."""
        return fingerprint(self.to_json())
