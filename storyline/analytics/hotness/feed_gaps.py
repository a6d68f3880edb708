"""What each outlet published on each day, and the days on which its feed had a gap."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise
from statistics import median

from storyline.model import DayCount

_BUSY = 8  # articles on a usual day; from a quieter outlet, silence says nothing
_THIN = 0.25  # of its usual articles
_SILENT_HOURS, _SILENT_TIMES = 6, 2  # at least this long, and this many times its usual silence


def count_day(
    day: date, bounds: tuple[datetime, datetime], articles: Iterable[tuple[str, int]]
) -> DayCount:
    """Count a day's articles, given as outlets and seconds, and find outlets' longest silences."""
    times = defaultdict(list)
    for outlet, at in sorted(articles):
        times[outlet].append(at)
    start, end = (int(bound.timestamp()) for bound in bounds)
    return DayCount(
        day,
        {outlet: len(seconds) for outlet, seconds in times.items()},
        {
            outlet: round(max(b - a for a, b in pairwise([start, *seconds, end])) / 3600, 2)
            for outlet, seconds in times.items()
        },
        hours_left=(end - max((seconds[-1] for seconds in times.values()), default=start)) / 3600,
    )


def unfinished(days: Sequence[DayCount], today: date) -> date | None:
    """The last day, if the clock has not passed it or its news stops over an hour short."""
    return days[-1].day if days and (days[-1].day >= today or days[-1].hours_left > 1) else None


def missing(days: Sequence[date]) -> list[date]:
    """The days that lie between these, which are in order."""
    return [a + timedelta(n) for a, b in pairwise(days) for n in range(1, (b - a).days)]


def gaps(days: Sequence[DayCount], open_day: date | None) -> set[tuple[str, date]]:
    """The outlets and days with far fewer articles, or a far longer silence, than is usual.

    What is usual is the median of the outlet's own weekdays or weekends, among those on which it
    published. A day that is not over is not judged.
    """
    found = set()
    for weekend in (False, True):
        alike = [d for d in days if (d.day.weekday() > 4) == weekend and d.day != open_day]
        active = defaultdict(list)
        for day in alike:
            for outlet in day.counts:
                active[outlet].append(day)
        for outlet, active_days in active.items():
            count = median(day.counts[outlet] for day in active_days)
            if outlet and count >= _BUSY:
                silence = max(
                    _SILENT_HOURS, _SILENT_TIMES * median(d.silences[outlet] for d in active_days)
                )
                found |= {
                    (outlet, day.day)
                    for day in alike
                    if day.counts.get(outlet, 0) < _THIN * count or day.silences[outlet] > silence
                }
    return found
