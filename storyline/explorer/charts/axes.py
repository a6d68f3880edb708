"""Scales and their labels."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import count, groupby, takewhile
from math import floor, log10

_MOST_TICKS = 8
_HOURS = 1, 3, 6, 12, 24, 48, 168, 336
_HOUR = timedelta(hours=1)
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Tick:
    at: float
    label: str


def across(start: datetime, end: datetime) -> Callable[[datetime], float]:
    """The scale that puts `start` at 0 and `end` at 100."""
    first, last = start.timestamp(), end.timestamp()
    return lambda at: 100 * (at.timestamp() - first) / (last - first)


@dataclass(frozen=True)
class Outage:
    """Days in a row that have no news, as a part of a chart's width."""

    x: float
    width: float
    first: date
    last: date


def outages(missing: Iterable[datetime], start: datetime, end: datetime) -> list[Outage]:
    """From the starts of the days with no news, in order, those that lie within a time axis."""
    x, found = across(start, end), []
    within = [at for at in missing if start < at + _DAY and at < end]
    for _, run in groupby(enumerate(within), lambda each: each[1].toordinal() - each[0]):
        days = [at for _, at in run]
        left, right = x(max(days[0], start)), x(min(days[-1] + _DAY, end))
        found.append(Outage(left, right - left, days[0].date(), days[-1].date()))
    return found


def time_label(at: datetime) -> str:
    return f"{at:%H:%M}" if at.hour or at.minute else f"{at.day} {at:%b}"


def time_ticks(start: datetime, end: datetime, least: timedelta = _HOUR) -> list[Tick]:
    """A few round times in `start`'s zone, at least `least` apart."""
    x, wanted = across(start, end), max((end - start) / _MOST_TICKS, least) / _HOUR
    midnight = start.replace(hour=0, minute=0, second=0, microsecond=0)
    times: Iterator[datetime]
    if hours := next((step for step in _HOURS if step >= wanted), None):
        origin = midnight - timedelta(days=midnight.weekday() * (hours >= 168))
        times = (origin + n * hours * _HOUR for n in count())
    else:
        months = count(0, -int(-wanted // 800))
        times = (midnight.replace(start.year + n // 12, n % 12 + 1, 1) for n in months)
    return [
        Tick(x(at), time_label(at) if hours else f"{at:%b %Y}")
        for at in takewhile(lambda at: at < end, times)
        if at >= start
    ]


def round_step(extent: float, steps: int = 4) -> float:
    """The least of 1, 2, 5, 10 and so on that covers `extent` in so many steps."""
    power = 10.0 ** floor(log10(extent / steps))
    return next(power * n for n in (1, 2, 5, 10, 20) if power * n * steps >= extent)
