"""Find the outlets whose times run hours early, as when local time is recorded as UTC."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from statistics import median

from storyline.analytics.chains.edition_times import HOUR
from storyline.model import Article, Timing

PACK, PACK_SPAN = 3, timedelta(hours=1.5)  # this many outlets within this long
BEFORE, AFTER = timedelta(days=28), timedelta(days=7)  # the evidence that counts for a day
SUSPECT_HOURS = 2, 13  # leads that a time zone could explain
MIN_LEADS, MIN_SHARE = 3, 0.15
MARGIN_HOURS = 2

type Lead = tuple[datetime, str, float]  # a development's time, an outlet, and its lead in hours


def leads(reports: Sequence[Article]) -> dict[str, float]:
    """The hours by which each outlet was ahead of the pack. Empty if no pack formed."""
    firsts: dict[str, datetime] = {}
    for article in reports:
        if article.outlet and article.timing is Timing.EXACT:
            firsts.setdefault(article.outlet, article.at)
    times = list(firsts.values())
    for start, end in zip(times, times[PACK - 1 :], strict=False):
        if end - start <= PACK_SPAN:
            return {outlet: round((start - at) / HOUR, 2) for outlet, at in firsts.items()}
    return {}


class Clocks:
    """A real scoop is followed within minutes. To lead by hours time and again is a wrong clock."""

    def __init__(self, evidence: Iterable[Lead]) -> None:
        self._evidence = sorted(evidence)
        self._by_day: dict[date, dict[str, timedelta]] = {}

    def errors(self, at: datetime) -> dict[str, timedelta]:
        """For each outlet whose clock was wrong at about this time, the most that it was out by."""
        if at.date() not in self._by_day:
            day = at.replace(hour=0, minute=0, second=0)
            start, stop = (bisect_left(self._evidence, (t,)) for t in (day - BEFORE, day + AFTER))
            self._by_day[at.date()] = _errors(self._evidence[start:stop])
        return self._by_day[at.date()]


def _errors(evidence: Iterable[Lead]) -> dict[str, timedelta]:
    by_outlet = defaultdict(list)
    for _, outlet, hours in evidence:
        by_outlet[outlet].append(hours)
    least, most = SUSPECT_HOURS
    return {
        outlet: (median(suspect) + MARGIN_HOURS) * HOUR
        for outlet, hours in by_outlet.items()
        for suspect in [[lead for lead in hours if least <= lead <= most]]
        if len(suspect) >= max(MIN_LEADS, MIN_SHARE * len(hours))
    }
