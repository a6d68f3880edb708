"""Hotness metrics: control limits on a subject's daily share of the news."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from storyline.analytics.hotness.calibrated import Baseline, DayShare
from storyline.model import Metric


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
    baseline = None
    for i, today in enumerate(tallies):
        history = tallies[max(0, i - window) : i]
        if len(history) < window or (today.day - history[0].day).days > 2 * window:
            limit = baseline = None
        elif metric is Metric.CALIBRATED:
            baseline = baseline or Baseline(history)
            limit = baseline.step(today)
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
