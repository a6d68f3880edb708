"""Put editions in the graph, and recompute only the chains that they touch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from datetime import datetime

from storyline.analytics.chains.assembly import assemble_chains
from storyline.analytics.chains.chain_ids import without_articles
from storyline.analytics.chains.corrections import apply_moves, apply_pins
from storyline.analytics.chains.edition_times import EditionTimes
from storyline.analytics.chains.snapshot_measures import place
from storyline.analytics.periods import period_of
from storyline.analytics.sagas.horizon import utc_midnight
from storyline.graph import (
    chain_ids,
    chains,
    collections,
    corrections,
    editions,
    pending,
    snapshots,
)
from storyline.graph.connection import Run
from storyline.graph.queries.hits import chains_of
from storyline.jobs.pipeline.change_log import announce_chains, announce_editions
from storyline.jobs.pipeline.context import JobContext
from storyline.model import AssembledChains, ChainId, Collection, Edition, Merge


def relink(
    context: JobContext,
    run: Run,
    collection: Collection,
    issued: Sequence[Edition],
    withdrawn: Sequence[datetime] = (),
    leaving: Set[str] = frozenset(),
) -> None:
    """Add or replace some editions and remove others.

    `leaving` are articles that are being removed, which no id should follow.
    """
    name = collection.name
    revision = collections.next_revision(run, name)
    before = EditionTimes(editions.times(run, name), collection.tracking)
    timeline = before.edited((edition.at for edition in issued), withdrawn)
    edits = {edition.at for edition in issued}.union(withdrawn)
    disturbed = timeline.disturbed(before, edits)

    moves = corrections.moves(run, name)
    moved = {move.article for move in moves}
    pins = _pins(run, collection)
    listed = moved.union(*(e.articles | pins[e.at] for e in issued))
    articles = context.articles(listed)
    corrected = [
        apply_moves(apply_pins(edition, pins[edition.at], articles), moves, articles)
        for edition in issued
    ]
    placed = {edition.at: place(name, edition, articles) for edition in corrected}

    merges = corrections.merges(run, name)
    old_times = [at for at in disturbed | edits if at in before]
    anchored = chain_ids.anchored_at(run, name, edits)
    touched = chains.at_times(run, name, old_times)
    touched |= {i.chain for i in (*anchored, *_merged(run, merges, listed)) if i.chain}
    while True:
        stored = snapshots.of_chains(run, name, touched, old_times)
        kept = [old for old in stored if old.placed.at not in edits]
        wanted = listed.union(*(old.placed.snapshot.articles for old in stored))
        articles = context.articles(wanted)
        # An id that names some other chain stays there.
        nearby = chain_ids.anchored_on(run, name, articles)
        ids = {*anchored, *(i for i in nearby if i.chain in touched or not i.chain)}
        everything = [old.placed for old in kept] + [p for new in placed.values() for p in new]
        assembled = assemble_chains(
            collection,
            everything,
            timeline,
            articles,
            without_articles(ids, moved, leaving),
            merges,
            revision,
            {old.placed.id: old.standing.chain for old in kept},
        )
        # An id that is left with no chain may have articles in one that was not loaded.
        awaited = {article for i in assembled.ids if not i.chain for article in i.articles}
        further = {chain for _, chain in chains_of(run, name, awaited)} - touched
        if not further:
            break
        touched |= further

    announce_editions(run, name, issued, editions.digests(run, name, old_times))
    editions.delete(run, name, (at for at in edits if at in before))
    editions.create(run, name, zip(issued, corrected, strict=True))
    editions.set_spacing(run, name, {at: timeline.spacing(at) for at in disturbed})
    changed = chains.replace(run, name, touched, assembled.chains, revision)
    chain_ids.save(run, name, (i for i in assembled.ids if i not in ids))
    snapshots.create(run, name, placed, assembled.standings)
    _write_differences(run, kept, assembled)
    announce_chains(run, name, stored, everything, assembled, changed)
    pending.enqueue(run, name, pending.SAGA_DAYS, set(map(utc_midnight, edits)))


def _pins(run: Run, collection: Collection) -> defaultdict[datetime, set[str]]:
    """By edition, the articles that corrections rest on, which the tracker may not leave out."""
    pins = defaultdict(set)
    if tracking := collection.tracking:
        for article, at in corrections.pins(run, collection.name):
            pins[period_of(at, tracking, collection.timezone).start].add(article)
    return pins


def _merged(run: Run, merges: Sequence[Merge], listed: set[str]) -> Iterator[ChainId]:
    """The ids on both sides of each merge that has any of the listed articles."""
    if merges:
        wanted = {id for merge in merges for id in (merge.one, merge.other)}
        ids = {chain_id.id: chain_id for chain_id in chain_ids.named(run, wanted)}
        for merge in merges:
            sides = ids[merge.one], ids[merge.other]
            if any(not listed.isdisjoint(side.articles) for side in sides):
                yield from sides


def _write_differences(
    run: Run, kept: Sequence[snapshots.Stored], assembled: AssembledChains
) -> None:
    """Bring the snapshots that stayed, and all links, into line with the assembled chains."""
    old_standings = {old.placed.id: old.standing for old in kept}
    snapshots.restate(
        run,
        {id: new for id, old in old_standings.items() if (new := assembled.standings[id]) != old},
    )
    # The links of a replaced snapshot went with it.
    had = {(old.placed.id, to) for old in kept for to in old.targets if to in old_standings}
    wanted = {(link.source, link.target): link for link in assembled.links}
    snapshots.unlink(run, had - wanted.keys())
    snapshots.link(run, (link for pair, link in wanted.items() if pair not in had))
