"""`themes`."""

from typing import Annotated, Any

import typer

from storyline.analytics.categories.choice import chosen_categories
from storyline.cli.chain_table import SUMMARY, print_chains
from storyline.cli.options import AsJson, Categories, Limit, OneCollection
from storyline.cli.session import Ask, asking, chosen_collection
from storyline.cli.terminal import counted, print_json, print_table, say
from storyline.cli.text_charts import daily_shares
from storyline.errors import NotFoundError

_FIELDS = "id collection label terms chainCount articleCount coverage { start count total share }"


def themes(
    id: Annotated[str | None, typer.Argument(help="A theme's id, to list its chains.")] = None,
    collection: OneCollection = None,
    category: Categories = None,
    limit: Limit = 20,
    as_json: AsJson = False,
) -> None:
    """List the subjects that stories gather around, or the stories of one."""
    with asking() as ask:
        if id:
            _one(ask, id, limit, as_json)
            return
        found = ask(
            f"""query ($c: String, $n: Int, $categories: [Category!]) {{
                themes(collection: $c, first: $n, categories: $categories) {{
                    nodes {{ {_FIELDS} }}
                }}
            }}""",
            c=chosen_collection(ask, collection)["name"],
            categories=chosen_categories(category),
            n=limit,
        )["themes"]["nodes"]
    if as_json:
        print_json(found)
        return
    print_table(
        ("id", "chains", "articles", "share over time", "theme"),
        ((t["id"], t["chainCount"], t["articleCount"], _shares(t), t["label"]) for t in found),
        wrap="theme",
    )


def _one(ask: Ask, id: str, limit: int, as_json: bool) -> None:
    theme = ask(
        f"""query ($id: ID!, $n: Int) {{
            theme(id: $id) {{ {_FIELDS} chains(first: $n) {{ nodes {{ {SUMMARY} }} }} }}
        }}""",
        id=id,
        n=limit,
    )["theme"]
    if theme is None:
        raise NotFoundError(f'There is no theme "{id}"; `storyline themes` lists them.')
    if as_json:
        print_json(theme)
        return
    say(theme["label"], "bold")
    say(f"{counted(theme['chainCount'], 'chain')}: {', '.join(theme['terms'])}")
    say(f"{theme['coverage'][0]['start']} {_shares(theme)} {theme['coverage'][-1]['start']}")
    say()
    print_chains(theme["chains"]["nodes"], chosen_collection(ask, theme["collection"])["timezone"])


def _shares(theme: dict[str, Any]) -> str:
    return daily_shares(theme["coverage"])
