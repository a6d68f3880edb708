"""Developments: the things that happened in a saga, and the articles that report them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from storyline.model.chains import Arrival


class Role(StrEnum):
    """How an article bears on a development. Only a report can date or title it."""

    REPORT = "report"
    PREVIEW = "preview"  # written before it happened
    BACKGROUND = "background"  # an explainer, opinion or pictures


@dataclass(frozen=True, slots=True)
class Piece:
    """An article's part in a development."""

    article: str
    role: Role
    headline_score: float  # how well its title states the development


@dataclass(frozen=True, slots=True)
class Development:
    """One thing that happened."""

    saga: str
    chain: str | None  # the one with most of its articles
    at: datetime  # of its first report
    began: datetime  # of its first article, which may be a preview
    ended: datetime  # of its last article
    headline: str
    headline_article: str
    first_report: str
    weight: float
    pieces: tuple[Piece, ...]  # oldest first
    arrivals: tuple[Arrival, ...]  # earliest first
    leads: dict[str, float]  # by outlet, the hours by which its clock put it ahead of the pack


@dataclass(frozen=True, slots=True)
class Member:
    """An article of a saga."""

    article: str
    at: int  # in seconds; on an aggregator's pages, when it was first listed
    chain: str | None
    salience: float  # its even share of its chain's
    headline: str | None = None  # at its best place on an aggregator's pages, if it led there


@dataclass(frozen=True, slots=True)
class ChainSummary:
    """What a chain takes from its main development."""

    development: str | None
    headline: str | None  # None to keep that of its most salient snapshot
    first_article: str
    arrivals: tuple[Arrival, ...]


@dataclass(frozen=True, slots=True)
class Candidate:
    """An article whose title could head a segment of a lineage."""

    event: str  # its development's id, or the article's where it has none
    outlet: str | None
    at: int  # in seconds
    headline_score: float
    title: str


@dataclass(frozen=True, slots=True)
class DevelopmentId:
    """An id in use, with the articles of its development."""

    id: str
    issued: int  # the revision of the collection that issued it
    articles: frozenset[str]
