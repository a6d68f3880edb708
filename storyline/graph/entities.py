"""Storing entities, and finding them by name."""

from collections.abc import Iterable, Mapping

from storyline.graph.batches import deleted, for_each, gather
from storyline.graph.connection import Row, Run

_CLAUSES = 1000  # Lucene takes 1,024 in a query


def token(key: str) -> str:
    """A name's key as one term of the index."""
    return "_".join(key.replace("\\", " ").replace('"', " ").split())[:200]


def states_by_key(run: Run, keys: Iterable[str]) -> list[str]:
    """The stored state of every entity that is filed under one of these keys."""
    terms = sorted({f'"{token(key)}"' for key in keys if token(key)})
    queries = (
        f"keys:({' '.join(terms[i : i + _CLAUSES])})" for i in range(0, len(terms), _CLAUSES)
    )
    match = "CALL db.index.fulltext.queryNodes('entityNames', key) YIELD node WITH DISTINCT node"
    return gather(run, queries, match, "node.state")


def states_by_id(run: Run, ids: Iterable[str]) -> list[str]:
    return gather(run, ids, "MATCH (e:Entity {id: key})", "e.state")


def save(run: Run, rows: Iterable[Row]) -> None:
    for_each(
        run,
        rows,
        """
        MERGE (e:Entity {id: row.id})
        ON CREATE SET e += {hotness: 0.0, salience: 0.0, chainCount: 0, articleCount: 0}
        SET e += row
        """,
    )


def retire(run: Run, successors: Mapping[str, str | None]) -> None:
    """Delete entities, and keep each id with its last name and the entity it was merged into."""
    for_each(
        run,
        successors.items(),
        f"""
        MATCH (e:Entity {{id: row[0]}})
        MERGE (old:EntityId {{id: e.id}})
        SET old.name = e.name, old.caption = e.caption, old.mergedInto = row[1]
        {deleted("e")}
        WITH row WHERE row[1] IS NOT NULL
        MATCH (older:EntityId {{mergedInto: row[0]}}) SET older.mergedInto = row[1]
        """,
    )


def retired(run: Run, id: str) -> tuple[str, str | None] | None:
    """The last name of a deleted entity, and the id of the one that it was merged into."""
    rows = run(
        "MATCH (old:EntityId {id: $id}) RETURN old.name AS name, old.mergedInto AS successor", id=id
    )
    return (rows[0]["name"], rows[0]["successor"]) if rows else None


def unlinked(run: Run, top: int) -> list[Row]:
    """Of the most mentioned entities, those not yet looked up in Wikidata under their names."""
    return run(
        """
        MATCH (e:Entity) WHERE NOT e.hidden
        WITH e ORDER BY e.articleCount DESC, e.id LIMIT $top
        WITH e WHERE coalesce(e.wikidataAsked, '') <> e.name
        RETURN e.id AS id, e.name AS name, e.type AS type, e.description AS description,
               e.latitude AS latitude, e.longitude AS longitude
        """,
        top=top,
    )


def link(run: Run, found: Mapping[str, tuple[str, str | None]]) -> None:
    """Record, for each entity's id, the name that was looked up and the Wikidata id it gave."""
    for_each(
        run,
        found.items(),
        "MATCH (e:Entity {id: row[0]}) SET e.wikidataAsked = row[1][0], e.wikidata = row[1][1]",
    )
