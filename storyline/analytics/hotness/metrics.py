"""Hotness metrics: control limits on a subject's daily share of the news."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from math import sqrt
from statistics import fmean, median

from storyline.model import Metric

# For CALIBRATED.
FEWEST_ARTICLES = 5
SIGMAS = 2.75
LEFT_OUT_DAYS = 14  # a hot day stays out of the baseline for this long
MEMORY_DAYS = 35
LEAST_VARIATION = 0.12  # of the true share from day to day, as a coefficient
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


@dataclass(frozen=True, slots=True)
class Verdict:
    tally: DayShare
    limit: float | None  # None where there is too little history
    hot: bool


def judge(tallies: Sequence[DayShare], metric: Metric, window: int) -> list[Verdict]:
    """A verdict for each day, in order, from the days before it alone.

    The history is the last `window` days that have news, and they must lie within twice as many.
    """
    verdicts: list[Verdict] = []
    for i, today in enumerate(tallies):
        history = tallies[max(0, i - window) : i]
        if len(history) < window or (today.day - history[0].day).days > 2 * window:
            limit = None
        elif metric is Metric.CALIBRATED:
            limit = calibrated_limit(today, verdicts[-max(MEMORY_DAYS, 2 * window) :], window)
        else:
            limit = published_limit(history, metric)
        verdicts.append(Verdict(today, limit, limit is not None and today.share > limit))
    return verdicts


def published_limit(history: Sequence[DayShare], metric: Metric) -> float:
    """`b + 3 sqrt(b(1 − b) / N)`, for a baseline share b and the N articles of the history.

    UCL's baseline is the history's share. UCLw weights day i by i, yesterday most. UCLm takes the
    element at `k // 2` of the k sorted daily shares.
    """
    if metric is Metric.UCL_M:
        b = sorted(day.share for day in history)[len(history) // 2]
    else:
        weighted = [(i if metric is Metric.UCL_W else 1, day) for i, day in enumerate(history, 1)]
        b = sum(i * day.count for i, day in weighted) / sum(i * day.total for i, day in weighted)
    return b + 3 * sqrt(b * (1 - b) / sum(day.total for day in history))


def calibrated_limit(today: DayShare, before: Sequence[Verdict], window: int) -> float:
    """The share that a day of this size would exceed only rarely if nothing had happened.

    With m the count that the baseline predicts, v the variation of the true share and k the days
    behind the baseline, the limit is this many articles, and never under five:

        (sqrt(m + 3/8) + 2.75/2 × sqrt((1 + v²m) × (1 + 1.57/k)))² − 3/8

    A count's square root has a steady variance, which keeps the limit right for rare subjects.
    """
    usual = [v.tally for v in before if not v.hot or (today.day - v.tally.day).days > LEFT_OUT_DAYS]
    usual = usual or [verdict.tally for verdict in before]
    longer = _typical(usual)
    # The lower of the two holds while a story builds slowly, and the weekday's own share keeps a
    # weekly supplement from being news.
    baseline = min(_typical(usual[-window:]), longer)
    weekdays = [tally for tally in usual if tally.day.weekday() == today.day.weekday()]
    if len(weekdays) >= 2:
        baseline = max(
            baseline, sorted(tally.share for tally in weekdays)[(len(weekdays) - 1) // 2]
        )

    expected = baseline * today.total
    variance = (1 + _variation(usual, longer) ** 2 * expected) * (1 + _MEDIAN_VARIANCE / len(usual))
    articles = (sqrt(expected + 3 / 8) + SIGMAS / 2 * sqrt(variance)) ** 2 - 3 / 8
    return max(articles, FEWEST_ARTICLES - 0.5) / today.total


def _typical(tallies: Sequence[DayShare]) -> float:
    """The median share, unless so few articles are on the subject that it could only jump."""
    if fmean(tally.count for tally in tallies) >= FEWEST_ARTICLES:
        return median(tally.share for tally in tallies)
    return sum(tally.count for tally in tallies) / sum(tally.total for tally in tallies)


def _variation(tallies: Sequence[DayShare], share: float) -> float:
    """How much the true share varies beyond sampling, from the median step between days."""
    expected = share * fmean(tally.total for tally in tallies)
    if not expected or len(tallies) < 2:
        return LEAST_VARIATION
    residuals = [sqrt(t.count + 3 / 8) - sqrt(share * t.total + 3 / 8) for t in tallies]
    steps = [abs(b - a) for a, b in pairwise(residuals)]
    # For a pure count these residuals have variance 1/4, and the median step is 0.954 sigma.
    dispersion = 4 * (median(steps) / 0.954) ** 2
    return max(sqrt(max(dispersion - 1, 0) / expected), LEAST_VARIATION)
