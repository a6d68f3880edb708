"""`storyline compare`: compare outlets' coverage of subjects."""

from typing import Annotated

import typer

from storyline.api import attention_queries
from storyline.cli.options import AsJson, Categories, OneCollection, Since, Until
from storyline.cli.session import asking
from storyline.cli.subjects import (
    AnyMatch,
    FewestPerOutlet,
    Outlets,
    Panel,
    Subjects,
    SummaryWeight,
    Threshold,
    TitlesOnly,
    TitleWeight,
    VanRatio,
    counting_of,
    subjects,
)
from storyline.cli.terminal import counted, print_json, print_table, say


def compare(
    context: typer.Context,
    subject: Subjects,
    outlets: Outlets = None,
    collection: OneCollection = None,
    by_day: Annotated[
        bool, typer.Option("--by-day", help="A row for each outlet and day.")
    ] = False,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
    titles_only: TitlesOnly = None,
    panel: Panel = None,
    category: Categories = None,
    any_match: AnyMatch = None,
    title_weight: TitleWeight = None,
    summary_weight: SummaryWeight = None,
    van_ratio: VanRatio = None,
    threshold: Threshold = None,
    fewest_per_outlet: FewestPerOutlet = None,
) -> None:
    """Compare how much of their news outlets gave to one or more subjects."""
    counting = counting_of(context)
    values: dict[str, object] = {"collection": collection, "byDay": by_day, "counting": counting}
    values |= {"outlets": attention_queries.names(outlets), **attention_queries.span(since, until)}
    with asking() as ask:
        answers = {
            label: ask(attention_queries.COVERAGE, subject=selector, **values)
            for label, selector in subjects(subject).items()
        }
    found = {
        label: attention_queries.coverage_by_day(each, since, until) if by_day else each["coverage"]
        for label, each in answers.items()
    }
    if as_json:
        print_json([{"subject": label} | row for label, rows in found.items() for row in rows])
        return
    for label, rows in found.items():
        if not by_day:
            # By the interval's lower end, so that one article out of two does not top the list.
            rows.sort(key=lambda row: -(row["low"] or 0))
        say(label, "bold")
        print_table(
            ("outlet", "day" * by_day, "articles", "of", "%", "95% interval", "feed gaps"),
            (
                (
                    row["outlet"] or "(none)",
                    row["day"],
                    row["count"],
                    row["total"],
                    100 * row["share"] if row["total"] else None,
                    f"{100 * row['low']:.1f} to {100 * row['high']:.1f}" if row["total"] else None,
                    _gaps(row),
                )
                for row in rows
            ),
        )
        if rule := next((row["rule"] for row in rows if row["rule"]), None):
            say(f"Terms count by {rule}.", "dim")


def _gaps(row: attention_queries.Row) -> str | None:
    if row.get("missing"):
        return "missing: no news"
    return counted(row["gaps"], "day") if row["gaps"] else None
