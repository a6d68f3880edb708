"""How far in time a chain is compared with others, and when it counts as dead."""

from bisect import bisect_right
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from storyline.analytics.chains.edition_times import EditionTimes
from storyline.model import Tracking

DAY = timedelta(days=1)
HORIZON = 30 * DAY  # how far from a chain text alone can reach
LONG_HORIZON = 120 * DAY  # the same for a large chain, which readers remember for longer
LARGE = 12  # articles
STEP = 7 * DAY  # the chains that end within this time are judged together


def utc_midnight(at: datetime) -> datetime:
    return at.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)


def periods_around(times: Iterable[datetime], reach: timedelta) -> list[tuple[datetime, datetime]]:
    """The fewest periods that hold everything within reach of these times.

    >>> days = [datetime(2024, 1, day, tzinfo=UTC) for day in (5, 7, 20)]
    >>> [(start.day, end.day) for start, end in periods_around(days, 2 * DAY)]
    [(3, 9), (18, 22)]
    """
    periods: list[tuple[datetime, datetime]] = []
    for at in sorted(times):
        overlaps = periods and at - reach <= periods[-1][1]
        periods.append((periods.pop()[0] if overlaps else at - reach, at + reach))
    return periods


def dead_before(began: datetime, timeline: EditionTimes, tracking: Tracking | None) -> datetime:
    """A chain that ended before this time was dead when another `began`.

    An edition must have been seen without it, so a story that is on both sides of a gap, or whose
    article is replaced from one page to the next, has not come back. The tracker dates a chain by
    its articles, and may list it until the last of them leaves the window.

    >>> hours = [datetime(2024, 5, 6, hour, tzinfo=UTC) for hour in (0, 1, 2, 20)]
    >>> dead_before(hours[3], EditionTimes(hours), None).hour
    2
    """
    first = timeline.times[max(0, bisect_right(timeline.times, began) - 1)]
    spacing = timeline.spacing(first)
    previous = spacing.previous or first
    if not tracking:
        return previous
    return (previous if spacing.after_gap else first) + tracking.cadence - tracking.window
