"""Storing `RESURGES` edges, and reading the evidence for them."""

from collections.abc import Iterable
from datetime import datetime

from storyline.graph.batches import for_each, gather
from storyline.graph.chain_documents import STORYLESS
from storyline.graph.connection import Run
from storyline.graph.values import moment
from storyline.model.chain_documents import Overlap, Resurgence


def beginnings(run: Run, collection: str, chains: Iterable[str]) -> set[datetime]:
    """When these chains began, and all that share an article with them.

    Of a chain that has vanished, only the article that anchors its id is still known.
    """
    match = """
        CALL (key) {
            MATCH (:Chain {id: key})-[:COVERS]->(a) RETURN a
            UNION ALL
            MATCH (id:ChainId {id: key}) MATCH (a:Article {id: id.article}) RETURN a
        }
        WITH DISTINCT a MATCH (a)<-[:COVERS]-(c) WHERE c.collection = $collection
    """
    found = gather(run, chains, match, "DISTINCT c.began.epochSeconds", collection=collection)
    return set(map(moment, found))


def overlaps(run: Run, chains: Iterable[str]) -> list[Overlap]:
    """How these chains overlap the dead chains that last held each of their articles."""
    match = f"""
        MATCH (later:Chain {{id: key}})-[again:COVERS]->(a) WHERE NOT a.kind IN {STORYLESS}
        CALL (later, again, a) {{
            MATCH (a)<-[before:COVERS]-(earlier)
            WHERE before.listed < again.listed
              AND earlier.collection = later.collection AND earlier.ended <= later.began
            RETURN earlier ORDER BY before.listed DESC LIMIT 1
        }}
        WITH DISTINCT later, earlier
        CALL (later) {{ MATCH (s)-[:PART_OF]->(later) RETURN min(s.at.epochSeconds) AS back }}
        CALL (earlier) {{ MATCH (s)-[:PART_OF]->(earlier) RETURN max(s.at.epochSeconds) AS gone }}
        WITH * WHERE gone < back
    """
    value = f"""[
        later.id, earlier.id,
        COUNT {{ (later)-[:COVERS]->(a)<-[:COVERS]-(earlier) WHERE NOT a.kind IN {STORYLESS} }},
        later.articleCount, earlier.articleCount, (back - gone) / 3600.0
    ]"""
    return [Overlap(*parts) for parts in gather(run, chains, match, value)]


def unheard_of(run: Run, found: Iterable[Resurgence]) -> list[tuple[str, datetime, str, str]]:
    """For each with no edge yet: its later chain's first snapshot, time, headline and id."""
    match = """
        MATCH (c:Chain {id: key[0]}) WHERE NOT key[1] IN [(c)-[:RESURGES]->(life) | life.id]
        CALL (c) { MATCH (s)-[:PART_OF]->(c) RETURN s ORDER BY s.at, s.position LIMIT 1 }
        WITH c, s ORDER BY s.at, s.position
    """
    pairs = ((r.later, r.earlier) for r in found)
    rows = gather(run, pairs, match, "[s.id, s.at.epochSeconds, s.headline, c.id]")
    return [(id, moment(at), headline, chain) for id, at, headline, chain in rows]


def replace(run: Run, judged: Iterable[str], found: Iterable[Resurgence]) -> None:
    """Give the `judged` chains these edges and no others."""
    for_each(run, judged, "MATCH (:Chain {id: row})-[old:RESURGES]->() DELETE old")
    for_each(
        run,
        ((r.later, r.earlier, r.score, r.terms, r.shared_articles, r.gap_hours) for r in found),
        """
        MATCH (later:Chain {id: row[0]}) MATCH (earlier:Chain {id: row[1]})
        CREATE (later)-[:RESURGES {
            score: row[2], terms: row[3], sharedArticles: row[4], gapHours: row[5]
        }]->(earlier)
        """,
    )
