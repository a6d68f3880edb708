"""The days that stand out within a subject's hot days."""

from collections.abc import Sequence
from datetime import date
from itertools import takewhile
from math import sqrt

from storyline.analytics.hotness.calibrated import FEWEST_ARTICLES, LEAST_VARIATION, DayShare, root
from storyline.analytics.hotness.metrics import Verdict

# In standard errors.
SUMMIT = 1.25
LEAP = 2.5
UNJUDGED = 3  # what a day with no limit must rise by, either way
LOOKING_BACK = 7  # days
FADED = 0.8  # of the last peak's share


def peaks(verdicts: Sequence[Verdict]) -> set[date]:
    """The summits and shoulders among the days that are hot, or too early to have a limit.

    A summit is higher than the next day, and clearly above the lowest of the days that lead up to
    it. A shoulder is the last day of a steep climb, after which the share only creeps higher.
    """
    tallies = [verdict.tally for verdict in verdicts]
    found = set()
    for i, verdict in enumerate(verdicts):
        today = verdict.tally
        if not (verdict.hot or (verdict.limit is None and today.count >= FEWEST_ARTICLES)):
            continue
        lower = _lower_days(tallies[max(0, i - LOOKING_BACK) : i], today)
        if not lower:
            continue
        following = tallies[i + 1] if i + 1 < len(tallies) else today
        if following.share <= today.share:
            base, needed = min(lower, key=lambda day: day.share), SUMMIT
        elif rise(today, following) <= LEAP:
            base, needed = lower[0], LEAP
        else:
            continue
        if rise(base, today) > (needed if verdict.hot else UNJUDGED):
            found.add(today.day)
    return found


def _lower_days(before: Sequence[DayShare], today: DayShare) -> list[DayShare]:
    """From yesterday back to the last day that was as high as today."""
    return list(takewhile(lambda day: day.share < today.share, reversed(before)))


def rise(earlier: DayShare, later: DayShare) -> float:
    """By how many standard errors the later share is the higher.

    >>> first, second = DayShare(date(2024, 5, 6), 4, 900), DayShare(date(2024, 5, 7), 16, 900)
    >>> round(rise(first, second), 1)
    2.6
    """
    low, high = (root(day.count) / sqrt(day.total) for day in (earlier, later))
    variance = sum((1 + LEAST_VARIATION**2 * day.count) / day.total for day in (earlier, later)) / 4
    return (high - low) / sqrt(variance)


def is_fading(verdicts: Sequence[Verdict]) -> bool:
    """Whether the last day is well down on the day before, or on a peak of the last week."""
    *before, today = (verdict.tally for verdict in verdicts[-LOOKING_BACK - 1 :])
    found = peaks(verdicts[-2 * LOOKING_BACK - 1 :])
    higher = (day.share for day in before if day.day in found or day is before[-1])
    return today.day not in found and today.share < FADED * max(higher, default=0)
