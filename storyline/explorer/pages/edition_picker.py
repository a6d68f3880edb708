"""Which edition the front page shows, and the slider that moves through its neighbours."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import BaseModel, Field

from storyline.explorer.page_request import Data, PageRequest
from storyline.explorer.question import Moment

_MOST_STOPS = 366  # about as many as a phone has pixels
_LATE = timedelta(minutes=90)  # after an aggregator's page, by when the next was due
_SECOND = timedelta(seconds=1)


class _Parameters(BaseModel):
    at: Moment | None = None
    stop: int | None = Field(None, ge=0)  # a place on the slider that `at` is on


@dataclass(frozen=True)
class Picker:
    at: datetime
    stops: list[datetime]  # editions' times, among them `at`
    missing: datetime | None  # the time that was asked for, if it has no edition


async def pick_edition(visit: PageRequest) -> tuple[Data, Picker]:
    """The edition that was showing at `at`; by default the last of the chosen days."""
    asked, name = visit.read(_Parameters), visit.news["name"]
    began, ended = visit.local(visit.news["began"]), visit.local(visit.news["ended"])
    if asked.at:
        wanted = visit.local(asked.at.isoformat())
    else:
        end = (visit.during or {}).get("to")
        wanted = visit.local((end - _SECOND).isoformat()) if end else ended
    near = await visit.look_up("edition_near", collection=name, at=max(wanted, began))
    at = visit.local(near["edition"]["at"])
    period = _slider_period(at, ended - began, near["editions"]["totalCount"])
    found = await visit.look_up("edition_times", collection=name, period=period)
    stops = sorted(visit.local(node["at"]) for node in found["editions"]["nodes"])
    if asked.stop is not None:
        wanted = at = stops[min(asked.stop, len(stops) - 1)]
        del visit.given["stop"]
    visit.pin(at=at)
    edition = (await visit.ask("edition", collection=name, at=at))["edition"]
    return edition, Picker(at, stops, None if _covers(visit, at, wanted, asked) else wanted)


def _covers(visit: PageRequest, at: datetime, wanted: datetime, asked: _Parameters) -> bool:
    """Whether an edition is the one of the time or, if none was named, of the day."""
    cadence = visit.news["cadenceHours"]
    if not asked.at or visit.daily:
        return timedelta(0) <= wanted.date() - at.date() < timedelta(hours=max(cadence or 0, 24))
    return timedelta(0) <= wanted - at < (timedelta(hours=cadence) if cadence else _LATE)


def _slider_period(at: datetime, extent: timedelta, editions: int) -> Data | None:
    """All time or, if that has too many editions, the year, month, week or day around one."""
    if editions <= _MOST_STOPS:
        return None
    day = at.replace(hour=0, minute=0, second=0)
    week, month = day - timedelta(day.weekday()), day.replace(day=1)
    year = month.replace(month=1)
    periods = [
        (day, day + timedelta(1)),
        (week, week + timedelta(7)),
        (month, (month + timedelta(31)).replace(day=1)),
        (year, year.replace(year=year.year + 1)),
    ]
    longest = extent * (_MOST_STOPS + 1) / editions
    fitting = bisect_right([end - start for start, end in periods], longest)
    start, end = periods[max(fitting - 1, 0)]
    return {"from": start, "to": end}
