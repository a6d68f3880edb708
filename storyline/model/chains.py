"""Links, chains and their profiles, and users' corrections to them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from storyline.model.news import Snapshot


@dataclass(frozen=True, slots=True)
class Spacing:
    """An edition's intervals to the editions before and after it."""

    previous: datetime | None
    hours: float  # since the previous edition, capped at the gap limit
    after_gap: bool
    followed: bool  # by a later edition, with no gap between


@dataclass(frozen=True, slots=True)
class MeasuredSnapshot:
    """A snapshot with its id, and the measures that depend only on its edition."""

    id: str
    at: datetime
    snapshot: Snapshot
    edition_size: int  # in snapshots
    share: float  # of the edition's articles
    children: int
    cohesiveness: float


class LinkKind(StrEnum):
    OVERLAP = "overlap"
    MANUAL = "manual"  # a user merged two chains


@dataclass(frozen=True, slots=True)
class Link:
    """The overlap of two snapshots, named by id."""

    source: str
    target: str
    jaccard: float = 0.0
    dice: float = 0.0
    inclusion: float = 0.0
    exclusion: float = 0.0
    kind: LinkKind = LinkKind.OVERLAP


class Event(StrEnum):
    """What happens to a story at a snapshot."""

    GENESIS = "genesis"
    CONTINUANCE = "continuance"
    MERGE = "merge"
    SPLIT = "split"
    DEATH = "death"
    RESURGENCE = "resurgence"  # a genesis that revives a dead chain; stored as a RESURGES edge


@dataclass(frozen=True, slots=True)
class SnapshotState:
    """The properties of a snapshot that depend on other editions."""

    chain: str
    salience: float
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class ChainId:
    """An id that was issued. It resolves to the chain with most of its `articles`.

    Its anchor, `article` as listed at `at`, marks its place in that chain.
    """

    id: str
    article: str
    at: datetime
    issued: int  # the revision of the graph that issued it
    chain: str | None  # None while no chain has any of its articles
    articles: frozenset[str]


@dataclass(frozen=True, slots=True)
class Profile:
    """A chain's salience profile. `docs/reference/concepts.md` defines each feature."""

    headline: str
    salience: float
    began: datetime
    ended: datetime
    alive: bool
    article_count: int
    average_articles: float
    cardinality: int
    duration_editions: int
    duration_hours: float
    average_sub_clusters: float
    share_of_discourse: float
    best_position: float
    cohesiveness: float
    split_count: int
    merge_count: int
    live_share: float


@dataclass(frozen=True, slots=True)
class Cover:
    """An article's membership of a chain."""

    article: str
    listed: datetime  # the first of the chain's editions to list it
    copy_of: str | None  # the article that it republishes


@dataclass(frozen=True, slots=True)
class Arrival:
    """An outlet's first report of a story."""

    outlet: str
    article: str  # its first
    article_count: int
    lag_hours: float | None  # behind the first report; None if it cannot be known
    first: bool  # no other outlet is known to be earlier
    tied: bool  # first, but so are others


@dataclass(frozen=True, slots=True)
class Chain:
    """One story's life: the snapshots joined by paths of links."""

    id: str
    former_ids: tuple[str, ...]
    profile: Profile
    regression_salience: float
    covers: tuple[Cover, ...]  # oldest first
    first_article: str
    arrivals: tuple[Arrival, ...]  # earliest first
    wording: str  # a fingerprint of its articles' texts and kinds


@dataclass(frozen=True, slots=True)
class AssembledChains:
    """Whole chains with their links and ids. `standings` is keyed by snapshot id."""

    chains: list[Chain]
    standings: dict[str, SnapshotState]
    links: list[Link]
    ids: list[ChainId]


@dataclass(frozen=True, slots=True)
class Merge:
    """A user's correction: the chains with these two ids are one story."""

    one: str
    other: str


@dataclass(frozen=True, slots=True)
class Move:
    """A user's correction: an article belongs beside another or, with None, in no chain."""

    article: str
    beside: str | None
