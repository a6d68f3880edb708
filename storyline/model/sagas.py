"""Sagas, as plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from storyline.model.chain_documents import Wording


@dataclass(frozen=True, slots=True)
class Member:
    """A chain, or an article that is in no chain, as something that a saga may hold."""

    id: str
    began: datetime
    ended: datetime
    size: int  # in articles
    wording: Wording


@dataclass(frozen=True, slots=True)
class Constraints:
    """Pairs of chains whose sagas do not depend on their text. `apart` overrules the others."""

    overlapping: Sequence[tuple[str, str]] = ()  # they share an article
    merged: Sequence[tuple[str, str]] = ()  # a user merged their sagas
    apart: Sequence[tuple[str, str]] = ()  # a user took the first out of the second's saga


@dataclass(frozen=True, slots=True)
class Grouping:
    """Chains and articles sorted into sagas, which have no ids yet."""

    groups: list[list[str]]  # the chains of each saga
    hosts: dict[str, str]  # for each lone article that is in a saga, one of that saga's chains
    scores: dict[str, float]  # the classifier's chance for each chain that it joined to others


@dataclass(frozen=True, slots=True)
class SagaId:
    id: str
    issued: int  # the revision at which it came into use


@dataclass(frozen=True, slots=True)
class Membership:
    """A stored chain's place in its saga."""

    chain: str
    began: datetime
    ended: datetime
    size: int
    score: float | None
    follows: str | None  # the chain that its `FOLLOWS` or `RESURGES` edge leads to


@dataclass(frozen=True, slots=True)
class SagaChanges:
    """How stored sagas are to change."""

    new: list[str]  # ids
    chains: dict[str, str]  # the saga of each chain that was judged
    scores: dict[str, float]
    articles: dict[str, str | None]  # the saga of each article that has or had one
    successors: dict[str, str]  # for each id that goes out of use, the saga that takes it in
    wordings: dict[str, Wording]  # of the chains that were in view


class SequelKind(StrEnum):
    OFFSHOOT = "offshoot"  # began while the earlier chain was running
    SEQUEL = "sequel"  # began after its last article
    RESURGENCE = "resurgence"  # began after it had died; stored as a RESURGES edge


@dataclass(frozen=True, slots=True)
class Sequel:
    """An edge from a chain to the earlier one of its saga that it takes up."""

    later: str
    earlier: str
    kind: SequelKind
    score: float
    terms: tuple[str, ...]
    shared_articles: int
    gap_hours: float


class SagaCorrection(StrEnum):
    """The kinds of `:Correction` that bear on sagas. Each names its sagas by a chain in them."""

    MERGE = "merge_sagas"
    SEPARATE = "separate_chain"
    RETITLE = "retitle_saga"
