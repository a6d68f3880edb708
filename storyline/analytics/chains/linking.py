"""Links between snapshots, the events they imply, and the groups they join."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from storyline.analytics.chains.edition_times import EditionTimes
from storyline.model import Event, Link, MeasuredSnapshot


def link(earlier: MeasuredSnapshot, later: MeasuredSnapshot, shared: int) -> Link:
    """Weigh the overlap of two snapshots that have `shared` articles in common."""
    a, b = earlier.snapshot.size, later.snapshot.size
    return Link(
        earlier.id,
        later.id,
        jaccard=shared / (a + b - shared),
        dice=2 * shared / (a + b),
        inclusion=shared / a,
        exclusion=shared / b,
    )


def links(snapshots: Sequence[MeasuredSnapshot], timeline: EditionTimes) -> Iterator[Link]:
    """Link the snapshots in consecutive editions that share an article."""
    holders: defaultdict[object, dict[str, int]] = defaultdict(dict)
    for index, placed in enumerate(snapshots):
        holders[placed.at].update(dict.fromkeys(placed.snapshot.articles, index))
    for later in snapshots:
        holder = holders[timeline.spacing(later.at).previous]
        sources = [holder[article] for article in later.snapshot.articles if article in holder]
        for index in sorted(set(sources)):
            yield link(snapshots[index], later, sources.count(index))


def events(
    snapshots: Iterable[MeasuredSnapshot], links: Sequence[Link], timeline: EditionTimes
) -> dict[str, tuple[Event, ...]]:
    """Each snapshot's life-cycle events. No story is said to begin or die at a gap."""
    outgoing = Counter(link.source for link in links)
    incoming = Counter(link.target for link in links)
    only_heirs = {link.target for link in links if outgoing[link.source] == 1}

    def at(placed: MeasuredSnapshot) -> Iterator[Event]:
        spacing = timeline.spacing(placed.at)
        sources, targets = incoming.get(placed.id, 0), outgoing.get(placed.id, 0)
        if sources == 0 and not spacing.after_gap:
            yield Event.GENESIS
        if sources == 1 and placed.id in only_heirs:
            yield Event.CONTINUANCE
        if sources > 1:
            yield Event.MERGE
        if targets > 1:
            yield Event.SPLIT
        if targets == 0 and spacing.followed:
            yield Event.DEATH

    return {placed.id: tuple(at(placed)) for placed in snapshots}


def components(
    snapshots: Sequence[MeasuredSnapshot], links: Sequence[Link]
) -> list[list[MeasuredSnapshot]]:
    """The groups of snapshots that paths of links join, each in the order given."""
    index = {placed.id: i for i, placed in enumerate(snapshots)}
    ends = [index[link.source] for link in links], [index[link.target] for link in links]
    matrix = coo_array((np.ones(len(links)), ends), shape=(len(index), len(index)))
    count, labels = connected_components(matrix, directed=False)
    groups: list[list[MeasuredSnapshot]] = [[] for _ in range(count)]
    for placed, label in zip(snapshots, labels.tolist(), strict=True):
        groups[label].append(placed)
    return groups
