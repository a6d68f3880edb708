"""From a request to a table or a graph, and from there to a file."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from hashlib import file_digest
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import networkx as nx

from storyline.api.schema.attention.subjects import collection_named
from storyline.errors import InputError
from storyline.exports import graph_formats, subject_tables
from storyline.exports.entity_network import network_graph
from storyline.exports.lineage import lineage_graph
from storyline.exports.manifest import manifest
from storyline.exports.request import Wanted
from storyline.exports.saga_map import saga_graph
from storyline.exports.story_map import story_graph
from storyline.exports.tables import edge_table, node_table, table
from storyline.files import drafting
from storyline.graph.connection import Graph, Row
from storyline.table_formats import Table, write_csv, write_json, write_json_lines
lazy from storyline.exports.charts import hotness_chart, sweep_chart

type Export = Table | nx.Graph
# Writes an export, and counts its rows, or its nodes and edges.
Writer = Callable[[Export, IO[str]], dict[str, int]]

_MAKERS: dict[str, Callable[[Graph, Wanted], Export]] = {
    "articles": subject_tables.subject_table,
    "developments": subject_tables.subject_table,
    "hotness": subject_tables.hotness_table,
    "coverage": subject_tables.coverage_table,
    "wording": subject_tables.wording_table,
    "blindspots": subject_tables.blind_spot_table,
    "lineage": lineage_graph,
    "saga": saga_graph,
    "stories": story_graph,
    "network": network_graph,
}


def _write_chart(table: Table, file: IO[str]) -> int:
    if not table.chart:
        raise InputError("Only hotness and sweeps can be drawn; write this table as .csv.")
    rows = list(table.rows)
    file.write({"hotness": hotness_chart, "sweep": sweep_chart}[table.chart](rows))
    return len(rows)


_TABLE_WRITERS: dict[str, Callable[[Table, IO[str]], int]] = {
    ".csv": write_csv,
    ".tsv": partial(write_csv, dialect="excel-tab"),
    ".jsonl": write_json_lines,
    ".json": write_json,
    ".html": _write_chart,
}


def make(graph: Graph, asked: Wanted) -> Export:
    """A table's rows are read as they are used, so hold the graph still until then."""
    if asked.whole:
        return table(graph, asked.what, asked.collection, asked.counting.get("categories"))
    made = _MAKERS[asked.what](graph, _settled(graph, asked))
    return node_table(made) if asked.nodes else made


def _settled(graph: Graph, asked: Wanted) -> Wanted:
    """What is made from one collection takes, by default, the one that changed last."""
    if asked.whole or asked.what in ("lineage", "saga", "network"):
        return asked
    return replace(asked, collection=collection_named(graph.read, asked.collection).name)


def tabled(made: Export) -> Table:
    return made if isinstance(made, Table) else edge_table(made)


def writer(extension: str, drawn: bool = False) -> Writer:
    """The writer of a table, or of a graph that is `drawn`, in the format of this extension."""
    extension = extension.lower()
    formats = [*graph_formats.WRITERS, ".csv", ".tsv"] if drawn else list(_TABLE_WRITERS)
    if extension not in formats:
        raise InputError(f"The file's extension sets the format; use {', '.join(formats)}.")
    if drawn and extension in graph_formats.WRITERS:
        return lambda made, file: graph_formats.write(extension, made, file)
    return lambda made, file: {"rows": _TABLE_WRITERS[extension](tabled(made), file)}


def drafted(graph: Graph, asked: Wanted, extension: str) -> IO[str]:
    """An export in a temporary file, so that a slow reader of it holds up no ingest."""
    write = writer(extension, asked.drawn)
    draft = TemporaryFile("w+", encoding="utf-8", newline="")  # noqa: SIM115
    with graph.still(graph.settings.query_seconds):
        write(make(graph, asked), draft)
    draft.seek(0)
    return draft


def export(graph: Graph, asked: Wanted, output: Path, command: Sequence[str] | None) -> Row:
    write = writer(output.suffix, asked.drawn)
    with graph.still():
        made = make(graph, asked)
        return save(graph, made, write, output, _settled(graph, asked).collection, command)


def save(
    graph: Graph,
    made: Export,
    write: Writer,
    output: Path,
    collection: str | None,
    command: Sequence[str] | None,
) -> Row:
    """Write a file with its manifest beside it, and give the writer's counts."""
    query = made.query if isinstance(made, Table) else made.graph["query"]
    about = manifest(graph, collection, command, query)
    # Neither replaces an earlier file until both are written.
    with drafting(output) as draft:
        with draft.open("w", encoding="utf-8", newline="") as file:
            counts = write(made, file)
        with draft.open("rb") as written:
            about |= counts | {"sha256": file_digest(written, "sha256").hexdigest()}
        with drafting(Path(f"{output}.manifest.json")) as beside:
            beside.write_text(json.dumps(about, indent=2, ensure_ascii=False) + "\n", "utf-8")
    return counts
