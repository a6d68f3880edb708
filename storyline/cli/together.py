"""`storyline together`: the news that names several entities together."""

from typing import Annotated

import typer

from storyline.cli.chain_table import SUMMARY, print_chains
from storyline.cli.namesakes import meanings, print_namesakes
from storyline.cli.options import AnyCollection, AsJson, Limit, Since, Until, days
from storyline.cli.session import asking, common_timezone
from storyline.cli.terminal import counted, local, print_json, print_table, say

_ARTICLE = "id title url outlet at"
_QUERY = f"""query ($names: [String!]!, $collection: String, $during: Period, $first: Int) {{
    together(entities: $names, collection: $collection, during: $during) {{
        entities {{ id name }}
        chains(first: $first) {{ totalCount nodes {{ {SUMMARY} }} }}
        articles(first: $first) {{ totalCount nodes {{ {_ARTICLE} }} }}
        sentences(first: $first) {{ text article {{ {_ARTICLE} }} }}
    }}
}}"""


def together(
    names: Annotated[list[str], typer.Argument(help="Two or more names, aliases or ids.")],
    collection: AnyCollection = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 10,
    as_json: AsJson = False,
) -> None:
    """List the stories, articles and sentences that name all of some entities."""
    with asking() as ask:
        timezone = common_timezone(ask, collection)
        during = days(since, until, timezone)
        found = ask(_QUERY, names=names, collection=collection, during=during, first=limit)
        namesakes = {name: meanings(ask, name) for name in names}
    found = found["together"]
    if as_json:
        print_json(found)
        return
    *others, last = (entity["name"] for entity in found["entities"])
    chains, articles = found["chains"], found["articles"]
    say(
        f"{', '.join(others)} and {last} are together in {counted(chains['totalCount'], 'chain')} "
        f"and {counted(articles['totalCount'], 'article')}.",
        "bold",
    )
    for name, entities in namesakes.items():
        print_namesakes(name, entities)
    if chains["nodes"]:
        say()
        print_chains(chains["nodes"], timezone)
    for column, rows in (
        ("article", [(article, article["title"]) for article in articles["nodes"]]),
        ("sentence", [(sentence["article"], sentence["text"]) for sentence in found["sentences"]]),
    ):
        if rows:
            say()
            print_table(
                ("day", "outlet", column),
                (
                    (f"{local(a['at'], timezone):%Y-%m-%d}", a["outlet"] or "", text)
                    for a, text in rows
                ),
                wrap=column,
            )
