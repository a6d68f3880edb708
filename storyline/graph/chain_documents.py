"""Storing each chain's document, the summary of its text that resurgence and themes compare."""

import sys
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any

from storyline.graph.batches import for_each, gather
from storyline.graph.connection import Run
from storyline.graph.values import moment, seconds
from storyline.model import Kind
from storyline.model.chain_documents import ChainDocument, Wording

# Round-ups and columns are about no one story.
STORYLESS = f"['{Kind.DIGEST}', '{Kind.RECURRING}']"

# What `document_from` needs to know of a chain `c` and its document `d`.
DOCUMENT_PARTS = """
    [c.id, c.began.epochSeconds, c.ended.epochSeconds,
     d.terms, d.words, d.weights, d.capitals, d.meaning, d.names]
"""


def document_from(parts: list[Any]) -> ChainDocument:
    chain, began, ended, terms, words, weights, capitals, meaning, names = parts
    wording = Wording(
        _split(terms),
        _split(words),
        bytes(weights),
        bytes(capitals),
        bytes(meaning),
        tuple(names or ()),
    )
    return ChainDocument(chain, moment(began), moment(ended), wording)


@lru_cache(maxsize=1 << 14)  # each poll reads much the same month of documents again
def _split(text: str) -> tuple[str, ...]:
    return tuple(map(sys.intern, text.split()))


def of_chains(run: Run, chains: Iterable[str]) -> list[ChainDocument]:
    match = "MATCH (c:Chain {id: key})-[:SUMMED_UP_IN]->(d)"
    return list(map(document_from, gather(run, chains, match, DOCUMENT_PARTS)))


def articles_of_changed(run: Run, collection: str, revisions: range) -> list[tuple[str, list[str]]]:
    """The chains changed in these revisions, each with the articles that tell it, oldest first."""
    [row] = run(
        f"""
        MATCH (c:Chain) WHERE c.collection = $collection AND c.revision >= $first
        RETURN collect([c.id, COLLECT {{
            MATCH (c)-[covers:COVERS]->(a) WHERE NOT a.kind IN {STORYLESS}
            RETURN a.id ORDER BY covers.listed, a.id
        }}]) AS found
        """,
        collection=collection,
        first=revisions.start,
    )
    return list(map(tuple, row["found"]))


def ends(run: Run, chains: Iterable[str]) -> set[datetime]:
    """When these chains end, and when they ended as their stored documents knew them."""
    match = """
        MATCH (c:Chain {id: key})
        UNWIND [(c)-[:SUMMED_UP_IN]->(d) | d.ended.epochSeconds] + [c.ended.epochSeconds] AS at
    """
    return set(map(moment, gather(run, chains, match, "DISTINCT at")))


def save(run: Run, wordings: Mapping[str, Wording]) -> None:
    """Store wordings by chain. Terms go as one string, which reads back far faster than a list."""
    for_each(
        run,
        (
            (chain, " ".join(w.terms), " ".join(w.words), w.weights, w.capitals, w.meaning, w.names)
            for chain, w in wordings.items()
        ),
        """
        MATCH (c:Chain {id: row[0]})
        MERGE (c)-[:SUMMED_UP_IN]->(d:Document)
        SET d = {caption: 'document', collection: c.collection, chain: c.id, ended: c.ended,
                 terms: row[1], words: row[2], weights: row[3], capitals: row[4], meaning: row[5],
                 names: row[6]}
        """,
    )


def delete_orphans(run: Run, collection: str) -> dict[str, datetime]:
    """Delete the documents of chains that have vanished, and say when each of those had ended."""
    [row] = run(
        """
        CALL () { MATCH (d:Document) RETURN count(d) AS documents }
        CALL () { MATCH ()-[r:SUMMED_UP_IN]->() RETURN count(r) AS owned }
        RETURN documents - owned AS orphans
        """
    )
    if not row["orphans"]:
        return {}
    # Neo4j keeps those counts, and chains that vanish are mostly recent, so this stops early.
    rows = run(
        """
        MATCH (d:Document) WHERE d.collection = $collection AND d.ended IS NOT NULL
          AND NOT ()-[:SUMMED_UP_IN]->(d)
        WITH d, d.chain AS chain, d.ended.epochSeconds AS ended
        ORDER BY d.collection DESC, d.ended DESC LIMIT $orphans
        DELETE d
        RETURN chain, ended
        """,
        collection=collection,
        orphans=row["orphans"],
    )
    return {row["chain"]: moment(row["ended"]) for row in rows}


def between(run: Run, collection: str, start: datetime, end: datetime) -> list[ChainDocument]:
    """The documents of the chains that began or ended in a period."""
    [row] = run(
        f"""
        WITH datetime({{epochSeconds: $start}}) AS start, datetime({{epochSeconds: $end}}) AS stop
        CALL (start, stop) {{
            MATCH (c:Chain) WHERE c.collection = $collection AND start <= c.began < stop RETURN c
            UNION
            MATCH (c:Chain) WHERE c.collection = $collection AND start <= c.ended < stop RETURN c
        }}
        MATCH (c)-[:SUMMED_UP_IN]->(d)
        RETURN collect({DOCUMENT_PARTS}) AS found
        """,
        collection=collection,
        start=seconds(start),
        end=seconds(end),
    )
    return list(map(document_from, row["found"]))
