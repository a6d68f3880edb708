"""Issue a tracked collection's editions, replaying from late news until nothing changes."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from operator import attrgetter

from storyline.analytics.periods import Period, period_of
from storyline.analytics.sagas.horizon import utc_midnight
from storyline.analytics.tracker import issue_edition
from storyline.graph import articles, editions, pending
from storyline.graph.connection import Run
from storyline.graph.values import seconds
from storyline.jobs.pipeline.context import JobContext
from storyline.jobs.pipeline.relink import relink
from storyline.jobs.pipeline.stage import CollectionStage
from storyline.model import Article, Collection, Edition, Tracking

_READ_AHEAD = timedelta(days=28)  # since each read has to wait for a commit to end

_time = attrgetter("at")


@dataclass(frozen=True)
class _Change:
    at: datetime
    edition: Edition | None  # None where there was one, and should be none
    following: datetime | None  # the edition that this change may alter in turn


def period_starts(times: Iterable[datetime], collection: Collection) -> set[datetime]:
    """The editions that the tracker must check when articles with these times change."""
    if not (tracking := collection.tracking):
        return set()
    return {period_of(at, tracking, collection.timezone).start for at in times}


class Tracker(CollectionStage[set[datetime], list[_Change]]):
    runs_ahead = True  # each edition follows from the last one in memory

    def __init__(
        self, context: JobContext, collection: Collection, arriving: Sequence[Article] = ()
    ) -> None:
        """`arriving` are articles that the writer thread may still be storing."""
        super().__init__(context, collection)
        self._arriving = sorted(arriving, key=_time)
        self._stored: list[tuple[int, str]] = []  # times and ids
        self._read_until = datetime.min.replace(tzinfo=UTC)
        self.editions_changed = 0

    def pending(self) -> set[datetime]:
        return set(pending.queued(self.read, self.name, pending.TRACKER_PERIODS))

    def compute(self, work: set[datetime]) -> Iterator[list[_Change]]:
        changes = self._replay(tracking, work) if (tracking := self.collection.tracking) else ()
        return self.context.batches(changes, lambda c: len(c.edition.articles) if c.edition else 1)

    def store(self, run: Run, result: list[_Change]) -> None:
        # After a crash these editions would come out unchanged, and the replay would stop short.
        if following := result[-1].following:
            pending.enqueue(run, self.name, pending.TRACKER_PERIODS, [following])
        issued = [change.edition for change in result if change.edition]
        withdrawn = [change.at for change in result if not change.edition]
        relink(self.context, run, self.collection, issued, withdrawn)
        self.editions_changed += len(result)

    def finish(self, run: Run, work: set[datetime]) -> None:
        # An article that changes no edition may still belong to a saga.
        pending.enqueue(run, self.name, pending.SAGA_DAYS, set(map(utc_midnight, work)))
        pending.dequeue(run, self.name, pending.TRACKER_PERIODS)

    @staticmethod
    def reset(run: Run, collection: Collection) -> None:
        if collection.tracking:
            periods = period_starts(articles.times_with_articles(run, collection.name), collection)
            periods.update(editions.times(run, collection.name))
            pending.enqueue(run, collection.name, pending.TRACKER_PERIODS, periods)

    def _replay(self, tracking: Tracking, due: set[datetime]) -> Iterator[_Change]:
        read, name = self.read, self.name
        stored = editions.times(read, name)
        first = bisect_left(stored, min(due))
        # A period that has articles either has an edition or is pending.
        times = sorted(due.union(stored[first:]))
        digests = editions.digests(read, name, stored[first:])
        previous: Edition | None = None
        previous_at = stored[first - 1] if first else None
        changed, news_until = False, times[0]
        for done, at in enumerate(times):
            self.context.progress(f"Tracking {name}", done, len(times))
            period = period_of(at, tracking, self.collection.timezone)
            if at in due:
                news_until = period.end
            elif not changed and period.window_start >= news_until:
                previous, previous_at = None, at
                continue

            recent = self._window(period) if period.start == at else []
            old = digests.get(at)
            following = times[done + 1] if done + 1 < len(times) else None
            if any(article.at >= at for article in recent):
                if previous_at and not previous:
                    [previous] = editions.load(read, name, [previous_at])
                previous, previous_at = issue_edition(previous, recent, at, tracking), at
                if changed := previous.digest != old:
                    yield _Change(at, previous, following)
            elif old:
                changed = True
                yield _Change(at, None, following)

    def _window(self, period: Period) -> list[Article]:
        start, end = period.window_start, period.end
        if end > self._read_until:
            self._read_until = end + _READ_AHEAD
            self._stored = articles.dated_between(self.read, self.name, start, self._read_until)
        first, last = (bisect_left(self._stored, (seconds(at),)) for at in (start, end))
        ids = {id for _, id in self._stored[first:last]}
        first, last = (bisect_left(self._arriving, at, key=_time) for at in (start, end))
        ids.update(article.id for article in self._arriving[first:last])
        return [a for a in self.context.articles(ids).values() if start <= a.at < end]
