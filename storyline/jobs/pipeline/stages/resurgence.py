"""Judge which new chains take up dead ones, for the days that changes have made due."""

from functools import partial

from storyline.analytics.chains.edition_times import EditionTimes
from storyline.analytics.sagas.resurgence_horizon import (
    DAY,
    HORIZON,
    dead_before,
    in_seasons,
    utc_midnight,
)
from storyline.graph import chain_documents, editions, resurgence
from storyline.jobs.pipeline.change_log import announce_resurgences
from storyline.jobs.pipeline.context import JobContext
from storyline.model import Collection


def find_resurgences(context: JobContext, collection: Collection) -> None:
    """Bring the `RESURGES` edges up to date with the chains' documents."""
    graph, name, tracking = context.graph, collection.name, collection.tracking
    if not (due := resurgence.due(graph.read, name)):
        return
    from storyline.analytics.sagas.resurgence import resurgences

    timeline = EditionTimes(editions.times(graph.read, name), tracking)
    dead = partial(dead_before, timeline=timeline, tracking=tracking)
    for days in in_seasons(due):
        context.progress(f"Finding resurgences in {name}", due.index(days[0]), len(due))
        with graph.transaction() as run:
            near = chain_documents.between(run, name, days[0] - HORIZON, days[-1] + DAY)
            wanted = set(days)
            judged = [d.chain for d in near if utc_midnight(d.began) in wanted]
            overlaps = resurgence.overlaps(run, judged)
            distant = {overlap.earlier for overlap in overlaps}.difference(d.chain for d in near)
            near += chain_documents.of_chains(run, distant)
            found = list(resurgences(near, days, overlaps, dead))
            announce_resurgences(run, name, found)
            resurgence.replace(run, judged, found)
            resurgence.clear_due(run, name, days[-1])
