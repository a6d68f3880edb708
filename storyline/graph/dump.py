"""Copying every node and edge out of a graph, and into an empty one, a page at a time.

Pages are ranges of Neo4j's own node numbers, which need no index and cover any label. The
deprecated `id()` gives them; its successor, `elementId()`, has no order to page by.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from datetime import UTC
from typing import Any

from neo4j.time import Date, DateTime

from storyline.errors import DatabaseError
from storyline.graph.batches import for_each
from storyline.graph.connection import Row, Run
from storyline.graph.sources import all_sources
from storyline.redaction import is_redacted, redact_address

_PAGE = 2_000  # nodes

# Locks, versions and the subscriptions' log belong to a database, and not to the news in it.
_OURS = "NOT (n:Meta OR n:Change)"
_ON_PAGE = f"UNWIND range($first, $first + $size - 1) AS i MATCH (n) WHERE id(n) = i AND {_OURS}"
_FIT = frozenset({str, int, float, bool, dict})  # for JSON


def _with_times_as_text(*shapes: str) -> str:
    """The properties `p`, with their usual times as JSON has them. The driver is slow on times."""
    cases = []
    for keys in map(str.split, shapes):
        are_times = " AND ".join(f"p.{key} IS :: ZONED DATETIME NOT NULL" for key in keys)
        texts = ", ".join(f"{key}: {{datetime: toString(p.{key})}}" for key in keys)
        cases.append(f"WHEN {are_times} THEN p {{.*, {texts}}}")
    return f"CASE {' '.join(cases)} ELSE p END"


_NODE_PROPERTIES = _with_times_as_text(
    "at published", "at began ended", "at", "began ended", "ended"
)
_EDGE_PROPERTIES = _with_times_as_text("listed")


def is_empty(run: Run) -> bool:
    return not run(f"MATCH (n) WHERE {_OURS} RETURN 1 LIMIT 1")


def pages(run: Run) -> range:
    """The first node number of each page."""
    [row] = run("MATCH (n) RETURN coalesce(max(id(n)), -1) AS last")
    return range(0, row["last"] + 1, _PAGE)


def nodes(run: Run, page: int) -> list[Any]:
    """Each node's number, labels and properties, fit for JSON. Sources lose their secrets."""
    found = _collect(run, page, "WITH *, properties(n) AS p", f"[i, labels(n), {_NODE_PROPERTIES}]")
    return [
        (number, labels, _written(_redacted(fields) if "Source" in labels else fields))
        for number, labels, fields in found
    ]


def edges(run: Run, page: int) -> list[Any]:
    """The start, type, end and properties of each edge that leaves a page's nodes."""
    match = "MATCH (n)-[r]->(end) WITH *, properties(r) AS p"
    found = _collect(run, page, match, f"[i, type(r), id(end), {_EDGE_PROPERTIES}]")
    for edge in found:
        _written(edge[3])
    return found


def sources_with_secrets(run: Run) -> list[str]:
    return [s.id for s in all_sources(run) if is_redacted(redact_address(s.url))]


def sources_without_secrets(run: Run) -> list[str]:
    return [source.id for source in all_sources(run) if is_redacted(source.url)]


def create_nodes(run: Run, nodes: list[Any]) -> Iterator[tuple[int, int]]:
    """Store what `nodes` gave, and pair each old number with the new."""
    [row] = run(
        """
        UNWIND $rows AS row CREATE (n:$(row[1])) SET n = row[2]
        RETURN collect([row[0], id(n)]) AS numbers
        """,
        rows=[(number, labels, _read(fields)) for number, labels, fields in nodes],
    )
    return map(tuple, row["numbers"])


def create_edges(run: Run, edges: list[Any], numbers: Mapping[int, int]) -> None:
    for_each(
        run,
        ((numbers[start], type, numbers[end], _read(fields)) for start, type, end, fields in edges),
        """
        MATCH (a) WHERE id(a) = row[0] MATCH (b) WHERE id(b) = row[2]
        CREATE (a)-[r:$(row[1])]->(b) SET r = row[3]
        """,
    )


def delete_edges(run: Run, page: int) -> None:
    run(f"{_ON_PAGE} MATCH (n)-[r]->() DELETE r", first=page, size=_PAGE)


def delete_nodes(run: Run, page: int) -> None:
    run(f"{_ON_PAGE} DETACH DELETE n", first=page, size=_PAGE)


def _collect(run: Run, page: int, match: str, value: str) -> list[Any]:
    [row] = run(f"{_ON_PAGE} {match} RETURN collect({value}) AS found", first=page, size=_PAGE)
    return list(row["found"])


def _redacted(source: Row) -> Row:
    former = list(map(redact_address, source.get("formerUrls", ())))
    return source | {"url": redact_address(source["url"]), "formerUrls": former}


def _written(properties: Row) -> Row:
    """Make properties fit for JSON, in place."""
    for key, value in properties.items():
        if value.__class__ not in _FIT:
            properties[key] = _to_json(value)
    return properties


def _read(properties: Row) -> Row:
    return {key: _from_json(value) for key, value in properties.items()}


def _to_json(value: Any) -> Any:
    """No property is a map, so a map can stand for each type that JSON lacks."""
    match value:
        case list():  # its items are all of one type
            return list(map(_to_json, value)) if value and type(value[0]) not in _FIT else value
        case bytes() | bytearray():
            return {"bytes": b64encode(value).decode()}
        case DateTime() if value.tzinfo:
            return {"datetime": value.iso_format()}
        case Date():
            return {"date": value.iso_format()}
    raise DatabaseError(
        f"The graph holds a {type(value).__name__} that Storyline did not put there, and a backup "
        "cannot carry it; keep other data in another database."
    )


def _from_json(value: Any) -> Any:
    match value:
        case str() | int() | float():
            return value
        case list():
            return list(map(_from_json, value))
        case {"bytes": text}:
            return b64decode(text)
        case {"date": text}:
            return Date.from_iso_format(text)
    # The driver would send its own UTC as a named zone, which to Neo4j is not equal to ours.
    at = DateTime.from_iso_format(value["datetime"])
    return at if at.utc_offset() else at.replace(tzinfo=UTC)
