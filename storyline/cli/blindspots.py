"""`storyline blindspots`: the sagas that an outlet or group left out."""

from typing import Annotated

import typer

from storyline.analytics.categories.choice import chosen_categories
from storyline.api import attention_queries
from storyline.cli.options import AsJson, Categories, Limit, OneCollection, Since, Until
from storyline.cli.session import ask_once
from storyline.cli.terminal import counted, print_json, print_table, say

CoveredBy = Annotated[
    str | None, typer.Option(help="The outlets or groups that did cover it; by default all others.")
]


def blindspots(
    missed_by: Annotated[
        list[str] | None,
        typer.Argument(help="Outlets or groups, each in turn; by default the largest outlets."),
    ] = None,
    covered_by: CoveredBy = None,
    collection: OneCollection = None,
    category: Categories = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 30,
    as_json: AsJson = False,
) -> None:
    """List the sagas that others covered and an outlet or group did not."""
    found = ask_once(
        attention_queries.BLIND_SPOTS,
        collection=collection,
        missedBy=attention_queries.names(",".join(missed_by or ())),
        coveredBy=attention_queries.names(covered_by),
        categories=chosen_categories(category),
        **attention_queries.span(since, until),
    )
    if as_json:
        print_json(found[:limit])
    elif not found:
        say("No saga's coverage differs by more than sizes, feed gaps and chance explain.")
    else:
        print_table(
            ("missed by", "articles", "expected", "others'", "saga", "title"),
            (
                (s["missedBy"], s["count"], s["expected"], s["covered"], saga["id"], saga["title"])
                for s in found[:limit]
                for saga in [s["saga"]]
            ),
            wrap="title",
        )
        if len(found) > limit:
            say(f"--limit lists more of the {counted(len(found), 'blind spot')}.", "dim")
