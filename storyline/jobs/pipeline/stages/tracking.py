"""Issue a tracked collection's editions, replaying from late news until nothing changes."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from storyline.analytics.periods import Period, period_of
from storyline.analytics.tracker import issue_edition
from storyline.graph import articles, collections, editions
from storyline.jobs.batching import in_batches
from storyline.jobs.pipeline.context import JobContext
from storyline.jobs.pipeline.linking import relink
from storyline.model import Article, Collection, Edition, Tracking


@dataclass(frozen=True)
class _Change:
    at: datetime
    edition: Edition | None  # None where there was one, and should be none
    following: datetime | None  # the edition that this change may alter in turn


def track(
    context: JobContext,
    collection: Collection,
    pending: set[datetime],
    arriving: Sequence[Article] = (),
) -> int:
    """Bring the editions up to date with the `pending` periods, and count those that changed.

    `arriving` are articles of the collection that may still be on their way into the graph.
    """
    if not (collection.tracking and pending):
        return 0
    count = 0
    changes = _replay(context, collection, collection.tracking, pending, arriving)
    for batch in in_batches(changes, lambda c: len(c.edition.articles) if c.edition else 1):
        context.in_background(partial(_store, context, collection, batch))
        count += len(batch)
    context.wait()
    with context.graph.transaction() as run:
        collections.clear_pending(run, collection.name)
    return count


def _store(context: JobContext, collection: Collection, batch: Sequence[_Change]) -> None:
    # After a crash these editions would come out unchanged, and the replay would stop short.
    if following := batch[-1].following:
        with context.graph.transaction() as run:
            collections.add_pending(run, collection.name, [following])
    issued = [change.edition for change in batch if change.edition]
    relink(context, collection, issued, [change.at for change in batch if not change.edition])


def _replay(
    context: JobContext,
    collection: Collection,
    tracking: Tracking,
    pending: set[datetime],
    arriving: Sequence[Article],
) -> Iterator[_Change]:
    run, name = context.graph.read, collection.name
    arriving = sorted(arriving, key=lambda article: article.at)
    arrival_times = [article.at for article in arriving]

    def window(period: Period) -> list[Article]:
        start, end = period.window_start, period.end
        ids = set(articles.ids_between(run, name, start, end))
        first, last = bisect_left(arrival_times, start), bisect_left(arrival_times, end)
        ids.update(article.id for article in arriving[first:last])
        return [a for a in context.articles(ids).values() if start <= a.at < end]

    stored = editions.times(run, name)
    first = bisect_left(stored, min(pending))
    # A period that has articles either has an edition or is pending.
    times = sorted(pending.union(stored[first:]))
    previous: Edition | None = None
    previous_at = stored[first - 1] if first else None
    changed, news_until = False, times[0]
    for done, at in enumerate(times):
        context.progress(f"Tracking {name}", done, len(times))
        period = period_of(at, tracking, collection.timezone)
        if at in pending:
            news_until = period.end
        elif not changed and period.window_start >= news_until:
            previous, previous_at = None, at
            continue

        recent = window(period) if period.start == at else []
        old = editions.digests(run, name, [at]).get(at)
        following = times[done + 1] if done + 1 < len(times) else None
        if any(article.at >= at for article in recent):
            if previous_at and not previous:
                [previous] = editions.load(run, name, [previous_at])
            previous, previous_at = issue_edition(previous, recent, at, tracking), at
            if changed := previous.digest != old:
                yield _Change(at, previous, following)
        elif old:
            changed = True
            yield _Change(at, None, following)
