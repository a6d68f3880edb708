"""Storing snapshots and links, and reading back those of whole chains."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from storyline.graph.batches import for_each
from storyline.graph.connection import Row, Run
from storyline.graph.editions import SNAPSHOT_PARTS, edition_id, edition_ids, snapshot_from
from storyline.graph.values import caption, moment
from storyline.model import Event, Link, MeasuredSnapshot, Snapshot, SnapshotState


@dataclass(frozen=True, slots=True)
class Stored:
    """A snapshot as the graph has it, with the ids of the snapshots that it links to."""

    placed: MeasuredSnapshot
    standing: SnapshotState
    targets: list[str]


def of_chains(
    run: Run, collection: str, chains: Iterable[str], times: Iterable[datetime]
) -> list[Stored]:
    """The snapshots of these chains, and those at these times."""
    [row] = run(
        f"""
        CALL () {{
            UNWIND $chains AS id MATCH (s)-[:PART_OF]->(:Chain {{id: id}}) RETURN s
            UNION
            UNWIND $editions AS id MATCH (s)-[:ON]->(:Edition {{id: id}}) RETURN s
        }}
        MATCH (s)-[:ON]->(e)
        RETURN collect([
            s.id, s.at.epochSeconds, {SNAPSHOT_PARTS},
            [e.snapshotCount, s.share, s.subClusters, s.cohesiveness],
            head([(s)-[:PART_OF]->(c) | c.id]), s.salience, s.events,
            [(s)-[:LINKS_TO]->(target) | target.id]
        ]) AS found
        """,
        chains=list(chains),
        editions=edition_ids(collection, times),
    )
    return [
        Stored(
            MeasuredSnapshot(id, moment(at), snapshot_from(*parts), *measures),
            SnapshotState(chain, salience, tuple(map(Event, events))),
            targets,
        )
        for id, at, parts, measures, chain, salience, events, targets in row["found"]
    ]


def create(
    run: Run,
    collection: str,
    editions: Mapping[datetime, Sequence[MeasuredSnapshot]],
    standings: Mapping[str, SnapshotState],
) -> None:
    def parts(placed: MeasuredSnapshot) -> tuple[object, ...]:
        standing = standings[placed.id]
        return standing.chain, _properties(placed, standing), _members(placed.snapshot)

    for_each(
        run,
        ((edition_id(collection, at), list(map(parts, page))) for at, page in editions.items()),
        """
        MATCH (e:Edition {id: row[0]})
        UNWIND row[1] AS snapshot
        MATCH (c:Chain {id: snapshot[0]})
        CREATE (e)<-[:ON]-(s:Snapshot)-[:PART_OF]->(c)
        SET s = snapshot[1], s.at = e.at
        WITH s, snapshot UNWIND snapshot[2] AS member
        MATCH (a:Article {id: member[2]})
        CREATE (s)-[:CONTAINS {order: member[0], role: member[1]}]->(a)
        """,
    )
    for_each(
        run,
        (
            (placed.id, page[placed.snapshot.parent].id)
            for page in editions.values()
            for placed in page
            if placed.snapshot.parent is not None
        ),
        "MATCH (a:Snapshot {id: row[0]}) MATCH (b:Snapshot {id: row[1]}) "
        "CREATE (a)-[:CHILD_OF]->(b)",
    )


def restate(run: Run, standings: Mapping[str, SnapshotState]) -> None:
    """Give stored snapshots their new salience, events and chain."""
    for_each(
        run,
        ((id, s.chain, s.salience, _names(s.events)) for id, s in standings.items()),
        """
        MATCH (s:Snapshot {id: row[0]}) MATCH (c:Chain {id: row[1]})
        SET s.salience = row[2], s.events = row[3]
        WITH s, c OPTIONAL MATCH (s)-[part:PART_OF]->(old)
        WITH s, c, part, old WHERE old IS NULL OR old <> c
        DELETE part
        CREATE (s)-[:PART_OF]->(c)
        """,
    )


def link(run: Run, links: Iterable[Link]) -> None:
    for_each(
        run,
        (
            (x.source, x.target, x.jaccard, x.dice, x.inclusion, x.exclusion, x.kind.value)
            for x in links
        ),
        """
        MATCH (a:Snapshot {id: row[0]}) MATCH (b:Snapshot {id: row[1]})
        CREATE (a)-[:LINKS_TO {jaccard: row[2], dice: row[3], inclusion: row[4],
                               exclusion: row[5], kind: row[6]}]->(b)
        """,
    )


def unlink(run: Run, pairs: Iterable[tuple[str, str]]) -> None:
    for_each(
        run,
        pairs,
        "MATCH (:Snapshot {id: row[0]})-[link:LINKS_TO]->(b) WHERE b.id = row[1] DELETE link",
    )


def _properties(placed: MeasuredSnapshot, standing: SnapshotState) -> Row:
    snapshot = placed.snapshot
    return {
        "id": placed.id,
        "position": snapshot.position,
        "headline": snapshot.headline,
        "leadId": snapshot.lead,
        "caption": caption(snapshot.headline),
        "articleCount": snapshot.size,
        "share": placed.share,
        "subClusters": placed.children,
        "cohesiveness": placed.cohesiveness,
        "salience": standing.salience,
        "events": _names(standing.events),
    }


def _members(snapshot: Snapshot) -> list[tuple[int, str, str]]:
    roles = ["lead"] + ["more"] * len(snapshot.more) + ["social"] * len(snapshot.social)
    ids = snapshot.lead, *snapshot.more, *snapshot.social
    return list(zip(range(snapshot.size), roles, ids, strict=True))


def _names(events: Iterable[Event]) -> list[str]:
    return [event.value for event in events]
