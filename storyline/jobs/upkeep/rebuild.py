"""Make everything that is derived again, from the record."""

from storyline.graph import chains, collections, repair
from storyline.graph.connection import Graph
from storyline.jobs.collection_options import CollectionOptions
from storyline.jobs.pipeline.context import open_context
from storyline.jobs.pipeline.runner import STAGES, run_pending_stages
from storyline.jobs.progress import Progress, silent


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
                collections.save(run, collection)
                collections.next_revision(run, collection.name)
                repair.prepare(run, collection.name)
                for stage in STAGES:
                    stage.reset(run, collection)
        run_pending_stages(context)
        return {c.name: chains.count(graph.read, c.name) for c in chosen}
