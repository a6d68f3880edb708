"""Storing `FOLLOWS` and `RESURGES` edges, and reading the evidence for them."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from storyline.graph.batches import for_each, gather
from storyline.graph.chain_documents import STORYLESS
from storyline.graph.connection import Run
from storyline.graph.values import moment, properties
from storyline.model.chain_documents import Overlap
from storyline.model.sagas import Sequel, SequelKind


def sharing_articles(run: Run, collection: str, chains: Iterable[str]) -> set[str]:
    """These chains, and all that share an article with them."""
    match = """
        MATCH (:Chain {id: key})-[:COVERS]->(a) WITH DISTINCT a
        MATCH (a)<-[:COVERS]-(c) WHERE c.collection = $collection
    """
    return set(gather(run, chains, match, "DISTINCT c.id", collection=collection))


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


def unheard_of(run: Run, found: Iterable[Sequel]) -> list[tuple[str, datetime, str, str]]:
    """For each with no edge yet: its later chain's first snapshot, time, headline and id."""
    match = """
        MATCH (c:Chain {id: key[0]}) WHERE NOT key[1] IN [(c)-[:RESURGES]->(life) | life.id]
        CALL (c) { MATCH (s)-[:PART_OF]->(c) RETURN s ORDER BY s.at, s.position LIMIT 1 }
        WITH c, s ORDER BY s.at, s.position
    """
    pairs = ((r.later, r.earlier) for r in found)
    rows = gather(run, pairs, match, "[s.id, s.at.epochSeconds, s.headline, c.id]")
    return [(id, moment(at), headline, chain) for id, at, headline, chain in rows]


def replace(run: Run, chains: Iterable[str], found: Sequence[Sequel]) -> None:
    """Give the chains these edges and no others."""
    for_each(run, chains, "MATCH (:Chain {id: row})-[old:FOLLOWS|RESURGES]->() DELETE old")
    ends = "MATCH (later:Chain {id: row.later}) MATCH (earlier:Chain {id: row.earlier})"
    for_each(
        run,
        (properties(sequel) for sequel in found if sequel.kind is SequelKind.RESURGENCE),
        f"{ends} CREATE (later)-[r:RESURGES]->(earlier) "
        "SET r = row {.score, .terms, .sharedArticles, .gapHours}",
    )
    for_each(
        run,
        (properties(sequel) for sequel in found if sequel.kind is not SequelKind.RESURGENCE),
        f"{ends} CREATE (later)-[r:FOLLOWS]->(earlier) SET r = row {{.kind, .score, .terms}}",
    )
