"""Runs of hot days, and which of them follow up an earlier one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from storyline.analytics.hotness.metrics import Verdict
from storyline.analytics.hotness.peaks import peaks

LONGEST_COOLING = 6  # days


@dataclass(frozen=True)
class Episode:
    days: tuple[date, ...]
    peak: Verdict
    origin: Episode | None  # the episode that it is derived from


def episodes(verdicts: Sequence[Verdict]) -> list[Episode]:
    """Each run of hot days, in order. A day with no news does not end a run.

    A subject that cools for six days or fewer and turns hot again is derived from the first episode
    of that series.
    """
    found: list[Episode] = []
    for hot, run in groupby(verdicts, key=lambda verdict: verdict.hot):
        if hot:
            hot_run = list(run)
            days = tuple(verdict.tally.day for verdict in hot_run)
            follows = found and (days[0] - found[-1].days[-1]).days - 1 <= LONGEST_COOLING
            origin = (found[-1].origin or found[-1]) if follows else None
            found.append(Episode(days, max(hot_run, key=lambda v: v.tally.share), origin))
    return found


def peak_days(verdicts: Sequence[Verdict]) -> set[date]:
    """The highest day of each episode, and every other summit and shoulder."""
    return peaks(verdicts) | {episode.peak.tally.day for episode in episodes(verdicts)}
