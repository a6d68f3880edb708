"""Keep each chain's document current, and note the days on which that bears."""

from collections.abc import Iterable
from datetime import datetime

from storyline.analytics.sagas.resurgence_horizon import days_in_reach, utc_midnight
from storyline.graph import chain_documents, resurgence
from storyline.graph.connection import Run
from storyline.jobs.batching import in_batches
from storyline.jobs.pipeline.context import JobContext


def sum_up(context: JobContext, collection: str) -> None:
    """Write the documents of the chains that changed, and delete those of chains that vanished."""
    graph = context.graph
    if not (revisions := chain_documents.unseen(graph.read, collection, "documents")):
        return
    from storyline.analytics.text.chain_documents import spread, wordings

    changed = chain_documents.articles_of_changed(graph.read, collection, revisions)
    samples = {chain: spread(articles) for chain, articles in changed}
    known = context.articles(id for ids in samples.values() for id in ids)
    told = [[known[id] for id in ids] for ids in samples.values()]
    coming = dict(zip(samples, context.workers.start(wordings, told, len), strict=True))
    done = 0
    for chains in in_batches(samples, lambda chain: 1 + len(samples[chain])):
        context.progress(f"Summing up {collection}", done, len(samples))
        written = {chain: coming.pop(chain)() for chain in chains}
        with graph.transaction() as run:
            _disturb(run, collection, chains, chain_documents.ends(run, chains))
            chain_documents.save(run, written)
        done += len(chains)
    with graph.transaction() as run:
        if vanished := chain_documents.delete_orphans(run, collection):
            _disturb(run, collection, vanished, vanished.values())
        chain_documents.mark_seen(run, collection, "documents", revisions)


def _disturb(run: Run, collection: str, chains: Iterable[str], ends: Iterable[datetime]) -> None:
    """Have these chains judged again, and all that could take them up."""
    began = resurgence.beginnings(run, collection, chains)
    resurgence.add_due(run, collection, days_in_reach(ends).union(map(utc_midnight, began)))
