"""Parse dates and times in any of the usual notations.

The time of day and its zone are taken out first. What remains names a day, and a file names few
days, so the slow reading of month names in many languages happens once for each.
"""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property, lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

lazy import dateparser

from storyline.errors import InputError
from storyline.ingest.reading import ReadOptions, UnusableError, place
from storyline.ingest.text import plain
from storyline.ingest.zones import ZONE, in_zone
from storyline.model import Timing


class Moment(NamedTuple):
    at: datetime  # in the zone in which it was written
    timing: Timing

    @property
    def utc(self) -> datetime:
        return self.at.astimezone(UTC)


_ISO_TIME = re.compile(r"\d{4}-?\d\d-?\d\d[T ]\d\d:?\d\d[\d:.]*(?:Z|[+-][\d:]+)?")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_CLOCK = re.compile(
    r"(?:(?<=\d)T|(?<![\d:+]))(?P<hour>\d{1,2})"
    r"(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"  # 14:05:30 or 14h05
    r"|(?:\.(?P<dotted>\d\d))?(?= ?(?:[ap]\.? ?m|Uhr|uur)\b))"  # 2.05pm, 2pm or 14.05 Uhr
    r" ?(?:(?P<half>[ap])\.? ?m\b\.?|(?:Uhr|uur|hrs|hs?|horas)\b\.?)? ?"
    rf"(?:\(?(?P<zone>{ZONE})\)?"
    r"(?: ?\([^()]*\)| [A-Z]{3,4}$)?)?",  # the zone again, by name
    re.I,
)
# Other languages' times of day, and how each is written for `_CLOCK`.
_OTHER_CLOCKS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(\d\d?) ?[时時点點시] ?(\d\d?) ?[分분](?: ?\d\d? ?[秒초])?", r"\1:\2"),
        (r"(?<=\d:)(\d)(?!\d)", r"0\1"),
        (r"(?:上午|早上|凌晨|午前|오전) ?(\d\d?:[\d:]+)", r" \1 am"),
        (r"(?:下午|中午|晚上|午後|오후) ?(\d\d?:[\d:]+)", r" \1 pm"),
        (r"(?<=:\d\d) ?(?:π\.?μ\.?|ص|SA|上午|오전)(?!\w)", " am"),
        (r"(?<=:\d\d) ?(?:μ\.?μ\.?|م|CH|下午|오후)(?!\w)", " pm"),
        (r"\bkl[o.]? (\d\d?)[.:](\d\d)", r"\1:\2"),
    )
]
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年년] ?(\d{1,2}) ?[-/.月월] ?(\d{1,2}) ?[日일]?")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4}|\d\d)(?![\d:])")
_WEEKDAY = re.compile(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |^[^\W\d]{2,3}\.?, "
    # Any word before a whole date. "mar" is Tuesday in Italian, Spanish and French.
    r"|^[^\W\d]+\.?,? (?=\d\d?\.? (?:de )?(?!del )[^\W\d]{3}|\d+[-/.]\d+[-/.]\d)"
    r"| ?(?:[(（]\w[)）]|(?:星期|[周週])\w|\w(?:曜日|요일))",
    re.I,
)
_JOINERS = re.compile(r"^[\s,|@'-]+|(?:[\s,.|@-]|\b(?:at|um|à|às|a las?|alle|ore|om|o|godz|в)\b)+$")
_LANGUAGES = "en de fr es pt it nl sv da nb fi pl cs sk hu ro el ru uk tr ar he hi id ja ko zh"

_SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)  # what software writes when it has no date
_EARLIEST = datetime(1600, 1, 1, tzinfo=UTC)
_CLOCK_SLACK = timedelta(days=1)  # a publisher's wrong zone can put real news hours ahead


