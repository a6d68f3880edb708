"""The stretches in which a feed was silent for so long that its articles were probably missed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import pairwise
from statistics import median

from storyline.model import DayCount

BUSY = 8  # articles on a usual day; from a quieter outlet, silence says nothing
MIN_HOURS, TIMES_USUAL = 6, 2
EVERY_FEED_HOURS = 12

# By outlet, the start and end of each gap in seconds. Under None are those of all feeds at once.
type Gaps = Mapping[str | None, Sequence[tuple[int, int]]]


def find_gaps(days: Sequence[DayCount], published: Iterable[tuple[str, int]]) -> Gaps:
    """The gaps between these articles, given as outlets and seconds. `days` say what is usual."""
    times: defaultdict[str | None, list[int]] = defaultdict(list)
    for outlet, at in published:
        times[outlet].append(at)
        times[None].append(at)
    limits: dict[str | None, float] = {}
    for outlet in filter(None, times):
        active = [day for day in days if outlet in day.counts]
        if active and median(day.counts[outlet] for day in active) >= BUSY:
            usual = median(day.silences[outlet] for day in active)
            limits[outlet] = max(MIN_HOURS, TIMES_USUAL * usual)
    if limits:
        limits[None] = max(EVERY_FEED_HOURS, min(limits.values()))
    return {
        outlet: [(a, b) for a, b in pairwise(sorted(times[outlet])) if b - a > hours * 3600]
        for outlet, hours in limits.items()
    }


def crosses_gap(gaps: Gaps, outlet: str, start: datetime, end: datetime) -> bool:
    """Whether an outlet's feed, or every feed, had a gap at some time in a period."""
    return any(
        began < end.timestamp() and start.timestamp() < ended
        for feed in (outlet, None)
        for began, ended in gaps.get(feed, ())
    )
