"""A collection's editions in time: which are consecutive, and where the gaps are."""

from bisect import bisect_left
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache
from itertools import pairwise
from statistics import median_low

from storyline.model import Spacing, Tracking

HOUR = timedelta(hours=1)
GAP = 6  # times the usual cadence
REACH = 12  # the usual cadence is the median of this many intervals on either side
STEADY = 7  # the fewest intervals that establish a cadence
SLOWEST = timedelta(weeks=1)  # pages that are further apart are samples, not a series


class EditionTimes:
    """The times of a collection's editions.

    An aggregator's usual cadence is taken from the editions nearby. So it follows
    a change of polling, and a late edition alters nothing far from itself.

    >>> from datetime import UTC
    >>> times = [datetime(2024, 5, 6, hour, tzinfo=UTC) for hour in (0, 1, 2, 20)]
    >>> last = EditionTimes(times).spacing(times[-1])
    >>> last.after_gap, last.hours
    (True, 6.0)
    """

    def __init__(self, times: Iterable[datetime], tracking: Tracking | None = None) -> None:
        self.times = sorted(times)
        self.tracking = tracking
        self.spacing = cache(self._spacing)

    def edited(self, added: Iterable[datetime], removed: Iterable[datetime]) -> EditionTimes:
        return EditionTimes({*self.times, *added}.difference(removed), self.tracking)

    def near(self, at: datetime, reach: int) -> list[datetime]:
        """The times of up to `reach` editions on either side of `at`, and `at` if it is one."""
        index = bisect_left(self.times, at)
        return self.times[max(0, index - reach) : index + reach + (at in self)]

    def __contains__(self, at: datetime) -> bool:
        index = bisect_left(self.times, at)
        return self.times[index : index + 1] == [at]

    def disturbed(self, before: EditionTimes, edits: Iterable[datetime]) -> set[datetime]:
        """The editions whose links, events or salience may differ since the edits to `before`."""
        beside: set[datetime] = set()
        nearby: set[datetime] = set()
        for at in edits:
            beside.update(self.near(at, 1))
            nearby.update(self.near(at, REACH + 2))
        return beside | {at for at in nearby - beside if self.spacing(at) != before.spacing(at)}

    def _spacing(self, at: datetime) -> Spacing:
        index = bisect_left(self.times, at)
        followed = index + 1 < len(self.times) and not self._after_gap(index + 1)
        if index == 0:
            return Spacing(None, self._usual(0) / HOUR, after_gap=False, followed=followed)
        previous = self.times[index - 1]
        hours = min(at - previous, GAP * self._usual(index)) / HOUR
        return Spacing(previous, hours, self._after_gap(index), followed)

    def _after_gap(self, index: int) -> bool:
        interval = self.times[index] - self.times[index - 1]
        if interval > GAP * self._usual(index):
            return True
        # No article outlasts the tracker's window, so every story would end at an outage that
        # long. Where news comes in every period, such a hole is an outage and not a lull.
        if self.tracking and interval >= self.tracking.window - HOUR:  # clocks change
            nearby = self._intervals(index)
            return len(nearby) >= STEADY and median_low(nearby) < 1.5 * self.tracking.cadence
        return False

    def _usual(self, index: int) -> timedelta:
        if self.tracking:
            return self.tracking.cadence
        return min(median_low(self._intervals(index) or [HOUR]), SLOWEST)

    def _intervals(self, index: int) -> list[timedelta]:
        return [b - a for a, b in pairwise(self.times[max(0, index - REACH) : index + REACH + 1])]