class Dates:
    """Reads the dates of one source. `values` are all of them, and decide day or month first."""

    def __init__(self, source: str, options: ReadOptions, values: Iterable[str] = ()) -> None:
        self._source = source
        self._options = options
        self._values = values
        self._default_zone = ZoneInfo(options.timezone)
        self._latest = datetime.now(UTC) + _CLOCK_SLACK

    def read(self, value: str, line: int | None = None) -> Moment:
        """Raises UnusableError for a bad date, and InputError for one that reads two ways."""
        text = plain(value)
        if not text:
            raise UnusableError("no date")
        try:
            moment = self._parse(text, line)
        except ValueError, OverflowError, KeyError, OSError:
            raise UnusableError("unreadable date", text) from None
        if moment.at > self._latest:
            raise UnusableError("date in the future", text)
        if moment.at < _EARLIEST or moment.at == _UNIX_EPOCH:
            raise UnusableError("placeholder date", text)
        return moment

    def _parse(self, text: str, line: int | None) -> Moment:
        if _ISO_TIME.fullmatch(iso := text.replace(" UTC", "Z")):
            at = datetime.fromisoformat(iso)
            at = at.replace(microsecond=0) if at.microsecond else at
            return Moment(at if at.tzinfo else at.replace(tzinfo=self._default_zone), Timing.EXACT)
        if _NUMBER.fullmatch(text):
            return self._from_number(text.replace(",", "."))
        if len(text) > 100:
            raise ValueError(text)
        for pattern, replacement in _OTHER_CLOCKS:
            text = pattern.sub(replacement, text)
        clock = _CLOCK.search(text)
        if clock is None:
            return Moment(
                datetime.combine(self._day(text, line), time(), self._default_zone), Timing.DAY
            )
        day = self._day(f"{text[: clock.start()]} {text[clock.end() :]}", line)
        at = in_zone(datetime.combine(day, _time_of_day(clock)), clock["zone"], self._default_zone)
        return Moment(at, Timing.EXACT)

    def _from_number(self, text: str) -> Moment:
        whole = text.partition(".")[0]
        if len(whole) == 5:  # days, as spreadsheets count them
            at = _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86400))
            return Moment(
                at.replace(tzinfo=self._default_zone), Timing.EXACT if "." in text else Timing.DAY
            )
        if len(whole) in (8, 12, 14) and whole.startswith(("18", "19", "20")):
            at = datetime.fromisoformat(f"{whole[:8]}T{whole[8:] or '00'}")
            return Moment(
                at.replace(tzinfo=self._default_zone), Timing.EXACT if whole[8:] else Timing.DAY
            )
        if len(whole) in (9, 10, 12, 13, 16, 19):  # Unix time, in seconds down to nanoseconds
            seconds = int(whole) // 1000 ** ((len(whole) - 9) // 3)
            return Moment(datetime.fromtimestamp(seconds, UTC), Timing.EXACT)
        raise ValueError(text)

    def _day(self, text: str, line: int | None) -> date:
        text = _WEEKDAY.sub("", _JOINERS.sub("", text))
        if numbers := _YEAR_FIRST.fullmatch(text):
            return date(*map(int, numbers.groups()))
        numbers = _YEAR_LAST.fullmatch(text)
        if numbers is None:
            if _YEAR_LAST.search(text) or (named := _named_day(text)) is None:
                raise ValueError(text)
            return named
        first, second, year = map(int, numbers.groups())
        if year < 100:
            year += 1900 if year >= 69 else 2000
        day_first = self._day_first
        if day_first is None and "." in text:  # no country puts the month first with dots
            day_first = second <= 12
        if day_first is None:
            if first != second and max(first, second) <= 12:
                one, other = date(year, second, first), date(year, first, second)
                raise InputError(
                    f'{place(self._source, line)}: "{text}" could be {one.day} {one:%B} or '
                    f"{other.day} {other:%B}. Pass --day-first or --month-first."
                )
            day_first = first > 12
        return date(year, second, first) if day_first else date(year, first, second)

    @cached_property
    def _day_first(self) -> bool | None:
        if self._options.day_first is not None:
            return self._options.day_first
        pairs = {(int(n[1]), int(n[2])) for n in map(_YEAR_LAST.search, self._values) if n}
        orders = {a > b for a, b in pairs if 0 < min(a, b) <= 12 < max(a, b) <= 31}
        return orders.pop() if len(orders) == 1 else None


def new_york_sighting(source: str, value: str) -> Moment:
    """When a page of the Techmeme family was seen, which it states on New York's clock."""
    return Moment(Dates(source, ReadOptions("America/New_York")).read(value).at, Timing.SEEN)


def _time_of_day(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"].lower() == "p")
    return time(hour, int(clock["minute"] or clock["dotted"] or 0), int(clock["second"] or 0))


@lru_cache(maxsize=16384)
def _named_day(text: str) -> date | None:
    """A day whose month is a word. A missing day or year is never filled in from today's."""
    if len(re.findall(r"\d+", text)) not in (2, 3) or not any(map(str.isalpha, text)):
        return None
    parsed = dateparser.parse(
        text,
        languages=_LANGUAGES.split(),
        settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]},
    )
    # A zone or a time left in the text is one that was not understood.
    if parsed is None or parsed.tzinfo or parsed.time() != time():
        return None
    return parsed.date()
