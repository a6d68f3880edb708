"""A subject's share of all articles: by day for hotness, and by outlet and period for coverage."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from math import sqrt
from typing import Any

from storyline.analytics.hotness.calibrated import DayShare
from storyline.model import DayCount
from storyline.model.coverage import Group, Grouping

_Z = 1.959964  # for 95%

# A subject's articles, counted by day and outlet.
Counts = Mapping[tuple[date, str], int]


def counted(
    days: Sequence[DayCount], fewest: int, panel: Collection[str] | None
) -> dict[date, dict[str, int]]:
    """Each day's articles from the outlets (of `panel`, if given) that have at least `fewest`."""
    return {
        day.day: {
            outlet: total
            for outlet, total in day.counts.items()
            if total >= max(fewest, 1) and (panel is None or outlet in panel)
        }
        for day in days
    }


def tallies(
    counts: Counts, days: Sequence[DayCount], fewest: int, panel: Collection[str] | None = None
) -> list[DayShare]:
    """Each day's share, over the outlets that are `counted`."""
    reliable = counted(days, fewest, panel)
    on_subject: Counter[date] = Counter()
    for (day, outlet), count in counts.items():
        if outlet in reliable.get(day, ()):
            on_subject[day] += count
    # An ingest that is under way may have stored articles that it has yet to count.
    return [
        DayShare(day, on_subject[day], max(sum(totals.values()), on_subject[day]))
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


def totals(
    days: Iterable[DayCount], gaps: Iterable[tuple[str, date]], grouping: Grouping
) -> dict[Group, tuple[int, int]]:
    """Each group's number of articles and of feed gaps, sorted by outlet and then by period.

    An outlet is listed for a day on which it published, had a gap, or is on the panel.
    """
    panel = grouping.panel
    articles: Counter[Group] = Counter()
    for day in days:
        if grouping.has(day.day):
            _, start = grouping.group("", day.day)
            counts = day.counts if panel is None else {o: day.counts.get(o, 0) for o in panel}
            for outlet, count in counts.items():
                articles[outlet if grouping.by_outlet else None, start] += count
    gap_counts = Counter(
        grouping.group(outlet, day)
        for outlet, day in gaps
        if grouping.has(day) and (panel is None or outlet in panel)
    )
    return {
        group: (articles[group], gap_counts[group]) for group in sorted({*articles, *gap_counts})
    }


def coverage(
    counts: Iterable[tuple[Group, int, float | None]], totals: Mapping[Group, tuple[int, int]]
) -> list[dict[str, Any]]:
    """A row for each group of `totals`, from a subject's article counts and sums of sentiment."""
    articles: Counter[Group] = Counter()
    sentiments = defaultdict[Group, float](float)
    for group, count, sentiment in counts:
        articles[group] += count
        if sentiment is not None:
            sentiments[group] += sentiment
    rows = []
    for group, (total, gaps) in totals.items():
        count = articles[group]
        total = max(total, count)  # as in `tallies`
        low, high = interval(count, total) if total else (None, None)
        rows.append(
            {
                "outlet": group[0],
                "day": group[1],
                "count": count,
                "total": total,
                "share": count / total if total else None,
                "low": low,
                "high": high,
                "gaps": gaps,
                "sentiment": sentiments[group] / count if group in sentiments else None,
            }
        )
    return rows
