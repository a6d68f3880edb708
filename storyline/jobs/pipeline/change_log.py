"""Tell subscribers what a change to the graph brought that was not there before."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime

from storyline.graph import changes, editions, sequels
from storyline.graph.connection import Row, Run
from storyline.graph.snapshots import Stored
from storyline.model import AssembledChains, Edition, Event, MeasuredSnapshot
from storyline.model.sagas import Sequel


def announce_editions(
    run: Run, collection: str, issued: Iterable[Edition], digests: Mapping[datetime, str]
) -> None:
    """`digests` are those of the editions that these replace."""
    entries = (
        {"editionId": editions.edition_id(collection, e.at), "rewritten": e.at in digests}
        for e in issued
        if e.at not in digests or e.digest != digests[e.at]
    )
    changes.record(run, collection, "edition", entries)


def announce_chains(
    run: Run,
    collection: str,
    before: Sequence[Stored],
    snapshots: Iterable[MeasuredSnapshot],
    assembled: AssembledChains,
    changed: Collection[str],
) -> None:
    """Announce new life-cycle events, and the chains that have those or have `changed` otherwise.

    A rewritten edition can give a snapshot another id, and a merge gives it another chain. Neither
    makes its events new.
    """
    told = {
        (key, old.placed.at, event)
        for old in before
        for event in old.standing.events
        for key in (old.placed.id, old.standing.chain)
    }
    events = [
        _event(event, placed.id, placed.at, placed.snapshot.headline, standing.chain)
        for placed in sorted(snapshots, key=lambda placed: (placed.at, placed.snapshot.position))
        for standing in [assembled.standings[placed.id]]
        for event in standing.events
        if event is not Event.CONTINUANCE
        and told.isdisjoint((key, placed.at, event) for key in (placed.id, standing.chain))
    ]
    changes.record(run, collection, "event", events)

    ids = {*changed, *(event["chainId"] for event in events)}
    names = [[chain.id, *chain.former_ids] for chain in assembled.chains if chain.id in ids]
    vanished = [[i.id] for i in assembled.ids if i.chain is None and i.id in changed]
    changes.record(run, collection, "chain", ({"ids": aliases} for aliases in names + vanished))


def announce_resurgences(run: Run, collection: str, found: Iterable[Sequel]) -> None:
    """Call this before their edges are stored."""
    events = [_event(Event.RESURGENCE, *parts) for parts in sequels.unheard_of(run, found)]
    changes.record(run, collection, "event", events)


def _event(kind: Event, snapshot: str, at: datetime, headline: str, chain: str) -> Row:
    return {
        "kind": kind,
        "at": at.isoformat(),
        "headline": headline,
        "snapshotId": snapshot,
        "chainId": chain,
    }
