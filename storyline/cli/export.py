"""`export`."""

import shutil
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from storyline.cli.blindspots import CoveredBy
from storyline.cli.options import AnyCollection, Categories, Since, Until
from storyline.cli.session import opened
from storyline.cli.subjects import (
    SUBJECT_HELP,
    AnyMatch,
    FewestPerOutlet,
    MetricOption,
    Outlets,
    Panel,
    SummaryWeight,
    Threshold,
    TitlesOnly,
    TitleWeight,
    VanRatio,
    WindowOption,
    counting_of,
    parts,
)
from storyline.cli.terminal import counted, say
from storyline.table_formats import Table
lazy from storyline import exports
lazy from storyline.graph.connection import Graph


class What(StrEnum):
    ARTICLES = "articles"
    DEVELOPMENTS = "developments"
    CHAINS = "chains"
    SAGAS = "sagas"
    MENTIONS = "mentions"
    ENTITIES = "entities"
    HOTNESS = "hotness"
    COVERAGE = "coverage"
    WORDING = "wording"
    BLINDSPOTS = "blindspots"
    LINEAGE = "lineage"
    SAGA = "saga"
    STORIES = "stories"
    NETWORK = "network"


_ABOUT = {What.LINEAGE: "chain", What.SAGA: "saga", What.NETWORK: "entity"}
_FORMATS = (
    "Tables: .csv, .tsv, .json, .jsonl, or .html for hotness. Graphs: .gexf, .graphml, "
    ".cyjs (Cytoscape.js), .json (graphology), .dot, .csv or .tsv."
)


def _graphs(help: str, *names: str) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="Graphs")


def export(
    context: typer.Context,
    what: What,
    subject: Annotated[
        list[str] | None,
        typer.Argument(
            help=f"A lineage's chain id, a saga's id, or a network's entity. Else: {SUBJECT_HELP}"
        ),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help=_FORMATS)] = None,
    collection: AnyCollection = None,
    metric: MetricOption = None,
    window: WindowOption = None,
    outlets: Outlets = None,
    covered_by: CoveredBy = None,
    since: Since = None,
    until: Until = None,
    condensed: Annotated[
        bool | None, _graphs("Fold a lineage's unchanged runs.", "--condensed")
    ] = None,
    limit: Annotated[int | None, _graphs("The stories or entities: 60.", "--limit", "-n")] = None,
    nodes: Annotated[
        bool | None, _graphs("A table of the nodes, not the edges.", "--nodes")
    ] = None,
    titles_only: TitlesOnly = None,
    panel: Panel = None,
    category: Categories = None,
    any_match: AnyMatch = None,
    title_weight: TitleWeight = None,
    summary_weight: SummaryWeight = None,
    van_ratio: VanRatio = None,
    threshold: Threshold = None,
    fewest_per_outlet: FewestPerOutlet = None,
) -> None:
    """Write a table or a graph, and its manifest. Hotness, coverage and wording need a subject."""
    counting = counting_of(context)
    if subject and what in _ABOUT:
        kind = _ABOUT[what]
        subjects = [(kind, " ".join(subject).removeprefix(f"{kind}:"))]
    elif subject and what is What.BLINDSPOTS:
        subjects = [("missed_by", ",".join(subject))]
    else:
        subjects = parts(subject or ())
    options = {
        "collection": collection,
        "metric": metric,
        "window": window,
        "outlets": outlets,
        "covered_by": covered_by,
        "since": since,
        "until": until,
        "condensed": condensed,
        "limit": limit,
        "nodes": nodes,
    }
    asked = exports.wanted(what.value, [*subjects, *options.items(), *counting.items()])
    with opened() as graph:
        if output is None or output == Path("-"):
            with exports.drafted(graph, asked, ".csv") as draft:
                shutil.copyfileobj(draft, sys.stdout)
        else:
            _report(exports.export(graph, asked, output, _command()), output)


def save(graph: Graph, table: Table, output: Path, collection: str | None) -> None:
    """Write another command's table, with its manifest."""
    write = exports.writer(".csv" if output == Path("-") else output.suffix)
    if output == Path("-"):
        write(table, sys.stdout)
    else:
        _report(exports.save(graph, table, write, output, collection, _command()), output)


def _command() -> list[str]:
    return ["storyline", *sys.argv[1:]]


def _report(counts: dict[str, int], output: Path) -> None:
    written = " and ".join(counted(count, noun.removesuffix("s")) for noun, count in counts.items())
    say(f"Wrote {written} to {output}, and {output.name}.manifest.json.")
