"""The subjects of hotness and coverage (topics and dossiers), and daily article counts."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from storyline.model.categories import Category

WINDOW = 7  # days of history behind a limit, unless a user says otherwise


@dataclass(frozen=True, slots=True)
class DayCount:
    """One day of a collection's news. Articles with no outlet are under the empty name."""

    day: date
    counts: dict[str, int]  # by outlet
    silences: dict[str, float]  # each outlet's longest, in hours
    hours_left: float  # from the last article to midnight


class Metric(StrEnum):
    """How a day's limit is set."""

    CALIBRATED = "calibrated"
    UCL = "ucl"
    UCL_W = "ucl_w"
    UCL_M = "ucl_m"


@dataclass(frozen=True, slots=True)
class Rules:
    """Which articles count for a subject."""

    title_weight: float = 0.3
    summary_weight: float = 0.1
    threshold: float = 0.5
    fewest_per_outlet: int = 3  # that day, for the outlet to count toward hotness
    titles_only: bool = False
    panel: tuple[str, ...] | None = None  # the only outlets that count
    categories: tuple[Category, ...] | None = None  # the only categories that count


@dataclass(frozen=True, slots=True)
class Topic:
    """A term list that a user defined, with how it is measured."""

    name: str
    terms: tuple[str, ...]
    rules: Rules = Rules()
    metric: Metric = Metric.CALIBRATED
    window: int = WINDOW


@dataclass(frozen=True, slots=True)
class Selection:
    """The articles of any of some stories, themes, entities and searches, or on a list of terms."""

    chains: tuple[str, ...] = ()
    themes: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    searches: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    articles: tuple[str, ...] = ()
    sagas: tuple[str, ...] = ()
    developments: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Dossier:
    """What is `included`, less what is `excluded`."""

    included: Selection
    excluded: Selection = Selection()
