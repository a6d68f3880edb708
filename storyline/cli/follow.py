"""`storyline follow` and `unfollow`: choose what raises alerts."""

from typing import Annotated

import typer

from storyline.cli.options import OneCollection
from storyline.cli.session import ask_once
from storyline.cli.subjects import parts
from storyline.cli.terminal import print_table, say
from storyline.errors import InputError

_KINDS = "topic", "entity", "saga", "chain", "search", "dossier"
_HELP = "saga:ID, topic:NAME, entity:NAME, chain:ID, search:WORDS or dossier:NAME"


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
    followed = ask_once(
        """mutation SmallEdit ($kind: FollowKind!, $target: String!, $c: String) {
            follow(kind: $kind, target: $target, collection: $c) { id collection target }
        }""",
        kind=kind.upper(),
        target=target,
        c=collection,
    )
    say(
        f"Following {followed['target']} in {followed['collection']}. "
        f"`storyline unfollow {followed['id']}` stops."
    )


def unfollow(id: Annotated[str, typer.Argument(help="As `storyline follow` lists it.")]) -> None:
    """Stop following something."""
    ask_once("mutation SmallEdit ($id: ID!) { unfollow(id: $id) }", id=id)
    say("Stopped.")
