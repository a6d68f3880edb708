"""Snapshots with the links between them: a chain's, or those that a traversal reaches."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from storyline.graph.batches import gather, keyed
from storyline.graph.connection import Row, Run
from storyline.graph.queries.editions import SNAPSHOT
from storyline.model.developments import Candidate

_LINK = "link {.*, source: startNode(link).id, target: endNode(link).id}"
# A user's merge has no weight, and always counts.
_STRONG = "(link[$weight] >= $least OR link.kind = 'manual')"
_ALL_STRONG = f"all(link IN relationships(p) WHERE {_STRONG})"


@dataclass(frozen=True)
class LineageFilter:
    """Keeps the snapshots of a period, and the links that have at least some weight."""

    start: datetime | None
    end: datetime | None
    weight: str
    least: float


def of_chains(run: Run, keys: Sequence[str], kept: LineageFilter) -> dict[str, Row]:
    return _lineages(run, keys, "MATCH (:Chain {id: key})<-[:PART_OF]-(s)", kept)


def headline_candidates(run: Run, keys: Sequence[str]) -> dict[str, list[Candidate]]:
    """The reports that each of the tracker's snapshots lists from its edition's period."""
    match = """
        MATCH (s:Snapshot {id: key})-[:ON]->()-[:IN]->(home) WHERE home.tracked
        MATCH (s)-[:CONTAINS]->(a) WHERE a.at >= s.at AND a.kind IN ['report', 'live']
        OPTIONAL MATCH (a)-[r:REPORTS]->(d) WHERE d.collection = home.name
        WITH * WHERE coalesce(r.role, a.kind) = 'report'
        WITH key, collect([
            coalesce(d.id, a.id), a.outlet, a.at.epochSeconds, coalesce(r.headlineScore, 0), a.title
        ]) AS rows
    """
    found = gather(run, keys, match, "[key, rows]")
    return {key: [Candidate(*row) for row in rows] for key, rows in found}


def relatives(
    run: Run, keys: Sequence[str], later: bool, steps: int | None, kept: LineageFilter
) -> dict[str, Row]:
    """Each snapshot with its ancestors, or its descendants."""
    hops = f"-[:LINKS_TO*0..{'' if steps is None else int(steps)}]-"
    # With DISTINCT each node is visited once. Without it, every path would be walked.
    match = f"""
        MATCH (origin:Snapshot {{id: key}})
        MATCH p = (origin){hops + ">" if later else "<" + hops}(s) WHERE {_ALL_STRONG}
        WITH DISTINCT s
    """
    return _lineages(run, keys, match, kept)


def path(run: Run, keys: Sequence[str], other: str, kept: LineageFilter) -> dict[str, Row]:
    """A shortest path from each snapshot to another, along links or against them."""
    match = f"""
        MATCH (a:Snapshot {{id: key}}) MATCH (b:Snapshot {{id: $other}})
        MATCH p = shortestPath((a)-[:LINKS_TO*0..]-(b)) WHERE {_ALL_STRONG}
        UNWIND nodes(p) AS s
    """
    return _lineages(run, keys, match, kept, other=other)


def _lineages(
    run: Run, keys: Sequence[str], match: str, kept: LineageFilter, **more: str
) -> dict[str, Row]:
    """The snapshots `s` in time order, and their links, which may lead to snapshots left out."""
    return keyed(
        run,
        f"""
        CALL (key) {{
            {match}
            WITH s WHERE coalesce($start <= s.at, true) AND coalesce(s.at < $end, true)
            WITH s ORDER BY s.at, s.position
            RETURN collect({SNAPSHOT}) AS snapshots,
                   collect([(s)-[link:LINKS_TO]->() WHERE {_STRONG} | {_LINK}]) AS links
        }}
        RETURN key, {{snapshots: snapshots, links: links}} AS row
        """,
        keys,
        **vars(kept),
        **more,
    )


def links_at(run: Run, keys: Sequence[str], outgoing: bool) -> dict[str, list[Row]]:
    """The links that leave or reach each snapshot, with the snapshots at their `other` ends."""
    return keyed(
        run,
        f"""
        MATCH (:Snapshot {{id: key}}){"-[link:LINKS_TO]->" if outgoing else "<-[link:LINKS_TO]-"}(s)
        WITH key, link, s ORDER BY s.position
        RETURN key, collect(link {{.*, other: {SNAPSHOT}}}) AS row
        """,
        keys,
    )
