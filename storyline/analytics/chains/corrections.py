"""Users' corrections: pins and moves change an edition, and merges add links."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from storyline.model import (
    Article,
    Edition,
    Link,
    LinkKind,
    MeasuredSnapshot,
    Merge,
    Move,
    Snapshot,
)


def apply_pins(edition: Edition, pinned: Iterable[str], articles: Mapping[str, Article]) -> Edition:
    """The edition with each pinned article that it lacks listed alone, at the bottom."""
    missing = sorted(set(pinned) - edition.articles)
    added = (
        Snapshot(position, articles[id].title, id, ())
        for position, id in enumerate(missing, len(edition.snapshots))
    )
    return Edition(edition.at, (*edition.snapshots, *added)) if missing else edition


def apply_moves(
    edition: Edition, moves: Sequence[Move], articles: Mapping[str, Article]
) -> Edition:
    """The edition with each moved article taken out, and put wherever its target is listed.

    A moved article appears only where its target does, so it can never join two chains.
    """
    moved = {move.article for move in moves}
    moved_beside: defaultdict[str | None, list[str]] = defaultdict(list)
    for move in moves:
        moved_beside[move.beside].append(move.article)
    if not moves or edition.articles.isdisjoint({*moved, *moved_beside}):
        return edition

    positions: dict[int | None, int] = {}
    snapshots: list[Snapshot] = []
    for old in edition.snapshots:
        more = [article for article in (old.lead, *old.more) if article not in moved]
        more += sorted(id for target in old.articles for id in moved_beside.get(target, ()))
        social = [post for post in old.social if post not in moved]
        if not more and not social:
            continue
        lead = (more or social).pop(0)
        headline = old.headline if lead == old.lead else articles[lead].title
        positions[old.position] = len(snapshots)
        parent = positions.get(old.parent)
        snapshots.append(
            Snapshot(len(snapshots), headline, lead, tuple(more), tuple(social), parent)
        )
    return Edition(edition.at, tuple(snapshots))


def manual_links(
    merges: Iterable[Merge],
    anchors: Mapping[str, MeasuredSnapshot],
    groups: Sequence[Sequence[MeasuredSnapshot]],
) -> list[Link]:
    """One link for each merge of two chains that no articles join.

    It runs to the later chain's anchor from the last snapshot before it in the earlier chain.
    `anchors` has each chain id's anchor snapshot, and `groups` are the chains before any merge.
    """
    pairs = [
        (anchors[m.one], anchors[m.other])
        for m in merges
        if m.one in anchors and m.other in anchors
    ]
    if not pairs:
        return []
    group_of = {measured.id: group for group in groups for measured in group}
    manual = []
    for pair in pairs:
        earlier, later = sorted(pair, key=page_order)
        if group_of[earlier.id] is not group_of[later.id]:
            before = [measured for measured in group_of[earlier.id] if measured.at < later.at]
            source = max(before, key=lambda p: (p.at, p.snapshot.size), default=earlier)
            manual.append(Link(source.id, later.id, kind=LinkKind.MANUAL))
    return list(dict.fromkeys(manual))


def page_order(measured: MeasuredSnapshot) -> tuple[object, ...]:
    return measured.at, measured.snapshot.position
