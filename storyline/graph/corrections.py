"""The record of users' corrections."""

from datetime import datetime

from storyline.graph.chain_ids import ARTICLES
from storyline.graph.connection import Run
from storyline.graph.values import moment, properties
from storyline.model import Merge, Move, fingerprint

# The articles `a` that the correction `x` rests on, each with the time `at` of its listing: the
# anchors of a merge's ids, or the article that a moved one was put beside.
_PINS = """
    CALL (x) {
        MATCH (i:ChainId) WHERE i.id IN [x.one, x.other]
        MATCH (a:Article {id: i.article}) RETURN a, i.at AS at
        UNION ALL
        MATCH (a:Article {id: x.beside}) RETURN a, coalesce(x.listed, a.at) AS at
    }
"""

# Marks the editions that the correction `x` bears on: where its articles are, were or must be.
MARK_STALE = (
    f"""
    CALL (x) {{
        {_PINS}
        CALL (x, at) {{
            MATCH (e:Edition) WHERE e.collection = x.collection AND e.at <= at
            WITH e ORDER BY e.at DESC LIMIT 1
            SET e.stale = true
        }}
    }}
"""
    + """
    CALL (x) {
        UNWIND [x.article, x.beside]
               + COLLECT { MATCH (i:ChainId) WHERE i.id IN [x.one, x.other] RETURN i.article } AS id
        MATCH (:Article {id: id})<-[:CONTAINS]-()-[:ON]->(e) WHERE e.collection = x.collection
        SET e.stale = true
    }
    CALL (x) {
        MATCH (e:Edition)-[:IN]->(:Collection {name: x.collection})
        WHERE e.uncorrected CONTAINS x.article
        SET e.stale = true
    }
"""
)


def merges(run: Run, collection: str) -> list[Merge]:
    rows = run(
        """
        MATCH (x:Correction {collection: $collection, kind: 'merge'})
        RETURN x.one AS one, x.other AS other ORDER BY one, other
        """,
        collection=collection,
    )
    return [Merge(**row) for row in rows]


def moves(run: Run, collection: str) -> list[Move]:
    rows = run(
        """
        MATCH (x:Correction {collection: $collection}) WHERE x.kind IN ['move', 'detach']
        RETURN x.article AS article, x.beside AS beside ORDER BY article
        """,
        collection=collection,
    )
    return [Move(**row) for row in rows]


def pins(run: Run, collection: str) -> list[tuple[str, datetime]]:
    """The articles that corrections rest on, each with a time at which it has to be listed."""
    rows = run(
        f"""
        MATCH (x:Correction {{collection: $collection}}) {_PINS}
        MATCH (a)-[:IN]->(:Collection {{name: $collection}})
        RETURN a.id AS id, at.epochSeconds AS at
        """,
        collection=collection,
    )
    return [(row["id"], moment(row["at"])) for row in rows]


def add_merge(run: Run, collection: str, merge: Merge) -> str:
    id = fingerprint(collection, merge.one, merge.other, size=5)
    run(
        f"""
        MERGE (x:Correction {{id: $id}})
        SET x += $merge, x.kind = 'merge', x.caption = 'merge', x.collection = $collection,
            x.made = datetime()
        WITH x {MARK_STALE}
        """,
        id=id,
        collection=collection,
        merge=properties(merge),
    )
    return id


def add_move(run: Run, collection: str, move: Move) -> str:
    """Record a move. It takes the place of any earlier one of that article."""
    [row] = run(
        f"""
        MERGE (x:Correction {{collection: $collection, article: $move.article}})
        ON CREATE SET x.id = $id
        SET x += $move, x.kind = $kind, x.caption = $kind, x.collection = $collection,
            x.made = datetime()
        SET x.listed = head(COLLECT {{
            MATCH (:Article {{id: x.beside}})<-[covers:COVERS]-(c) WHERE c.collection = $collection
            RETURN covers.listed ORDER BY covers.listed
        }})
        WITH x {MARK_STALE}
        RETURN x.id AS id
        """,
        id=fingerprint(collection, move.article, size=5),
        collection=collection,
        move=properties(move),
        kind="move" if move.beside else "detach",
    )
    return str(row["id"])


def remove(run: Run, id: str) -> bool:
    return bool(run(f"MATCH (x:Correction {{id: $id}}) {MARK_STALE} DELETE x RETURN 1", id=id))


def companion(run: Run, collection: str, chain: str, article: str) -> str | None:
    """The article of a chain, not itself moved there, that is nearest in time to `article`."""
    rows = run(
        f"""
        WITH $chain AS key {ARTICLES}
        MATCH (moved:Article {{id: $article}}) MATCH (c:Collection {{name: $collection}})
        WHERE a <> moved AND (c.tracked OR i.chain IS NOT NULL)
            AND NOT EXISTS {{ (:Correction {{collection: $collection, article: a.id}}) }}
        RETURN a.id AS id ORDER BY abs(a.at.epochSeconds - moved.at.epochSeconds), id LIMIT 1
        """,
        collection=collection,
        chain=chain,
        article=article,
    )
    return rows[0]["id"] if rows else None
