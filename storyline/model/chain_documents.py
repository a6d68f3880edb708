"""Chains as text documents: what sagas and themes are found from."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Wording:
    """A chain's text features, packed so that a month of chains loads quickly.

    The first four fields are parallel, with one entry for each term, the commonest first.
    """

    terms: tuple[str, ...]  # stems
    words: tuple[str, ...]  # as written
    weights: bytes  # how much of the chain uses the term, 1 to 255
    capitals: bytes  # signed: 1 if capitalised, -1 if in lower case, 0 if unknown
    meaning: bytes  # signed: the direction of the words' static embedding
    names: tuple[str, ...]  # the commonest names of several words
    language: str  # of most of its articles


@dataclass(frozen=True, slots=True)
class ChainDocument:
    """A chain's time span and text features."""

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
class ThemeAssignment:
    """The themes that some chains were assigned to."""

    themes: dict[str, str]  # by chain
    absorbed: dict[str, str]  # the theme that each merged theme is now part of


@dataclass(frozen=True, slots=True)
class ThemeLabel:
    """What a theme is called."""

    label: str
    terms: tuple[str, ...]
