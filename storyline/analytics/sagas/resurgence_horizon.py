"""When a chain counts as dead, and which days' chains a change can affect."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta

from storyline.analytics.chains.edition_times import EditionTimes
from storyline.model import Tracking

DAY = timedelta(days=1)
HORIZON = 30 * DAY  # how far back text alone can reach


def utc_midnight(at: datetime) -> datetime:
    """Chains are judged in batches, by the day in UTC on which they began."""
    return at.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)


def days_in_reach(ends: Iterable[datetime]) -> set[datetime]:
    """The days whose new chains look back on a chain that ended at one of these times."""
    return {day + n * DAY for day in set(map(utc_midnight, ends)) for n in range(HORIZON.days + 1)}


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


def in_seasons(days: Sequence[datetime]) -> Iterator[list[datetime]]:
    """Sorted days in runs whose horizons overlap, each short enough to be read at once.

    >>> days = [datetime(2024, 1, 1, tzinfo=UTC) + n * DAY for n in (0, 1, 20, 60)]
    >>> [len(season) for season in in_seasons(days)]
    [3, 1]
    """
    season: list[datetime] = []
    for day in days:
        if season and (day - season[-1] > HORIZON or day - season[0] > 4 * HORIZON):
            yield season
            season = []
        season.append(day)
    if season:
        yield season
