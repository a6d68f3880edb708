"""`merge`, `move`, `detach`, `corrections` and `undo`."""

from typing import Annotated, Any

import typer

from storyline.cli.options import AnyCollection, AsJson
from storyline.cli.session import ask_once
from storyline.cli.terminal import print_json, print_table, say

ChainId = Annotated[str, typer.Argument(help="A chain's id.")]
ArticleRef = Annotated[str, typer.Argument(help="An article's id or URL.")]

_FIELDS = "{ id kind collection made article { id url title } chain { id headline } }"


def merge(one: ChainId, other: ChainId) -> None:
    """Make one chain of two."""
    mutation = f"mutation ($a: ID!, $b: ID!) {{ mergeChains(one: $a, other: $b) {_FIELDS} }}"
    _confirm(ask_once(mutation, a=one, b=other))


def move(article: ArticleRef, to: ChainId) -> None:
    """Move an article to another chain."""
    mutation = f"mutation ($a: ID!, $b: ID!) {{ moveArticle(article: $a, to: $b) {_FIELDS} }}"
    _confirm(ask_once(mutation, a=article, b=to))


def detach(article: ArticleRef, collection: AnyCollection = None) -> None:
    """Take an article out of its chain."""
    mutation = (
        f"mutation ($a: ID!, $b: String) {{ detachArticle(article: $a, collection: $b) {_FIELDS} }}"
    )
    _confirm(ask_once(mutation, a=article, b=collection))


def corrections(collection: AnyCollection = None, as_json: AsJson = False) -> None:
    """List the corrections in force."""
    found = ask_once(
        f"query ($c: String) {{ corrections(collection: $c) {_FIELDS} }}", c=collection
    )
    if as_json:
        print_json(found)
        return
    print_table(
        ("id", "made", "collection", "correction"),
        ((x["id"], x["made"][:10], x["collection"], _describe(x)) for x in found),
        wrap="correction",
    )


def undo(correction: Annotated[str, typer.Argument(help="A correction's id.")]) -> None:
    """Undo a correction."""
    ask_once("mutation ($id: ID!) { undoCorrection(id: $id) }", id=correction)
    say("Undone.")


def _confirm(correction: dict[str, Any]) -> None:
    say(f"{_describe(correction)}. `storyline undo {correction['id']}` takes it back.")


def _describe(correction: dict[str, Any]) -> str:
    chain, article = correction["chain"], correction["article"]
    where = f'chain {chain["id"]}, "{chain["headline"]}"' if chain else "a chain that is gone"
    match correction["kind"]:
        case "MERGE":
            return f"Merged into {where}"
        case "MOVE":
            return f'Moved "{article["title"]}" to {where}'
    return f'Detached "{article["title"]}"'
