"""`storyline compare`: compare outlets' coverage of subjects."""

from typing import Annotated

import typer

from storyline.api import attention_queries
from storyline.cli.options import AsJson, OneCollection, Since, Until
from storyline.cli.session import asking
from storyline.cli.subjects import (
    FewestPerOutlet,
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
    collection: OneCollection = None,
    by_day: Annotated[
        bool, typer.Option("--by-day", help="A row for each outlet and day.")
    ] = False,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
    titles_only: TitlesOnly = None,
    panel: Panel = None,
    title_weight: TitleWeight = None,
    summary_weight: SummaryWeight = None,
    van_ratio: VanRatio = None,
    threshold: Threshold = None,
    fewest_per_outlet: FewestPerOutlet = None,
) -> None:
    """Compare how much of their news outlets gave to one or more subjects."""
    counting = counting_of(context)
    values = {"collection": collection, "byDay": by_day, "counting": counting}
    with asking() as ask:
        found = {
            label: ask(
                attention_queries.COVERAGE,
                subject=one_subject,
                **values,
                **attention_queries.span(since, until),
            )
            for label, one_subject in subjects(subject).items()
        }
    if as_json:
        print_json(
            [
                {"subject": label} | row
                for label, answer in found.items()
                for row in answer["coverage"]
            ]
        )
        return
    for label, answer in found.items():
        # By the interval's lower end, so that one article out of two does not top the list.
        rows = (
            answer["coverage"]
            if by_day
            else sorted(answer["coverage"], key=lambda r: -(r["low"] or 0))
        )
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
                    counted(row["gaps"], "day") if row["gaps"] else None,
                )
                for row in rows
            ),
        )
