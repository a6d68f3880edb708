"""Do all the work that the graph's collections still owe."""

from collections.abc import Callable

from storyline.analytics.days import bounds
from storyline.analytics.hotness.feed_gaps import count_day
from storyline.graph import collections, days, editions
from storyline.jobs.batching import in_batches
from storyline.jobs.pipeline.alerts import raise_alerts
from storyline.jobs.pipeline.chain_documents import sum_up
from storyline.jobs.pipeline.context import JobContext
from storyline.jobs.pipeline.entities import start_recognition, update_entities
from storyline.jobs.pipeline.hotness import update_hotness
from storyline.jobs.pipeline.linking import relink
from storyline.jobs.pipeline.resurgence import find_resurgences
from storyline.jobs.pipeline.themes import update_themes
from storyline.jobs.pipeline.top_terms import start_terms
from storyline.jobs.pipeline.tracking import track
from storyline.model import Collection


def run_pending_stages(context: JobContext) -> None:
    """Every job ends here, so each also finishes what an interrupted one left undone."""
    context.wait()
    run = context.graph.read
    known = collections.all_collections(run).values()
    for collection in known:
        track(context, collection, collections.pending(run, collection.name))
        _refresh(context, collection)
    # Only the workers run alongside these steps, so that no step reads what another is writing.
    unread = start_recognition(context)
    described = [_describe(context, collection) for collection in known]
    update_entities(context, unread)
    for store_terms in described:
        store_terms()
    for collection in known:
        update_hotness(context.graph, collection)
    raise_alerts(context.graph)


def _describe(context: JobContext, collection: Collection) -> Callable[[], None]:
    """Give the function that stores the top terms, which the workers have yet to find."""
    sum_up(context, collection.name)
    find_resurgences(context, collection)
    update_themes(context, collection.name)
    _count_days(context, collection)
    return start_terms(context, collection.name)


def _refresh(context: JobContext, collection: Collection) -> None:
    run = context.graph.read
    stale = editions.stale(run, collection.name)
    done = 0
    for times in in_batches(stale, stale.__getitem__):
        context.progress(f"Linking {collection.name}", done, len(stale))
        relink(context, collection, editions.load(run, collection.name, times))
        done += len(times)


def _count_days(context: JobContext, collection: Collection) -> None:
    if stale := days.stale(context.graph.read, collection.name):
        spans = {day: bounds(day, collection.timezone) for day in stale}
        with context.graph.transaction() as run:
            found = days.articles(run, collection.name, spans)
            days.save(run, collection.name, (count_day(d, spans[d], found[d]) for d in stale))
