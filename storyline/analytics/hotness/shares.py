"""A subject's articles against all articles."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from math import sqrt

from storyline.analytics.hotness.metrics import DayShare
from storyline.model import DayCount

_Z = 1.959964  # for 95%

# A subject's articles, counted by day and outlet.
Counts = Mapping[tuple[date, str], int]


def tallies(
    counts: Counts, days: Sequence[DayCount], fewest: int, panel: Collection[str] | None = None
) -> list[DayShare]:
    """Each day's tally over the outlets, of the `panel` if any, with `fewest` articles or more."""
    reliable = {
        day.day: {
            outlet: total
            for outlet, total in day.counts.items()
            if total >= fewest and (panel is None or outlet in panel)
        }
        for day in days
    }
    own: Counter[date] = Counter()
    for (day, outlet), count in counts.items():
        if outlet in reliable.get(day, ()):
            own[day] += count
    # An ingest that is under way may have stored articles that it has yet to count.
    return [
        DayShare(day, own[day], max(sum(totals.values()), own[day]))
        for day, totals in reliable.items()
        if totals
    ]


def interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share.

    >>> [round(end, 3) for end in interval(10, 100)]
    [0.055, 0.174]
    """
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return max(middle - reach, 0.0) if count else 0.0, min(middle + reach, 1.0)


def cells(
    counts: Counts,
    days: Sequence[DayCount],
    gaps: Collection[tuple[str, date]],
    panel: Collection[str] | None,
    by_outlet: bool,
    by_day: bool,
) -> dict[tuple[str | None, date | None], tuple[int, int, int]]:
    """The count, total and gaps of each outlet and day, or summed over either.

    An outlet has a cell on a day when it published, had a gap, or is on the panel.
    """
    wanted = {day.day: day for day in days}
    pairs = {
        (outlet, day.day) for day in days for outlet in (day.counts if panel is None else panel)
    }
    pairs.update((o, day) for o, day in gaps if day in wanted and (panel is None or o in panel))
    found: dict[tuple[str | None, date | None], tuple[int, int, int]] = {}
    for outlet, day in sorted(pairs, key=None if by_outlet else lambda pair: pair[1]):
        key = outlet if by_outlet else None, day if by_day else None
        count, total, gap = found.get(key, (0, 0, 0))
        own = counts.get((day, outlet), 0)
        all_own = max(wanted[day].counts.get(outlet, 0), own)
        found[key] = count + own, total + all_own, gap + ((outlet, day) in gaps)
    return found
