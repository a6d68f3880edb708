"""New anchors for the ids of chains that are about to lose their beginnings."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from datetime import datetime

from storyline.analytics import linking
from storyline.analytics.chain_ids import holders
from storyline.analytics.corrections import page_order
from storyline.analytics.timeline import Timeline
from storyline.model import ChainId, Placed


def reanchor(
    ids: Sequence[ChainId],
    snapshots: Iterable[Placed],
    timeline: Timeline,
    staying: Set[str],
    since: datetime,
) -> Iterator[ChainId]:
    """Those of one chain's ids that must move, anchored in what stays from `since` on.

    What stays may fall into pieces, so an id goes to the snapshot that keeps the most articles.
    It keeps to its own side of a user's merge where it can, since the merge is made of two ids.
    """
    ordered = sorted(snapshots, key=page_order)
    sides = linking.components(ordered, list(linking.links(ordered, timeline)))
    side_of = {placed.id: side for side in sides for placed in side}
    holder = holders(ids, ordered)

    def fullest(among: Iterable[Placed]) -> Placed | None:
        sizes = {p: len(p.snapshot.articles & staying) for p in among if p.at >= since}
        return max(filter(sizes.get, sizes), key=sizes.__getitem__, default=None)

    for old in ids:
        if old.at >= since and old.article in staying:
            continue
        own_side = side_of[holder[old.id].id] if old.id in holder else ()
        if heir := fullest(own_side) or fullest(ordered):
            snapshot = heir.snapshot
            article = next(
                a for a in (snapshot.lead, *snapshot.more, *snapshot.social) if a in staying
            )
            # The oldest id is a chain's name, and a later anchor must not cost it that.
            issued = old.issued - 1 if old.id == old.chain else old.issued
            yield replace(old, article=article, at=heir.at, issued=issued)
