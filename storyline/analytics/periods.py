"""The periods for which the tracker issues editions, in the collection's time zone."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from storyline.model import Tracking

_A_MONDAY = datetime(1970, 1, 5, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Period:
    """An edition's period, `start` to `end`, and its window, `window_start` to `end`."""

    start: datetime
    end: datetime
    window_start: datetime


def period_of(at: datetime, tracking: Tracking, timezone: str) -> Period:
    """The period that holds `at`. A day runs from midnight to midnight, clock changes or not.

    >>> period = period_of(datetime(2024, 3, 10, 12, tzinfo=UTC), Tracking(), "America/New_York")
    >>> f"{period.start:%d %H:%M} to {period.end:%d %H:%M}"
    '10 05:00 to 11 04:00'
    """
    zone = ZoneInfo(timezone)
    # Arithmetic between times of one zone is on the wall clock.
    origin = _A_MONDAY.replace(tzinfo=zone)
    start: timedelta = (at.astimezone(zone) - origin) // tracking.cadence * tracking.cadence
    end = start + tracking.cadence
    return Period(*((origin + x).astimezone(UTC) for x in (start, end, end - tracking.window)))
