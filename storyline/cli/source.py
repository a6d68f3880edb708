"""`source`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from storyline.cli.options import AnyCollection, AsJson
from storyline.cli.session import ask_once, opened
from storyline.cli.terminal import counted, print_json, print_table, say
from storyline.redaction import redact_address
lazy from storyline.files import drafting
lazy from storyline.graph.connection import Graph
lazy from storyline.ingest.discovery import Offer, write_opml
lazy from storyline.jobs.collect.sources import add_sources

app = typer.Typer(no_args_is_help=True, help="Add, list and remove the sources to watch.")

TARGETS = "feeds, sites, OPML files, or world, techmeme, memeorandum, mediagazer or wesmirch."
Destination = Annotated[
    str | None,
    typer.Option("--collection", "-c", help='By default "news", or a front page\'s site.'),
]

_LIST = """query ($c: String) { sources(collection: $c) {
    id url name collection everyMinutes health problem failures lastPolled nextPoll newest
} }"""


@app.command()
def add(
    targets: Annotated[list[str], typer.Argument(help=TARGETS[0].upper() + TARGETS[1:])],
    collection: Destination = None,
    every: Annotated[
        float | None, typer.Option(help="Minutes between polls: 15, or 60 for a front page.")
    ] = None,
) -> None:
    """Add sources. A site's address finds its feed."""
    with opened() as graph:
        add_all(graph, targets, collection, every)


def add_all(
    graph: Graph, targets: Iterable[str], collection: str | None, every: float | None
) -> None:
    for target in targets:
        found = add_sources(graph, target, collection, every, trusted=True)
        what = redact_address(found[0].url) if len(found) == 1 else counted(len(found), "source")
        say(f"{what} in {found[0].collection}.")


@app.command("list")
def list_sources(collection: AnyCollection = None, as_json: AsJson = False) -> None:
    """List the sources, with their health."""
    found = ask_once(_LIST, c=collection)
    if as_json:
        print_json(found)
        return
    print_table(
        ("id", "collection", "health", "newest, UTC", "source"),
        (
            (
                s["id"],
                s["collection"],
                s["health"].lower(),
                s["newest"] and s["newest"][:16].replace("T", " "),
                f"{s['name']}: {s['problem'] or s['url']}",
            )
            for s in found
        ),
        wrap="source",
    )


@app.command()
def remove(source: Annotated[str, typer.Argument(help="Its id or address.")]) -> None:
    """Stop watching a source. Its news stays."""
    for removed in ask_once("mutation ($id: ID!) { removeSource(id: $id) { url } }", id=source):
        say(f"Removed {removed['url']}.")


@app.command()
def export(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Else it is printed.")
    ] = None,
    collection: AnyCollection = None,
) -> None:
    """Write the sources as OPML."""
    found = ask_once(_LIST, c=collection)
    opml = write_opml(Offer(s["url"], s["name"], s["collection"]) for s in found)
    if output is None:
        sys.stdout.buffer.write(opml)
        return
    with drafting(output) as draft:
        draft.write_bytes(opml)
    say(f"Wrote {counted(len(found), 'source')} to {output}.")
