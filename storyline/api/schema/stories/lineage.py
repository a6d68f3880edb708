"""Snapshots and links as a graph in GraphQL, whole or condensed."""

from datetime import datetime
from itertools import chain
from math import fsum
from typing import Annotated

import strawberry

from storyline import model
from storyline.analytics.chains.condensed_lineage import runs
from storyline.analytics.developments.segments import segment_headline
from storyline.api.execution.context import Info
from storyline.api.schema.fields import about, argument, build, each, resolver
from storyline.api.schema.stories.links import (
    Link,
    LinkWeight,
    MinWeight,
    Overlap,
    Weight,
    lineage_filter,
    link_from,
)
from storyline.api.schema.stories.snapshots import Snapshot, load_snapshot
from storyline.errors import NotFoundError
from storyline.graph.connection import Row
from storyline.graph.queries import editions, lineage

SnapshotId = Annotated[strawberry.ID, argument("A snapshot's id.")]


@strawberry.type(description="A run of snapshots along which a story neither splits nor merges.")
class Segment:
    id: strawberry.ID = about("From its first snapshot, so it stays as the run grows.")
    began: datetime = about("Its first snapshot's time.")
    ended: datetime = about("Its last snapshot's time.")
    snapshot_count: int = about("Its snapshots.")
    article_count: int = about("The most articles in any one of them; see `totalArticleCount`.")
    position: int = about("The best position of any of them.")
    salience: float = about("The sum of their salience.")
    events: list[model.Event] = about("What happens at its ends. CONTINUANCE is left out.")
    snapshots: list[Snapshot] = about("Its snapshots, in order.")

    @resolver("The distinct articles of all its snapshots. A split hands articles on to a branch.")
    async def total_article_count(self, info: Info) -> int:
        ids = " ".join(snapshot.id for snapshot in self.snapshots)
        return await info.context.load(editions.distinct_articles, ids) or 0

    @resolver("Its main development, from its days; on an aggregator's pages, that at its peak.")
    async def headline(self, info: Info) -> str:
        ids = (snapshot.id for snapshot in self.snapshots)
        found = await info.context.load_all(lineage.headline_candidates, ids)
        peak = max(self.snapshots, key=lambda snapshot: snapshot.salience)
        return segment_headline(chain.from_iterable(found)) or peak.headline


def _segment(snapshots: list[Snapshot]) -> Segment:
    return Segment(
        id=strawberry.ID(model.fingerprint("segment", snapshots[0].id)),
        began=snapshots[0].at,
        ended=snapshots[-1].at,
        snapshot_count=len(snapshots),
        article_count=max(s.article_count for s in snapshots),
        position=min(s.position for s in snapshots),
        salience=fsum(s.salience for s in snapshots),
        events=list(
            dict.fromkeys(e for s in snapshots for e in s.events if e != model.Event.CONTINUANCE)
        ),
        snapshots=snapshots,
    )


@strawberry.type(description="The link from one segment's last snapshot to another's first.")
class SegmentLink(Overlap):
    id: strawberry.ID = about("From its two snapshots.")
    source: Segment = about("The earlier.")
    target: Segment = about("The later.")


@strawberry.type(description="A lineage with each unchanged run folded into one segment.")
class CondensedLineage:
    segments: list[Segment] = about("In the order of their first snapshots.")
    links: list[SegmentLink] = about("Both ends of each are among the segments.")


@strawberry.type(description="Some or all of a chain, as a graph.")
class Lineage:
    snapshots: list[Snapshot] = about("By time, then position.")
    links: list[Link] = about("Both ends of each are among the snapshots. By source, then target.")

    @resolver("The same graph with its unchanged runs folded.")
    def condensed(
        self,
        by_headline: Annotated[bool, argument("A new headline begins a new segment too.")] = False,
    ) -> CondensedLineage:
        known: dict[str, Snapshot] = {snapshot.id: snapshot for snapshot in self.snapshots}
        states = {id: by_headline and snapshot.headline for id, snapshot in known.items()}
        # A manual merge must end a segment. Listing its link twice makes it look like a split.
        pairs = [(x.source.id, x.target.id) for x in self.links]
        pairs += [(x.source.id, x.target.id) for x in self.links if x.kind == model.LinkKind.MANUAL]
        segments = [_segment([known[id] for id in run]) for run in runs(states, pairs)]
        starts = {segment.snapshots[0].id: segment for segment in segments}
        ends = {segment.snapshots[-1].id: segment for segment in segments}
        links = [
            build(
                SegmentLink,
                vars(x)
                | {
                    "id": model.fingerprint("segment", x.id),
                    "source": ends[x.source.id],
                    "target": starts[x.target.id],
                },
            )
            for x in self.links
            if x.target.id in starts
        ]
        return CondensedLineage(segments=segments, links=links)


def lineage_from(row: Row) -> Lineage:
    snapshots = each(Snapshot, row["snapshots"])
    index = {snapshot.id: i for i, snapshot in enumerate(snapshots)}
    ends = {
        (index[link["source"]], index[link["target"]]): link
        for outgoing in row["links"]
        for link in outgoing
        if link["target"] in index
    }
    links = [link_from(ends[a, b], snapshots[a], snapshots[b]) for a, b in sorted(ends)]
    return Lineage(snapshots=snapshots, links=links)


@strawberry.type
class LineageQuery:
    @resolver("A snapshot, from which to ask for ancestors and descendants.")
    async def snapshot(self, info: Info, id: SnapshotId) -> Snapshot | None:
        return await load_snapshot(info, id)

    @resolver("A shortest path between two snapshots, along links or against them; null if none.")
    async def path(
        self,
        info: Info,
        one: SnapshotId,
        other: SnapshotId,
        min_weight: MinWeight = None,
        weight: Weight = LinkWeight.JACCARD,
    ) -> Lineage | None:
        for id in (one, other):
            if not await load_snapshot(info, id):
                raise NotFoundError(f'There is no snapshot "{id}".')
        row = await info.context.load(
            lineage.path, one, other, lineage_filter(None, min_weight, weight)
        )
        return lineage_from(row) if row and row["snapshots"] else None
