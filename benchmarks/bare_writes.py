"""A baseline for ingest: write its nodes and edges in bare batches, with no analysis."""

import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from neo4j.time import DateTime

from storyline.graph.connection import Graph
from storyline.graph.values import timed

BATCH = 5_000
_NAMED = ("Collection", "Outlet")  # found by name; all others by id

Batches = list[tuple[str, list[Any]]]


def batches_of(graph: Graph) -> Batches:
    """Statements and rows that would make a copy of the graph."""
    grouped = defaultdict(list)
    nodes = "MATCH (n:!Meta&!Document) RETURN labels(n)[0] AS label, properties(n) AS props"
    for node in graph.read(nodes):
        props, times = _in_seconds(node["props"])
        value = timed("row", *times) if times else "row"
        grouped[f"CREATE (n:{node['label']}) SET n = {value}"].append(props)
    # A document has no key of its own, so it is made with its edge.
    documents = "MATCH (c)-->(n:Document) RETURN c.id AS chain, properties(n) AS props"
    for node in graph.read(documents):
        props, times = _in_seconds(node["props"])
        grouped[
            f"MATCH {_pattern('a', 'Chain', 0)} CREATE (a)-[:SUMMED_UP_IN]->(n:Document) "
            f"WITH n, row[1] AS props SET n = {timed('props', *times)}"
        ].append((node["chain"], props))
    edges = """
        MATCH (a)-[r]->(b:!Document)
        RETURN labels(a)[0] AS source, labels(b)[0] AS target, type(r) AS type,
               coalesce(a.id, a.name) AS a, coalesce(b.id, b.name) AS b, properties(r) AS props
    """
    for edge in graph.read(edges):
        props, times = _in_seconds(edge["props"])
        statement = (
            f"MATCH {_pattern('a', edge['source'], 0)} MATCH {_pattern('b', edge['target'], 1)} "
            f"CREATE (a)-[r:{edge['type']}]->(b)"
        )
        if props:
            value = timed("props", *times) if times else "props"
            statement += f" WITH r, row[2] AS props SET r = {value}"
        grouped[statement].append((edge["a"], edge["b"], props))
    return list(_batched(grouped))


def seconds_to_write(graph: Graph, batches: Batches) -> float:
    start = time.perf_counter()
    for statement, rows in batches:
        with graph.transaction() as run:
            run(f"UNWIND $rows AS row {statement}", rows=rows)
    return time.perf_counter() - start


def _pattern(variable: str, label: str, column: int) -> str:
    return f"({variable}:{label} {{{'name' if label in _NAMED else 'id'}: row[{column}]}})"


def _in_seconds(props: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Times travel as seconds here too, so that the baseline is as low as we can make it."""
    times = {k: int(v.to_native().timestamp()) for k, v in props.items() if isinstance(v, DateTime)}
    return props | times, sorted(times)


def _batched(grouped: dict[str, list[Any]]) -> Iterator[tuple[str, list[Any]]]:
    for statement, rows in grouped.items():
        for start in range(0, len(rows), BATCH):
            yield statement, rows[start : start + BATCH]
