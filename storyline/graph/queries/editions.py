"""Editions and their snapshots."""

from collections.abc import Sequence
from datetime import datetime

from storyline.graph.batches import keyed
from storyline.graph.connection import Row, Run
from storyline.graph.queries.articles import ARTICLE
from storyline.graph.queries.listing import Listing, Order
from storyline.graph.values import native, sent

SNAPSHOT = f"""s {{
    .*, {sent("s", "at")},
    events: s.events + CASE WHEN 'genesis' IN s.events THEN [
        (s)-[:PART_OF]->(its)-[:RESURGES]->()
        WHERE NOT EXISTS {{ (its)<-[:PART_OF]-(other) WHERE other.at < s.at }} | 'resurgence'
    ] ELSE [] END,
    chainId: head([(s)-[:PART_OF]->(its) | its.id]),
    editionId: head([(s)-[:ON]->(its) | its.id]),
    parentId: head([(s)-[:CHILD_OF]->(its) | its.id])
}}"""


def latest(run: Run, collection: str, at: datetime | None) -> Row | None:
    rows = run(
        f"""
        MATCH (e:Edition)
        WHERE e.collection = $collection AND e.at {"<= $at" if at else "IS NOT NULL"}
        RETURN properties(e) AS row ORDER BY e.collection DESC, e.at DESC LIMIT 1
        """,
        collection=collection,
        at=at,
    )
    return native(rows[0]["row"]) if rows else None


def listing(collection: str, start: datetime | None, end: datetime | None) -> Listing:
    return (
        Listing("MATCH (n:Edition)", Order("n.at", descending=True, is_time=True))
        .where("n.collection = $collection", collection=collection)
        .where("n.at >= $start", start=start)
        .where("n.at < $end", end=end)
    )


def of_article() -> Listing:
    match = "MATCH (:Article {id: key})<-[:CONTAINS]-(n) WITH n, n AS s"
    return Listing(match, Order("n.at", descending=False, is_time=True), SNAPSHOT)


def by_id(run: Run, keys: Sequence[str]) -> dict[str, Row]:
    return keyed(run, "MATCH (e:Edition {id: key}) RETURN key, properties(e) AS row", keys)


def neighbours(run: Run, keys: Sequence[str], later: bool) -> dict[str, Row]:
    return _nearest(
        run,
        keys,
        "MATCH (start:Edition {id: key}) WITH key, start.collection AS name, start.at AS at",
        f"e.at {'>' if later else '<'} at",
        first=later,
    )


def ends(run: Run, keys: Sequence[str], first: bool) -> dict[str, Row]:
    """Each collection's first edition, or its last."""
    return _nearest(run, keys, "WITH key, key AS name", "e.at IS NOT NULL", first)


def _nearest(run: Run, keys: Sequence[str], scope: str, where: str, first: bool) -> dict[str, Row]:
    direction = "ASC" if first else "DESC"
    return keyed(
        run,
        f"""
        {scope}
        CALL (*) {{
            MATCH (e:Edition) WHERE e.collection = name AND {where}
            RETURN e ORDER BY e.collection {direction}, e.at {direction} LIMIT 1
        }}
        RETURN key, properties(e) AS row
        """,
        keys,
    )


def snapshots_by_id(run: Run, keys: Sequence[str]) -> dict[str, Row]:
    return keyed(run, f"MATCH (s:Snapshot {{id: key}}) RETURN key, {SNAPSHOT} AS row", keys)


def snapshots_on(run: Run, keys: Sequence[str]) -> dict[str, list[Row]]:
    return _in_page_order(run, "(s)-[:ON]->(:Edition {id: key})", keys)


def children(run: Run, keys: Sequence[str]) -> dict[str, list[Row]]:
    return _in_page_order(run, "(s)-[:CHILD_OF]->(:Snapshot {id: key})", keys)


def _in_page_order(run: Run, pattern: str, keys: Sequence[str]) -> dict[str, list[Row]]:
    return keyed(
        run,
        f"MATCH {pattern} WITH key, s ORDER BY s.position RETURN key, collect({SNAPSHOT}) AS row",
        keys,
    )


def members(run: Run, keys: Sequence[str]) -> dict[str, list[Row]]:
    """Each snapshot's articles, in order, with their roles."""
    return keyed(
        run,
        f"""
        MATCH (:Snapshot {{id: key}})-[holds:CONTAINS]->(n)
        WITH key, holds, n ORDER BY holds.order
        RETURN key, collect(n {{{ARTICLE}, role: holds.role}}) AS row
        """,
        keys,
    )


def newcomers(run: Run, keys: Sequence[str]) -> dict[str, list[str]]:
    """The ids of each snapshot's articles that no earlier snapshot of its chain lists."""
    return keyed(
        run,
        """
        MATCH (chain)<-[:PART_OF]-(s:Snapshot {id: key})-[:CONTAINS]->(a)
        WHERE NOT EXISTS {
            (a)<-[:CONTAINS]-(earlier)
            WHERE earlier.at < s.at AND chain IN [(earlier)-[:PART_OF]->(c) | c]
        }
        RETURN key, collect(a.id) AS row
        """,
        keys,
    )


def distinct_articles(run: Run, keys: Sequence[str]) -> dict[str, int]:
    """How many articles some snapshots list in all. A key is their ids, joined by spaces."""
    return keyed(
        run,
        """
        UNWIND split(key, ' ') AS id
        MATCH (:Snapshot {id: id})-[:CONTAINS]->(a)
        RETURN key, count(DISTINCT a) AS row
        """,
        keys,
    )
