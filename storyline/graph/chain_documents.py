"""Storing each chain's document, the summary of its text that sagas and themes compare."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

from storyline.graph.batches import deleted, gather
from storyline.graph.connection import Run
from storyline.graph.values import moment, properties
from storyline.model import Kind
from storyline.model.chain_documents import ChainDocument, Wording

# Round-ups and columns are about no one story.
STORYLESS = f"['{Kind.DIGEST}', '{Kind.RECURRING}']"

# What `documents` needs to know of a chain `c`.
CHAIN_PARTS = "[c.id, c.began.epochSeconds, c.ended.epochSeconds, c.digest]"

_WORDING = "[d.terms, d.words, d.weights, d.capitals, d.meaning, d.names, d.language]"
_MOST_CACHED = 1 << 14
# By its chain's digest, since each update reads much the same months of documents again.
_cached: dict[str, Wording] = {}


def documents(run: Run, chains: Sequence[list[Any]]) -> list[ChainDocument]:
    """The documents of these chains, once each has been summarised as it now is."""
    if len(_cached) > _MOST_CACHED:
        _cached.clear()
    wordings = {id: _cached.get(digest) for id, _, _, digest in chains}
    missing = (id for id, wording in wordings.items() if not wording)
    match = "MATCH (c:Chain {id: key})-[:SUMMED_UP_IN]->(d)"
    for id, digest, parts in gather(run, missing, match, f"[key, c.digest, {_WORDING}]"):
        wordings[id] = wording = _wording(*parts)
        if digest:
            _cached[digest] = wording
    return [
        ChainDocument(id, moment(began), moment(ended), found)
        for id, began, ended, _ in chains
        if (found := wordings[id])
    ]


def _wording(
    terms: str,
    words: str,
    weights: bytes,
    capitals: bytes,
    meaning: bytes,
    names: list[str] | None,
    language: str | None,
) -> Wording:
    return Wording(
        tuple(map(sys.intern, terms.split())),
        tuple(map(sys.intern, words.split())),
        bytes(weights),
        bytes(capitals),
        bytes(meaning),
        tuple(names or ()),
        language or "en",
    )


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
    rows = (
        properties(w) | {"chain": chain, "terms": " ".join(w.terms), "words": " ".join(w.words)}
        for chain, w in wordings.items()
    )
    store = """
        MATCH (c:Chain {id: key.chain})
        MERGE (c)-[:SUMMED_UP_IN]->(d:Document)
        SET d = key, d.caption = 'document', d.collection = c.collection, d.ended = c.ended
    """
    for digest in gather(run, rows, store, "c.digest"):
        _cached.pop(digest, None)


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
        f"""
        MATCH (d:Document) WHERE d.collection = $collection AND d.ended IS NOT NULL
          AND NOT ()-[:SUMMED_UP_IN]->(d)
        WITH d ORDER BY d.collection DESC, d.ended DESC LIMIT $orphans
        {deleted("d")}
        """,
        collection=collection,
        orphans=row["orphans"],
    )
