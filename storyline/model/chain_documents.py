"""What resurgence and themes read and write, as plain values."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Wording:
    """What a chain says, small enough that a month of chains is read back in a moment.

    The first four fields run in step, with one entry for each term, the commonest first.
    """

    terms: tuple[str, ...]  # stems
    words: tuple[str, ...]  # as written
    weights: bytes  # how much of the chain uses the term, 1 to 255
    capitals: bytes  # signed: 1 if written as a name is, -1 if in lower case, 0 if unknown
    meaning: bytes  # signed: the direction of the words' static embedding
    names: tuple[str, ...]  # the commonest that run to several words


@dataclass(frozen=True, slots=True)
class ChainDocument:
    """One chain, as resurgence and themes see it."""

    chain: str
    began: datetime
    ended: datetime
    wording: Wording


@dataclass(frozen=True, slots=True)
class Overlap:
    """The articles that a chain shares with one that had left the page before it came on."""

    later: str
    earlier: str
    shared: int
    later_size: int  # in articles
    earlier_size: int
    gap_hours: float  # from the earlier chain's last edition to the later one's first


@dataclass(frozen=True, slots=True)
class Resurgence:
    """A chain takes up a dead one."""

    later: str
    earlier: str
    score: float
    terms: tuple[str, ...]
    shared_articles: int
    gap_hours: float


@dataclass(frozen=True, slots=True)
class ThemeAssignment:
    """Where some chains were put."""

    themes: dict[str, str]  # by chain
    absorbed: dict[str, str]  # the theme that each merged theme is now part of


@dataclass(frozen=True, slots=True)
class ThemeLabel:
    """What a theme is called."""

    label: str
    terms: tuple[str, ...]
