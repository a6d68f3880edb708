"""Storing editions, and reading them back as they were issued."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from storyline.graph.batches import deleted, for_each, gather
from storyline.graph.connection import Run
from storyline.graph.values import moment, seconds, timed
from storyline.model import Edition, Snapshot, Spacing, fingerprint

# What `snapshot_from` needs to know of a snapshot `s`.
SNAPSHOT_PARTS = """
    [s.position, s.headline, head([(s)-[:CHILD_OF]->(parent) | parent.position]),
     [(s)-[holds:CONTAINS]->(a) | [holds.order, holds.role, a.id]]]
"""


def snapshot_from(position: int, headline: str, parent: int | None, members: list[Any]) -> Snapshot:
    lead, *others = sorted(members)
    more = tuple(id for _, role, id in others if role == "more")
    social = tuple(id for _, role, id in others if role == "social")
    return Snapshot(position, headline, lead[2], more, social, parent)


def edition_id(collection: str, at: datetime) -> str:
    return fingerprint(collection, at.isoformat())


def edition_ids(collection: str, times: Iterable[datetime]) -> list[str]:
    return [edition_id(collection, at) for at in times]


def times(run: Run, collection: str) -> list[datetime]:
    [row] = run(
        """
        MATCH (e:Edition) WHERE e.collection = $collection AND e.at IS NOT NULL
        RETURN collect(e.at.epochSeconds) AS times
        """,
        collection=collection,
    )
    return sorted(map(moment, row["times"]))


def digests(run: Run, collection: str, times: Iterable[datetime]) -> dict[datetime, str]:
    ids = edition_ids(collection, times)
    found = gather(run, ids, "MATCH (e:Edition {id: key})", "[e.at.epochSeconds, e.digest]")
    return {moment(at): digest for at, digest in found}


def load(run: Run, collection: str, times: Iterable[datetime]) -> list[Edition]:
    """The editions at these times, without users' corrections."""
    found = gather(
        run,
        edition_ids(collection, times),
        "MATCH (e:Edition {id: key})",
        f"""[e.at.epochSeconds, e.uncorrected,
            COLLECT {{ MATCH (s)-[:ON]->(e) RETURN {SNAPSHOT_PARTS} ORDER BY s.position }}]""",
    )
    return [
        Edition.from_json(moment(at), uncorrected)
        if uncorrected
        else Edition(moment(at), tuple(snapshot_from(*parts) for parts in snapshots))
        for at, uncorrected, snapshots in found
    ]


def create(run: Run, collection: str, editions: Iterable[tuple[Edition, Edition]]) -> None:
    """Store pairs of an edition as issued and as corrected, with no snapshots yet."""
    rows = (
        {
            "id": edition_id(collection, issued.at),
            "collection": collection,
            "at": seconds(issued.at),
            "caption": f"{collection} {issued.at:%Y-%m-%d %H:%M}",
            "snapshotCount": len(corrected.snapshots),
            "articleCount": sum(snapshot.size for snapshot in corrected.snapshots),
            "digest": issued.digest,
            "uncorrected": None if corrected is issued else issued.to_json(),
        }
        for issued, corrected in editions
    )
    for_each(
        run,
        rows,
        f"""
        MATCH (c:Collection {{name: row.collection}})
        CREATE (e:Edition)-[:IN]->(c) SET e = {timed("row", "at")}
        """,
    )


def delete(run: Run, collection: str, times: Iterable[datetime]) -> None:
    """Delete editions with their snapshots, and so those snapshots' links."""
    for_each(
        run,
        edition_ids(collection, times),
        f"""
        MATCH (e:Edition {{id: row}})
        CALL (e) {{ MATCH (s)-[:ON]->(e) {deleted("s")} }}
        {deleted("e")}
        """,
    )


def set_spacing(run: Run, collection: str, spacings: Mapping[datetime, Spacing]) -> None:
    for_each(
        run,
        ((edition_id(collection, at), s.hours, s.after_gap) for at, s in spacings.items()),
        "MATCH (e:Edition {id: row[0]}) SET e.hours = row[1], e.afterGap = row[2]",
    )


def stale(run: Run, collection: str) -> dict[datetime, int]:
    """The editions that must be linked and measured again, with their numbers of articles."""
    rows = run(
        """
        MATCH (e:Edition {stale: true}) USING INDEX e:Edition(stale)
        WHERE e.collection = $collection
        RETURN e.at.epochSeconds AS at, e.articleCount AS articles ORDER BY at
        """,
        collection=collection,
    )
    return {moment(row["at"]): row["articles"] for row in rows}


def mark_stale(run: Run, reworded: Mapping[str, bool]) -> None:
    """Mark the editions that have articles that changed, in wording or otherwise.

    An article's own time counts only for the tracker.
    """
    for_each(
        run,
        reworded.items(),
        """
        MATCH (:Article {id: row[0]})<-[:CONTAINS]-()-[:ON]->(e)-[:IN]->(c)
        WHERE c.tracked OR row[1]
        SET e.stale = true
        """,
    )


def mark_all_stale(run: Run, collection: str) -> None:
    run(
        "MATCH (e:Edition)-[:IN]->(:Collection {name: $collection}) SET e.stale = true",
        collection=collection,
    )
