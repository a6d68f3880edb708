"""Find the outlets whose times run hours early, as when local time is recorded as UTC."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta

from storyline.analytics.chains.edition_times import HOUR
from storyline.model import Article, Timing

PACK, PACK_SPAN = 3, timedelta(hours=1.5)  # this many outlets within this long
BEFORE, AFTER = timedelta(days=28), timedelta(days=7)  # the evidence that counts for a day
SUSPECT_HOURS = 2, 13  # leads that a time zone could explain
MIN_LEADS, MIN_SHARE = 3, 0.15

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
        self._by_day: dict[date, set[str]] = {}

    def wrong(self, at: datetime) -> set[str]:
        """The outlets whose clocks were wrong at about this time."""
        if at.date() not in self._by_day:
            day = at.replace(hour=0, minute=0, second=0)
            start, stop = (bisect_left(self._evidence, (t,)) for t in (day - BEFORE, day + AFTER))
            self._by_day[at.date()] = _wrong(self._evidence[start:stop])
        return self._by_day[at.date()]


def _wrong(evidence: Iterable[Lead]) -> set[str]:
    least, most = SUSPECT_HOURS
    suspect = defaultdict(list)
    for _, outlet, hours in evidence:
        suspect[outlet].append(least <= hours <= most)
    return {o for o, its in suspect.items() if sum(its) >= max(MIN_LEADS, MIN_SHARE * len(its))}
