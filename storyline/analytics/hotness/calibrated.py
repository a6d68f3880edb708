"""The calibrated limit: a smoothed baseline for a subject's share, and the noise around it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import sqrt
from statistics import fmean, median

FEWEST_ARTICLES = 5
SIGMAS = 2.75
LEAST_VARIATION = 0.12  # of the true share from day to day, as a coefficient
SMOOTHING = 4  # the baseline is a mean over about this many windows
STEEPEST_RISE = 0.015  # of the baseline in a day, as a part of the limit
VARIATION_DAYS = 28  # the variation is a mean over about this many
QUIET_DAYS = 7  # since the last hot day, before the variation is learned again
WEEKS = 3  # running in which a weekday must stand out, to be expected to
_MEDIAN_VARIANCE = 1.57  # times that of a mean


@dataclass(frozen=True, slots=True)
class DayShare:
    """A day's articles on a subject, and all its articles. A day with no news has none."""

    day: date
    count: int
    total: int

    @property
    def share(self) -> float:
        return self.count / self.total


def root(count: float) -> float:
    """Anscombe's transform, after which a pure count of any size has a variance of 1/4."""
    return sqrt(count + 3 / 8)


class Baseline:
    """What is usual for a subject. It learns a little from each day, so no day makes it leap."""

    def __init__(self, history: Sequence[DayShare]) -> None:
        self._window = self._days = len(history)
        self._share = _typical(history)
        self._variance = 0.0  # the square of the variation
        self._quiet_days = QUIET_DAYS
        self._last_residual = 0.0
        # These go by days' ordinal numbers.
        self._shares = {tally.day.toordinal(): tally.share for tally in history}
        self._excess: dict[int, float] = {}  # of each day's share over the week around it

    def step(self, today: DayShare) -> float:
        """Give the day's limit, which depends on the days before alone, and then learn from it.

        With m the count that is expected, v the variation of the true share and k the days behind
        the baseline, the limit is this many articles, and never under five:

            (sqrt(m + 3/8) + 2.75/2 × sqrt((1 + v²m) × (1 + 1.57/k)))² − 3/8
        """
        expected = (self._share + self._weekly_excess(today.day)) * today.total
        dispersion = 1 + max(self._variance, LEAST_VARIATION**2) * expected
        deviation = sqrt(dispersion * (1 + _MEDIAN_VARIANCE / self._days)) / 2
        articles = (root(expected) + SIGMAS * deviation) ** 2 - 3 / 8
        limit = max(articles, FEWEST_ARTICLES - 0.5) / today.total

        residual = root(today.count) - root(expected)
        self._quiet_days = 0 if today.share > limit else self._quiet_days + 1
        self._learn_variation(residual, expected, dispersion)
        self._learn_share(today, limit, is_over=residual < -2 * deviation)
        self._learn_week(today, limit)
        return limit

    def _learn_share(self, today: DayShare, limit: float, is_over: bool) -> None:
        """A day far below the baseline says that a story is over, and counts for more."""
        self._days = min(self._days + 1, SMOOTHING * self._window)
        change = (today.share - self._share) / (self._window + 1 if is_over else self._days)
        self._share += min(change, STEEPEST_RISE * limit)

    def _learn_variation(self, residual: float, expected: float, dispersion: float) -> None:
        """From the steps between quiet days, so that neither a trend nor a story inflates it."""
        if self._quiet_days >= QUIET_DAYS:
            seen = min(2 * (residual - self._last_residual) ** 2, 5 * dispersion)
            # A handful of articles says little about the true share.
            error = (seen - 1 - self._variance * expected) / (expected + 10)
            self._variance += error / VARIATION_DAYS
        self._last_residual = residual

    def _learn_week(self, today: DayShare, limit: float) -> None:
        """How far the day in the middle of the last week stood out, unless a story filled it."""
        day = today.day.toordinal()
        self._shares[day] = today.share
        if (middle := self._shares.get(day - 3)) is not None:
            usual = median([self._shares[n] for n in range(day - 6, day + 1) if n in self._shares])
            self._excess[day - 3] = middle - usual if usual <= limit else 0

    def _weekly_excess(self, day: date) -> float:
        """What a weekly supplement adds: the least by which this weekday has lately stood out."""
        today = day.toordinal()
        return max(0, min([self._excess.get(today - 7 * n, 0) for n in range(1, WEEKS + 1)]))


def _typical(tallies: Sequence[DayShare]) -> float:
    """The median share, unless so few articles are on the subject that it could only jump."""
    if fmean(tally.count for tally in tallies) >= FEWEST_ARTICLES:
        return median(tally.share for tally in tallies)
    return sum(tally.count for tally in tallies) / sum(tally.total for tally in tallies)
