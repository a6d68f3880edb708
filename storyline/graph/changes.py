"""The log that subscriptions follow. Each node holds what one commit brought of one kind."""

import json
from collections.abc import Iterable
from typing import Literal

from storyline.graph.connection import Row, Run

Kind = Literal["edition", "event", "chain", "alert"]

KEPT = 50_000  # nodes
_AT_ONCE = 20


def record(run: Run, collection: str, kind: Kind, entries: Iterable[Row]) -> None:
    """The counter stays locked until the commit, so numbers become visible in their order."""
    if entries := list(entries):
        run(
            """
            MERGE (log:Meta {name: 'changes'})
            SET log.caption = 'changes', log.latest = coalesce(log.latest, 0) + 1
            CREATE (:Change {
                number: log.latest, collection: $collection, kind: $kind, caption: $kind,
                entries: $entries
            })
            WITH log MATCH (old:Change) WHERE old.kind = $kind AND old.number <= log.latest - $kept
            DELETE old
            """,
            collection=collection,
            kind=kind,
            entries=json.dumps(entries, ensure_ascii=False),
            kept=KEPT,
        )


def latest(run: Run) -> int:
    rows = run("MATCH (log:Meta {name: 'changes'}) RETURN log.latest AS latest")
    return int(rows[0]["latest"] or 0) if rows else 0


def since(run: Run, first: int, kind: Kind, collection: str | None) -> list[tuple[int, list[Row]]]:
    """The next few nodes from a number on, each as its number and its entries."""
    rows = run(
        """
        MATCH (c:Change) WHERE c.number >= $first AND c.kind = $kind
          AND c.collection = coalesce($collection, c.collection)
        WITH c ORDER BY c.kind, c.number LIMIT $limit
        RETURN c.number AS number, c.collection AS collection, c.entries AS entries
        """,
        first=first,
        kind=kind,
        collection=collection,
        limit=_AT_ONCE,
    )
    return [
        (row["number"], [e | {"collection": row["collection"]} for e in json.loads(row["entries"])])
        for row in rows
    ]
