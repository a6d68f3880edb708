"""Make everything that is derived again, from the record."""

from storyline.analytics.days import day_of
from storyline.graph import articles, chains, collections, days, editions, mentions, repair
from storyline.graph.connection import Graph
from storyline.jobs.collection_options import CollectionOptions
from storyline.jobs.pipeline.context import Progress, open_context, silent
from storyline.jobs.pipeline.new_articles import period_starts
from storyline.jobs.pipeline.runner import run_pending_stages


def rebuild(
    graph: Graph,
    name: str | None = None,
    choices: CollectionOptions = CollectionOptions(),
    progress: Progress = silent,
) -> dict[str, int]:
    """Rebuild one collection or all, perhaps with new settings, and count the chains of each.

    Nothing is deleted before its replacement is ready, so the API keeps answering throughout.
    """
    with open_context(graph, progress) as context:
        with graph.transaction() as run:
            known = collections.all_collections(run)
            chosen = [collections.named(run, name)] if name else list(known.values())
            for collection in map(choices.applied_to, chosen):
                own = collection.name
                collections.save(run, collection)
                collections.next_revision(run, own)
                repair.prepare(run, own)
                chains.forget_digests(run, own)
                editions.mark_all_stale(run, own)
                times = articles.times_with_articles(run, own)
                mentions.mark_collection_unread(run, own)
                days.mark_all(run, own)
                days.mark(run, own, {day_of(at, collection.timezone) for at in times})
                if collection.tracking:
                    periods = period_starts(times, collection)
                    collections.add_pending(run, own, periods.union(editions.times(run, own)))
        run_pending_stages(context)
        return {c.name: chains.count(graph.read, c.name) for c in chosen}
