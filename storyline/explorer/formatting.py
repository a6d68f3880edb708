"""How pages write numbers, times and addresses."""

import re
from datetime import date, datetime
from typing import Any
from urllib.parse import quote, urlencode


def address(path: str, **parameters: Any) -> str:
    """One of the explorer's addresses. What is None, empty or False is left out."""
    given = {
        name: value.isoformat().replace("+00:00", "Z") if isinstance(value, date) else value
        for name, value in parameters.items()
        if value is not None and value is not False and value != ""
    }
    return f"{path}?{urlencode(given, safe=':', quote_via=quote)}" if given else path


def is_web_address(url: str | None) -> bool:
    return (url or "").lower().startswith(("http://", "https://"))


def figure(value: float) -> str:
    """Whole numbers in full, and small fractions to two significant digits."""
    return (f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}").replace("-", "−")


def compact(value: float) -> str:
    return (
        f"{value / 1e6:g}m"
        if value >= 1e6
        else f"{value / 1e3:g}k"
        if value >= 1e3
        else figure(value)
    )


def signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−") if round(value, 2) else "0"


def percent(share: float) -> str:
    return f"{figure(100 * share)}%"


def many(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else re.sub('(?<=[^aeiou])y$', 'ie', noun) + 's'}"


def duration(hours: float | None) -> str:
    if hours is None:
        return "unknown"
    if hours < 1:
        return f"{round(hours * 60)} min"
    return many(round(hours), "hour") if hours < 48 else many(round(hours / 24), "day")


def day(at: date | str, year: bool = False) -> str:
    value = date.fromisoformat(at) if isinstance(at, str) else at
    return f"{value.day} {value:%b}" + f" {value.year}" * year


def moment(at: datetime, year: bool = False) -> str:
    return f"{day(at, year)}, {at:%H:%M}"


def days(first: date, last: date, year: bool = True) -> str:
    """A span of days, without repeating its month or year."""
    if first.year != last.year:
        return f"{day(first, True)} – {day(last, True)}"
    if first.month != last.month:
        return f"{day(first)} – {day(last, year)}"
    return f"{first.day}–" * (first.day != last.day) + day(last, year)


def period(since: date | None, until: date | None) -> str:
    """Days that may be open at one end."""
    if since and until:
        return days(since, until)
    return f"from {day(since, True)}" if since else f"to {day(until, True)}" if until else ""


def words(name: str) -> str:
    """An enum's value, as prose."""
    return name.lower().replace("_", " ").replace("organization", "organisation")
