"""`storyline top`: list the most salient chains or sagas."""

from enum import StrEnum
from typing import Annotated

import typer

from storyline.analytics.categories.choice import chosen_categories
from storyline.cli.chain_table import SUMMARY, print_chains
from storyline.cli.options import (
    AsJson,
    Categories,
    Country,
    Limit,
    OneCollection,
    Since,
    Until,
    days,
)
from storyline.cli.saga_table import SAGA_SUMMARY, print_sagas
from storyline.cli.session import asking, chosen_collection
from storyline.cli.terminal import counted, print_json, say
from storyline.errors import InputError


class Unit(StrEnum):
    CHAIN = "chain"
    SAGA = "saga"


# For each: its GraphQL fields, how it is printed, and where to read on.
_UNITS = {
    Unit.CHAIN: (SUMMARY, print_chains, "`storyline show ID` tells a story's life."),
    Unit.SAGA: (SAGA_SUMMARY, print_sagas, "`storyline timeline ID` tells what happened."),
}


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
    country: Country = None,
    order: Annotated[Order, typer.Option(case_sensitive=False)] = Order.SALIENCE,
    category: Categories = None,
    limit: Limit = 20,
    as_json: AsJson = False,
    by: Annotated[
        Unit, typer.Option(case_sensitive=False, help="Sagas join the chains of one long story.")
    ] = Unit.CHAIN,
) -> None:
    """List the stories that mattered most. Within a period, only its own editions count."""
    if by is Unit.SAGA and order is Order.REGRESSION_SALIENCE:
        raise InputError("Only chains have a regression salience; choose another --order.")
    fields, print_rows, next_step = _UNITS[by]
    period_field = "salienceDuring(period: $during)" if since or until else ""
    with asking() as ask:
        chosen = chosen_collection(ask, collection)
        found = ask(
            f"""query ($collection: String, $during: Period!, $order: {by.title()}Order,
                       $country: String, $first: Int, $categories: [Category!]) {{
                {by}s(collection: $collection, during: $during, country: $country,
                      orderBy: $order, first: $first, categories: $categories) {{
                    totalCount nodes {{ {fields} {period_field} }}
                }}
            }}""",
            collection=chosen["name"],
            during=days(since, until, chosen["timezone"]),
            country=country,
            order="PERIOD_SALIENCE" if period_field and order is Order.SALIENCE else order.name,
            first=limit,
            categories=chosen_categories(category),
        )[f"{by}s"]
    if as_json:
        print_json(found["nodes"])
        return
    print_rows(found["nodes"], chosen["timezone"])
    others = f" Also here: {', '.join(chosen['others'])}." if chosen["others"] else ""
    say(
        f"{len(found['nodes']):,} of {counted(found['totalCount'], by)} in "
        f"{chosen['name']}.{others} {next_step}",
        "dim",
    )
