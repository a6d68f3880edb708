"""`storyline top`: list the most salient chains."""

from enum import StrEnum
from typing import Annotated

import typer

from storyline.cli.chain_table import SUMMARY, print_chains
from storyline.cli.options import AsJson, Limit, OneCollection, Since, Until, days
from storyline.cli.session import asking, chosen_collection
from storyline.cli.terminal import counted, print_json, say


class Order(StrEnum):
    SALIENCE = "salience"
    REGRESSION_SALIENCE = "regression"
    HOTNESS = "hotness"
    ARTICLES = "articles"
    DURATION = "duration"
    NEWEST = "newest"
    OLDEST = "oldest"


def top(
    collection: OneCollection = None,
    since: Since = None,
    until: Until = None,
    order: Annotated[Order, typer.Option(case_sensitive=False)] = Order.SALIENCE,
    limit: Limit = 20,
    as_json: AsJson = False,
) -> None:
    """List the stories that mattered most. Within a period, only its own editions count."""
    period_field = "salienceDuring(period: $during)" if since or until else ""
    with asking() as ask:
        chosen = chosen_collection(ask, collection)
        chains = ask(
            f"""query ($collection: String, $during: Period!, $order: ChainOrder, $first: Int) {{
                chains(collection: $collection, during: $during, orderBy: $order, first: $first) {{
                    totalCount nodes {{ {SUMMARY} {period_field} }}
                }}
            }}""",
            collection=chosen["name"],
            during=days(since, until, chosen["timezone"]),
            order="PERIOD_SALIENCE" if period_field and order is Order.SALIENCE else order.name,
            first=limit,
        )["chains"]
    if as_json:
        print_json(chains["nodes"])
        return
    print_chains(chains["nodes"], chosen["timezone"])
    others = f" Also here: {', '.join(chosen['others'])}." if chosen["others"] else ""
    say(
        f"{len(chains['nodes']):,} of {counted(chains['totalCount'], 'chain')} in "
        f"{chosen['name']}.{others} `storyline show ID` tells a story's life.",
        "dim",
    )
