"""Statements that run once for many rows. With no rows they are not sent, nor planned."""

from collections.abc import Iterable
from typing import Any

from storyline.graph.connection import Run
from storyline.graph.values import native


def deleted(node: str) -> str:
    """Cypher that deletes a node with its edges.

    Neo4j's indexes go on yielding a deleted node for the values that it got in the same
    transaction, unless those are removed first.
    """
    return f"SET {node} = {{}} DETACH DELETE {node}"


def for_each(run: Run, rows: Iterable[Any], statement: str, **parameters: Any) -> None:
    """Run a statement for each `row`."""
    if rows := list(rows):
        run(f"UNWIND $rows AS row {statement}", rows=rows, **parameters)


def gather(run: Run, keys: Iterable[Any], match: str, value: str, **parameters: Any) -> list[Any]:
    """The `value` of everything that `match` finds for each `key`.

    They come back as one list, because the driver is far slower on as many records.
    """
    if not (keys := list(keys)):
        return []
    query = f"UNWIND $keys AS key {match} RETURN collect({value}) AS found"
    found: list[Any] = run(query, keys=keys, **parameters)[0]["found"]
    return found


def keyed(run: Run, query: str, keys: Iterable[str], **parameters: Any) -> dict[str, Any]:
    """Run a statement that returns `key` and `row` for each `key`, and give rows by key."""
    rows = run(f"UNWIND $keys AS key {query}", keys=list(keys), **parameters)
    return {row["key"]: native(row["row"]) for row in rows}
