"""`merge`, `move`, `detach`, `retitle`, `corrections` and `undo`."""

from typing import Annotated, Any

import typer

from storyline.cli.options import AnyCollection, AsJson
from storyline.cli.session import Ask, ask_once, asking
from storyline.cli.terminal import print_json, print_table, say

ChainId = Annotated[str, typer.Argument(help="A chain's id.")]
StoryId = Annotated[str, typer.Argument(help="A chain's or saga's id.")]
ArticleRef = Annotated[str, typer.Argument(help="An article's id or URL.")]

_FIELDS = """{
    id kind collection made title article { id url title } chain { id headline } saga { id title }
}"""


def merge(one: StoryId, other: StoryId) -> None:
    """Make one chain of two, or one saga of two. With a saga and a chain, join their sagas."""
    with asking() as ask:
        field = "mergeSagas" if _is(ask, one, "Saga") or _is(ask, other, "Saga") else "mergeChains"
        _correct(ask, f"($a: ID!, $b: ID!) {{ {field}(one: $a, other: $b)", one, other)


def move(article: ArticleRef, to: ChainId) -> None:
    """Move an article to another chain."""
    with asking() as ask:
        _correct(ask, "($a: ID!, $b: ID!) { moveArticle(article: $a, to: $b)", article, to)


def detach(
    what: Annotated[str, typer.Argument(help="An article's id or URL, or a chain's id.")],
    collection: AnyCollection = None,
) -> None:
    """Take an article out of its chain, or a chain out of its saga."""
    with asking() as ask:
        if _is(ask, what, "Chain"):
            _correct(ask, "($a: ID!) { detachChain(chain: $a)", what)
        else:
            mutation = "($a: ID!, $b: String) { detachArticle(article: $a, collection: $b)"
            _correct(ask, mutation, what, collection)


def retitle(
    id: StoryId, title: Annotated[list[str], typer.Argument(help="Its new title.")]
) -> None:
    """Give a chain or a saga a title."""
    with asking() as ask:
        field = "retitleSaga(saga" if _is(ask, id, "Saga") else "retitleChain(chain"
        _correct(ask, f"($a: ID!, $b: String!) {{ {field}: $a, title: $b)", id, " ".join(title))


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


def _is(ask: Ask, id: str, type: str) -> bool:
    node = ask("query ($id: ID!) { node(id: $id) { __typename } }", id=id)["node"]
    return bool(node) and node["__typename"] == type


def _correct(ask: Ask, mutation: str, a: str, b: str | None = None) -> None:
    [correction] = ask(f"mutation {mutation} {_FIELDS} }}", a=a, b=b).values()
    say(f"{_describe(correction)}. `storyline undo {correction['id']}` takes it back.")


def _describe(correction: dict[str, Any]) -> str:
    chain, saga, article = correction["chain"], correction["saga"], correction["article"]
    where = f'chain {chain["id"]}, "{chain["headline"]}"' if chain else "a chain that is gone"
    whole = f'saga {saga["id"]}, "{saga["title"]}"' if saga else "a saga that is gone"
    match correction["kind"]:
        case "MERGE":
            return f"Merged into {where}"
        case "MOVE":
            return f'Moved "{article["title"]}" to {where}'
        case "RETITLE":
            return f"Retitled {where}"
        case "MERGE_SAGAS":
            return f"Merged into {whole}"
        case "SEPARATE_CHAIN":
            return f"Took {where} out of its saga"
        case "RETITLE_SAGA":
            return f"Retitled {whole}"
    return f'Detached "{article["title"]}"'
