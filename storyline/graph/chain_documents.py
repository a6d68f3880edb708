"""Storing each chain's document, the summary of its text that sagas and themes compare."""

import sys
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from storyline.graph.batches import for_each
from storyline.graph.connection import Run
from storyline.graph.values import moment, properties
from storyline.model import Kind
from storyline.model.chain_documents import ChainDocument, Wording

# Round-ups and columns are about no one story.
STORYLESS = f"['{Kind.DIGEST}', '{Kind.RECURRING}']"

# What `document_from` needs to know of a chain `c` and its document `d`.
DOCUMENT_PARTS = """
    [c.id, c.began.epochSeconds, c.ended.epochSeconds,
     d.terms, d.words, d.weights, d.capitals, d.meaning, d.names, d.language]
"""


def document_from(parts: list[Any]) -> ChainDocument:
    chain, began, ended, terms, words, weights, capitals, meaning, names, language = parts
    wording = Wording(
        _split(terms),
        _split(words),
        bytes(weights),
        bytes(capitals),
        bytes(meaning),
        tuple(names or ()),
        language or "en",
    )
    return ChainDocument(chain, moment(began), moment(ended), wording)


@lru_cache(maxsize=1 << 14)  # each poll reads much the same month of documents again
def _split(text: str) -> tuple[str, ...]:
    return tuple(map(sys.intern, text.split()))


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


def save(run: Run, wordings: Mapping[str, Wording]) -> None:
    """Store wordings by chain. Terms go as one string, which reads back far faster than a list."""
    for_each(
        run,
        (
            properties(w) | {"chain": chain, "terms": " ".join(w.terms), "words": " ".join(w.words)}
            for chain, w in wordings.items()
        ),
        """
        MATCH (c:Chain {id: row.chain})
        MERGE (c)-[:SUMMED_UP_IN]->(d:Document)
        SET d = row, d.caption = 'document', d.collection = c.collection, d.ended = c.ended
        """,
    )


def delete_orphans(run: Run, collection: str) -> None:
    """Delete the documents of chains that have vanished."""
    [row] = run(
        """
        CALL () { MATCH (d:Document) RETURN count(d) AS documents }
        CALL () { MATCH ()-[r:SUMMED_UP_IN]->() RETURN count(r) AS owned }
        RETURN documents - owned AS orphans
        """
    )
    if not row["orphans"]:
        return
    # Neo4j keeps those counts, and chains that vanish are mostly recent, so this stops early.
    run(
        """
        MATCH (d:Document) WHERE d.collection = $collection AND d.ended IS NOT NULL
          AND NOT ()-[:SUMMED_UP_IN]->(d)
        WITH d ORDER BY d.collection DESC, d.ended DESC LIMIT $orphans
        DELETE d
        """,
        collection=collection,
        orphans=row["orphans"],
    )
