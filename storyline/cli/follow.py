"""`follow`, `unfollow` and `alerts`."""

import sys
from typing import Annotated

import typer

from storyline.cli.options import AnyCollection, AsJson, Limit, OneCollection
from storyline.cli.session import ask_once, opened
from storyline.cli.subjects import parts
from storyline.cli.terminal import print_json, print_table, say
from storyline.errors import InputError

_KINDS = "topic", "entity", "chain", "search", "dossier"
_HELP = "topic:NAME, entity:NAME, chain:ID, search:WORDS or dossier:NAME"


def follow(
    subject: Annotated[str | None, typer.Argument(help=f"{_HELP}.")] = None,
    collection: OneCollection = None,
) -> None:
    """Raise alerts for something from now on or, with no subject, list what is followed."""
    if subject is None:
        found = ask_once("{ follows { id collection kind target } }")
        print_table(
            ("id", "collection", "following"),
            ((f["id"], f["collection"], f"{f['kind'].lower()}:{f['target']}") for f in found),
            wrap="following",
        )
        return
    [(kind, target)] = parts([subject], _KINDS)
    if kind not in _KINDS:
        raise InputError(f"Say what to follow, as {_HELP}.")
    own = ask_once(
        """mutation ($kind: FollowKind!, $target: String!, $c: String) {
            follow(kind: $kind, target: $target, collection: $c) { id collection target }
        }""",
        kind=kind.upper(),
        target=target,
        c=collection,
    )
    say(
        f"Following {own['target']} in {own['collection']}. `storyline unfollow {own['id']}` stops."
    )


def unfollow(id: Annotated[str, typer.Argument(help="As `storyline follow` lists it.")]) -> None:
    """Stop following something."""
    ask_once("mutation ($id: ID!) { unfollow(id: $id) }", id=id)
    say("Stopped.")


def alerts(
    collection: AnyCollection = None,
    limit: Limit = 20,
    atom: Annotated[bool, typer.Option("--atom", help="Print the Atom feed of them all.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the latest alerts."""
    if atom:
        from storyline.api.schema.attention.alerts import atom_feed

        with opened() as graph:
            sys.stdout.buffer.write(atom_feed(graph.read))
        return
    found = ask_once(
        """query ($c: String, $n: Int) { alerts(collection: $c, first: $n) { nodes {
            id kind title collection subject raised delivered attempts problem
            chain { id } articles { url title }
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
