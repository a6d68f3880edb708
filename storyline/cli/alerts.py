"""`storyline alerts`: list the alerts that have been raised."""

import sys
from typing import Annotated

import typer

from storyline.cli.options import AnyCollection, AsJson, Limit
from storyline.cli.session import ask_once, opened
from storyline.cli.terminal import print_json, print_table
lazy from storyline.api.schema.attention.alerts import atom_feed


def alerts(
    collection: AnyCollection = None,
    limit: Limit = 20,
    atom: Annotated[bool, typer.Option("--atom", help="Print the Atom feed of them all.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the latest alerts."""
    if atom:
        with opened() as graph:
            sys.stdout.buffer.write(atom_feed(graph.read))
        return
    found = ask_once(
        """query ($c: String, $n: Int) { alerts(collection: $c, first: $n) { nodes {
            id kind title collection subject raised delivered attempts problem
            chain { id } development { id } articles { url title }
        } } }""",
        c=collection,
        n=limit,
    )["nodes"]
    if as_json:
        print_json(found)
        return
    print_table(
        ("UTC", "chain", "alert"),
        (
            (
                a["raised"][:16].replace("T", " "),
                a["chain"] and a["chain"]["id"],
                a["title"] + f" (not delivered: {a['problem']})" * bool(a["problem"]),
            )
            for a in found
        ),
        wrap="alert",
    )
