"""Put editions in the graph, and recompute only the chains that they touch."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from storyline.analytics.corrections import apply_moves
from storyline.analytics.placing import place
from storyline.analytics.timeline import Timeline
from storyline.analytics.weaving import weave
from storyline.graph import chain_ids, chains, collections, corrections, editions, snapshots
from storyline.graph.connection import Run
from storyline.jobs.announcing import announce_chains, announce_editions
from storyline.jobs.workshop import Workshop
from storyline.model import ChainId, Collection, Edition, Merge, Weave


def relink(
    workshop: Workshop,
    collection: Collection,
    issued: Sequence[Edition],
    withdrawn: Sequence[datetime] = (),
) -> None:
    """Add or replace some editions and remove others, in one transaction."""
    name = collection.name
    with workshop.graph.transaction() as run:
        revision = collections.next_revision(run, name)
        before = Timeline(editions.times(run, name), collection.tracking)
        timeline = before.edited((edition.at for edition in issued), withdrawn)
        edits = {edition.at for edition in issued}.union(withdrawn)
        disturbed = timeline.disturbed(before, edits)

        moves = corrections.moves(run, name)
        listed = {move.article for move in moves}.union(*(e.articles for e in issued))
        articles = workshop.articles(listed)
        corrected = [apply_moves(edition, moves, articles) for edition in issued]
        placed = {edition.at: place(name, edition, articles) for edition in corrected}

        merges = corrections.merges(run, name)
        old_times = [at for at in disturbed | edits if at in before]
        anchored = chain_ids.anchored_at(run, name, edits)
        touched = chains.at_times(run, name, old_times)
        touched |= {i.chain for i in (*anchored, *_merged(run, merges, listed)) if i.chain}
        stored = snapshots.of_chains(run, name, touched, old_times)
        kept = [old for old in stored if old.placed.at not in edits]

        articles = workshop.articles(listed.union(*(s.placed.snapshot.articles for s in stored)))
        # An id that names some other chain is nearer to that one, and stays there.
        ids = {
            *anchored,
            *(
                i
                for i in chain_ids.anchored_on(run, name, articles)
                if i.chain in touched or not i.chain
            ),
        }
        everything = [old.placed for old in kept] + [p for new in placed.values() for p in new]
        woven = weave(collection, everything, timeline, articles, list(ids), merges, revision)

        announce_editions(run, name, issued, editions.digests(run, name, old_times))
        editions.delete(run, name, (at for at in edits if at in before))
        editions.create(run, name, zip(issued, corrected, strict=True))
        editions.set_spacing(run, name, {at: timeline.spacing(at) for at in disturbed})
        changed = chains.replace(run, name, touched, woven.chains, revision)
        chain_ids.save(run, name, (i for i in woven.ids if i not in ids))
        snapshots.create(run, name, placed, woven.standings)
        _write_differences(run, kept, woven)
        announce_chains(run, name, stored, everything, woven, changed)


def _merged(run: Run, merges: Sequence[Merge], listed: set[str]) -> Iterator[ChainId]:
    """The ids on both sides of each merge that has an anchor among the listed articles."""
    if merges:
        wanted = {id for merge in merges for id in (merge.one, merge.other)}
        ids = {chain_id.id: chain_id for chain_id in chain_ids.named(run, wanted)}
        for merge in merges:
            sides = ids[merge.one], ids[merge.other]
            if any(side.article in listed for side in sides):
                yield from sides


def _write_differences(run: Run, kept: Sequence[snapshots.Stored], woven: Weave) -> None:
    """Bring the snapshots that stayed, and all links, into line with the weave."""
    old_standings = {old.placed.id: old.standing for old in kept}
    snapshots.restate(
        run,
        {id: new for id, old in old_standings.items() if (new := woven.standings[id]) != old},
    )
    # The links of a replaced snapshot went with it.
    had = {(old.placed.id, to) for old in kept for to in old.targets if to in old_standings}
    wanted = {(link.source, link.target): link for link in woven.links}
    snapshots.unlink(run, had - wanted.keys())
    snapshots.link(run, (link for pair, link in wanted.items() if pair not in had))
