"""Do all the work that the graph's collections still owe."""

from collections.abc import Callable

from storyline.analytics.days import bounds
from storyline.analytics.hotness.feed_gaps import count_day
from storyline.graph import collections, days, editions
from storyline.jobs.batching import in_batches
from storyline.jobs.pipeline.alerts import raise_alerts
from storyline.jobs.pipeline.context import Workshop
from storyline.jobs.pipeline.entities import start_recognition, update_entities
from storyline.jobs.pipeline.hotness import update_hotness
from storyline.jobs.pipeline.linking import relink
from storyline.jobs.pipeline.resurgence import find_resurgences
from storyline.jobs.pipeline.summaries import sum_up
from storyline.jobs.pipeline.themes import update_themes
from storyline.jobs.pipeline.top_terms import start_terms
from storyline.jobs.pipeline.tracking import track
from storyline.model import Collection


def settle(workshop: Workshop) -> None:
    """Every job ends here, so each also finishes what an interrupted one left undone."""
    workshop.wait()
    run = workshop.graph.read
    known = collections.all_collections(run).values()
    for collection in known:
        track(workshop, collection, collections.pending(run, collection.name))
        _refresh(workshop, collection)
    # Only the workers run alongside these steps, so that no step reads what another is writing.
    unread = start_recognition(workshop)
    described = [_describe(workshop, collection) for collection in known]
    update_entities(workshop, unread)
    for store_terms in described:
        store_terms()
    for collection in known:
        update_hotness(workshop.graph, collection)
    raise_alerts(workshop.graph)


def _describe(workshop: Workshop, collection: Collection) -> Callable[[], None]:
    """Give the function that stores the top terms, which the workers have yet to find."""
    sum_up(workshop, collection.name)
    find_resurgences(workshop, collection)
    update_themes(workshop, collection.name)
    _count_days(workshop, collection)
    return start_terms(workshop, collection.name)


def _refresh(workshop: Workshop, collection: Collection) -> None:
    run = workshop.graph.read
    stale = editions.stale(run, collection.name)
    done = 0
    for times in in_batches(stale, stale.__getitem__):
        workshop.progress(f"Linking {collection.name}", done, len(stale))
        relink(workshop, collection, editions.load(run, collection.name, times))
        done += len(times)


def _count_days(workshop: Workshop, collection: Collection) -> None:
    if stale := days.stale(workshop.graph.read, collection.name):
        spans = {day: bounds(day, collection.timezone) for day in stale}
        with workshop.graph.transaction() as run:
            found = days.articles(run, collection.name, spans)
            days.save(run, collection.name, (count_day(d, spans[d], found[d]) for d in stale))
