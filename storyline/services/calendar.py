"""A collection's days: what each outlet published on them, and where news is missing."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import cached_property

from storyline.analytics.days import bounds, day_of
from storyline.analytics.hotness import feed_gaps
from storyline.graph import categories, collections, days
from storyline.graph.connection import Run
from storyline.graph.queries.hits import Hit
from storyline.model import Collection, DayCount


@dataclass(frozen=True)
class Calendar:
    """A collection's days that have news."""

    collection: Collection
    days: list[DayCount]

    @classmethod
    def load(cls, run: Run, collection: Collection) -> Calendar:
        return cls(collection, days.load(run, collection.name))

    def days_in(self, run: Run, chosen: Sequence[str] | None) -> list[DayCount]:
        """The days with only their articles in the chosen categories, if any are chosen."""
        if chosen is None:
            return self.days
        counts = categories.daily_counts(run, self.collection.name, chosen)
        return [replace(d, counts={o: counts[d.day][o] for o in d.counts}) for d in self.days]

    @cached_property
    def outlets(self) -> dict[str, int]:
        """Each outlet's articles, the largest outlet first."""
        totals: Counter[str] = Counter()
        for day in self.days:
            totals.update(day.counts)
        return {outlet: total for outlet, total in totals.most_common() if outlet}

    @cached_property
    def open_day(self) -> date | None:
        return feed_gaps.unfinished(self.days, day_of(datetime.now(UTC), self.collection.timezone))

    @cached_property
    def gaps(self) -> set[tuple[str, date]]:
        return feed_gaps.gaps(self.days, self.open_day)

    @cached_property
    def _starts(self) -> list[float]:
        return [bounds(day.day, self.collection.timezone)[0].timestamp() for day in self.days]

    def dated(self, found: Iterable[Hit]) -> Iterable[tuple[date, Hit]]:
        for hit in found:
            if index := bisect_right(self._starts, hit[1]):
                yield self.days[index - 1].day, hit

    def counts(self, found: Iterable[Hit]) -> Counter[tuple[date, str]]:
        return Counter((day, hit[2]) for day, hit in self.dated(found))


def calendars(run: Run, keys: Iterable[str]) -> dict[str, Calendar]:
    return {name: Calendar.load(run, collections.named(run, name)) for name in keys}


def missing_days(run: Run, keys: Iterable[str]) -> dict[str, list[date]]:
    """For each collection, the days between its first and its last that have no news."""
    return {name: feed_gaps.missing(days.dates(run, name)) for name in keys}
