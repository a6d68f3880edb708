"""Remove a collection, or news from before a day.

Every transaction leaves a sound graph, and every step is safe to repeat, so an interrupted removal
is finished by asking for it again. A collection goes by losing all its news first.
"""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime

from storyline.analytics.days import bounds, day_of
from storyline.analytics.entities import Resolved
from storyline.analytics.periods import period_of
from storyline.errors import InputError
from storyline.graph import collections, corrections, days, developments, mentions, pending, removal
from storyline.graph.connection import Graph, Run
from storyline.jobs.entity_changes import store_registry
from storyline.jobs.pipeline.context import JobContext, open_context
from storyline.jobs.pipeline.relink import relink
from storyline.jobs.pipeline.runner import run_pending_stages
from storyline.jobs.pipeline.stages.tracking import period_starts
from storyline.jobs.progress import Progress, silent
from storyline.model import Collection, Move
from storyline.services import entity_lookup

_END_OF_TIME = datetime(9999, 1, 1, tzinfo=UTC)
_IDS_AT_ONCE = 10_000


@dataclass(frozen=True)
class Loss:
    """What one collection is to lose."""

    collection: Collection
    cut: datetime  # for articles
    first_edition: datetime  # that stays; the tracker's may start before the cut
    articles: Mapping[str, list[str]]  # each with its other collections
    editions: Mapping[datetime, int]
    chains: int
    shortened: Mapping[str, int]  # chains, with their sizes
    defined: Mapping[str, int]  # by label


def plan(run: Run, name: str | None, before: date | None) -> list[Loss]:
    """What would go: all of a named collection, or the news before a day from one or from each."""
    known = (
        [collections.named(run, name)]
        if name is not None
        else collections.all_collections(run).values()
    )
    begun = removal.unfinished(run)
    if not begun.items() <= {(collection.name, before) for collection in known}:
        raise InputError(f"A removal was interrupted; finish it first with `{command(begun)}`.")
    return [_loss(run, collection, before) for collection in known]


def command(begun: Mapping[str, date | None]) -> str:
    """The command that finishes these removals."""
    (name, before), *others = begun.items()
    where = [] if others else ["--collection", name]
    return shlex.join(
        ["storyline", "remove", *where, *(["--before", f"{before}"] if before else [])]
    )


def _loss(run: Run, collection: Collection, before: date | None) -> Loss:
    name, zone, tracking = collection.name, collection.timezone, collection.tracking
    cut = bounds(before, zone)[0] if before else _END_OF_TIME
    first = period_of(cut, tracking, zone).start if tracking else cut
    return Loss(
        collection,
        cut,
        first,
        removal.old_articles(run, name, cut),
        removal.old_editions(run, name, first),
        *removal.old_chains(run, name, cut),
        {} if before else removal.count_defined(run, name),
    )


def remove(
    graph: Graph, name: str | None, before: date | None, progress: Progress = silent
) -> list[Loss]:
    with open_context(graph, progress) as context:
        losses = plan(graph.read, name, before)
        with graph.transaction() as run:
            for loss in losses:
                _begin(run, loss, before)
        for loss in losses:
            _reassign_moves(graph, loss)
            _release(context, loss)
            _withdraw(context, loss)
        run_pending_stages(context)  # after which no edition lists an article that has left
        _delete_articles(context)
        for loss in losses:
            _forget_ids(graph, loss)
        run_pending_stages(context)
        with graph.transaction() as run:
            removal.prune_alerts(run)
            removal.finish(run)
    return losses


def _begin(run: Run, loss: Loss, before: date | None) -> None:
    name = loss.collection.name
    removal.begin(run, name, before)
    removal.delete_alerts(run, name, loss.cut)
    if not before:
        removal.delete_defined(run, name)


def _reassign_moves(graph: Graph, loss: Loss) -> None:
    """An article that was moved beside one that leaves gets another companion in that chain."""
    name = loss.collection.name
    with graph.transaction() as run:
        for id, article, beside, others in removal.moves_of(run, name):
            if article in loss.articles or beside in loss.articles:
                corrections.remove(run, id)
                replacement = next((other for other in others if other not in loss.articles), None)
                if replacement and article not in loss.articles:
                    corrections.add_move(run, name, Move(article, replacement))


def _release(context: JobContext, loss: Loss) -> None:
    collection, name = loss.collection, loss.collection.name
    batches = list(context.batches(loss.articles, lambda _: 1))
    for ids in context.reporting(f"Removing articles from {name}", batches):
        times = {article.at for article in context.articles(ids).values()}
        with context.graph.transaction() as run:
            collections.next_revision(run, name)
            pending.enqueue(run, name, pending.TRACKER_PERIODS, period_starts(times, collection))
            days.mark(run, name, {day_of(at, collection.timezone) for at in times})
            removal.release(run, name, ids)


def _withdraw(context: JobContext, loss: Loss) -> None:
    released = removal.released(context.read).keys()
    leaving = released - removal.members(context.read, loss.collection.name, released)
    batches = list(context.batches(loss.editions, loss.editions.__getitem__))
    for times in context.reporting(f"Removing editions of {loss.collection.name}", batches):
        with context.graph.transaction() as run:
            relink(context, run, loss.collection, [], times, leaving)


def _delete_articles(context: JobContext) -> None:
    """Delete the articles that no collection has, and take their mentions back from entities."""
    in_no_collection = removal.released(context.read)
    batches = list(context.batches(in_no_collection, lambda _: 3))
    for ids in context.reporting("Deleting articles", batches):
        gone = [id for id in ids if in_no_collection[id]]
        with context.graph.transaction() as run:
            named = mentions.named(run, gone)
            meant = [Resolved(*meaning) for old in named.values() for meaning in old.meanings]
            registry = entity_lookup.load(run, ids=(m.entity for m in meant if m.entity))
            registry.retract(meant)
            removal.delete_articles(run, gone, set(ids).difference(gone))
            store_registry(run, registry)


def _forget_ids(graph: Graph, loss: Loss) -> None:
    name, more = loss.collection.name, True
    while more:
        with graph.transaction() as run:
            collections.next_revision(run, name)  # hotness has still counted the deleted articles
            developments.forget_ids(run, name)
            more = removal.forget_ids(run, name, _IDS_AT_ONCE) == _IDS_AT_ONCE
