"""Links between snapshots, the events they imply, and their connected components."""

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
    index_by_time: defaultdict[object, dict[str, int]] = defaultdict(dict)
    for index, measured in enumerate(snapshots):
        index_by_time[measured.at].update(dict.fromkeys(measured.snapshot.articles, index))
    for later in snapshots:
        previous = index_by_time[timeline.spacing(later.at).previous]
        sources = [previous[article] for article in later.snapshot.articles if article in previous]
        for index in sorted(set(sources)):
            yield link(snapshots[index], later, sources.count(index))


def events(
    snapshots: Iterable[MeasuredSnapshot], links: Sequence[Link], timeline: EditionTimes
) -> dict[str, tuple[Event, ...]]:
    """Each snapshot's life-cycle events. No story is said to begin or die at a gap."""
    outgoing = Counter(link.source for link in links)
    incoming = Counter(link.target for link in links)
    sole_successors = {link.target for link in links if outgoing[link.source] == 1}

    def at(measured: MeasuredSnapshot) -> Iterator[Event]:
        spacing = timeline.spacing(measured.at)
        sources, targets = incoming.get(measured.id, 0), outgoing.get(measured.id, 0)
        if sources == 0 and not spacing.after_gap:
            yield Event.GENESIS
        if sources == 1 and measured.id in sole_successors:
            yield Event.CONTINUANCE
        if sources > 1:
            yield Event.MERGE
        if targets > 1:
            yield Event.SPLIT
        if targets == 0 and spacing.followed:
            yield Event.DEATH

    return {measured.id: tuple(at(measured)) for measured in snapshots}


def components(
    snapshots: Sequence[MeasuredSnapshot], links: Sequence[Link]
) -> list[list[MeasuredSnapshot]]:
    """The groups of snapshots that paths of links join, each in the order given."""
    index = {measured.id: i for i, measured in enumerate(snapshots)}
    ends = [index[link.source] for link in links], [index[link.target] for link in links]
    matrix = coo_array((np.ones(len(links)), ends), shape=(len(index), len(index)))
    count, labels = connected_components(matrix, directed=False)
    groups: list[list[MeasuredSnapshot]] = [[] for _ in range(count)]
    for measured, label in zip(snapshots, labels.tolist(), strict=True):
        groups[label].append(measured)
    return groups
