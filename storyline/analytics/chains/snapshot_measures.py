"""Measure each snapshot within its edition: share of articles, children and cohesiveness."""

from collections import Counter
from collections.abc import Mapping

from storyline.analytics.salience.cohesiveness import cohesiveness
from storyline.model import Article, Edition, MeasuredSnapshot, fingerprint


def place(
    collection: str, edition: Edition, articles: Mapping[str, Article]
) -> list[MeasuredSnapshot]:
    """Give each snapshot its id and measure it against the rest of its edition."""
    listed = sum(snapshot.size for snapshot in edition.snapshots)
    children = Counter(snapshot.parent for snapshot in edition.snapshots)
    time = edition.at.isoformat()
    return [
        MeasuredSnapshot(
            id=fingerprint(collection, time, snapshot.lead),
            at=edition.at,
            snapshot=snapshot,
            edition_size=len(edition.snapshots),
            share=snapshot.size / listed,
            children=children.get(snapshot.position, 0),
            cohesiveness=cohesive,
        )
        for snapshot, cohesive in zip(
            edition.snapshots, cohesiveness(edition, articles), strict=True
        )
    ]
