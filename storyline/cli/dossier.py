"""`storyline dossier`: save, list, show and delete dossiers."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from storyline.cli.chain_table import SUMMARY, print_chains
from storyline.cli.options import AsJson, Limit, OneCollection
from storyline.cli.session import ask_once, asking, chosen_collection
from storyline.cli.subjects import parts
from storyline.cli.terminal import counted, print_json, print_table, say

app = typer.Typer(no_args_is_help=True, help="Save sets of sagas, chains, entities and searches.")
_PLURALS = {
    "saga": "sagas",
    "development": "developments",
    "chain": "chains",
    "theme": "themes",
    "entity": "entities",
    "search": "searches",
    "article": "articles",
}
_SELECTION = f"{{ {' '.join(_PLURALS.values())} terms }}"
_PARTS = (
    "saga:ID, development:ID, chain:ID, theme:ID, entity:NAME, search:WORDS, article:URL, or terms."
)


@app.command("save")
def save_dossier(
    name: str,
    included: Annotated[list[str], typer.Argument(help=_PARTS)],
    exclude: Annotated[list[str] | None, typer.Option(help="The same; may be repeated.")] = None,
    collection: OneCollection = None,
) -> None:
    """Store a dossier, in place of any of that name."""
    saved = ask_once(
        """mutation SmallEdit ($name: String!, $in: SelectionInput!, $out: SelectionInput,
                               $c: String) {
            saveDossier(name: $name, included: $in, excluded: $out, collection: $c) {
                collection articles { totalCount } chains { totalCount }
            }
        }""",
        **{
            "name": name,
            "in": _selection(included),
            "out": _selection(exclude or ()),
            "c": collection,
        },
    )
    sizes = (counted(saved[f"{noun}s"]["totalCount"], noun) for noun in ("article", "chain"))
    say(f"{name} in {saved['collection']}: {', '.join(sizes)}.")


@app.command("list")
def list_dossiers(collection: OneCollection = None, as_json: AsJson = False) -> None:
    """List the dossiers."""
    found = ask_once(
        f"""query ($c: String) {{
            dossiers(collection: $c) {{ name included {_SELECTION} excluded {_SELECTION} }}
        }}""",
        c=collection,
    )
    if as_json:
        print_json(found)
    else:
        print_table(("name", "holds"), ((d["name"], _describe(d)) for d in found), wrap="holds")


@app.command()
def show(
    name: str, collection: OneCollection = None, limit: Limit = 20, as_json: AsJson = False
) -> None:
    """List a dossier's chains."""
    with asking() as ask:
        chosen = chosen_collection(ask, collection)
        found = ask(
            f"""query ($id: String!, $c: String, $n: Int) {{ dossier(name: $id, collection: $c) {{
                name included {_SELECTION} excluded {_SELECTION}
                articles {{ totalCount }} chains(first: $n) {{ nodes {{ {SUMMARY} }} }}
            }} }}""",
            id=name,
            c=chosen["name"],
            n=limit,
        )["dossier"]
    if as_json:
        print_json(found)
        return
    say(f"{name}: {counted(found['articles']['totalCount'], 'article')}", "bold")
    say(f"{_describe(found)}\n")
    print_chains(found["chains"]["nodes"], chosen["timezone"])


@app.command("delete")
def delete_dossier(name: str, collection: OneCollection = None) -> None:
    """Delete a dossier."""
    query = "mutation ($name: String!, $c: String) { deleteDossier(name: $name, collection: $c) }"
    say(f"Deleted {ask_once(query, name=name, c=collection)}.")


def _selection(words: Sequence[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for kind, value in parts(words, list(_PLURALS)):
        found.setdefault(_PLURALS.get(kind, kind), []).extend(value if kind == "terms" else [value])
    return found


def _describe(dossier: dict[str, Any]) -> str:
    included, excluded = (
        ", ".join(
            [f"{kind}:{v}" for kind, key in _PLURALS.items() for v in selection[key]]
            + selection["terms"]
        )
        for selection in (dossier["included"], dossier["excluded"])
    )
    return included + f"; not {excluded}" * bool(excluded)
