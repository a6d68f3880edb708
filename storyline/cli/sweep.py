"""`storyline sweep`: try every hotness metric over a grid of settings."""

from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any

import typer

from storyline.cli.export import save
from storyline.cli.options import Categories, OneCollection
from storyline.cli.session import ask_once, opened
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
from storyline.cli.terminal import print_table, say
from storyline.errors import InputError
from storyline.model import WINDOW
from storyline.table_formats import Table
lazy from storyline.ingest.lists import read_days


def sweep(
    context: typer.Context,
    subject: Subjects,
    truth: Annotated[
        str | None, typer.Option(metavar="FILE", help="The truly hot days, one on each line.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Every result, as a table or .html plots.")
    ] = None,
    collection: OneCollection = None,
    titles_only: TitlesOnly = None,
    panel: Panel = None,
    category: Categories = None,
    title_weight: TitleWeight = None,
    summary_weight: SummaryWeight = None,
    van_ratio: VanRatio = None,
    threshold: Threshold = None,
    fewest_per_outlet: FewestPerOutlet = None,
) -> None:
    """Try every hotness metric at several windows and van-ratios."""
    counting = counting_of(context)
    first, *others = subjects(subject).values()
    if others:
        raise InputError("A sweep has one subject.")
    query = """query ($subject: Subject!, $collection: String, $days: [Date!],
                      $counting: Counting) {
        sweep(subject: $subject, collection: $collection, hotDays: $days, counting: $counting) {
            metric window vanRatio hotDays precision recall
        }
    }"""
    days = sorted(day.isoformat() for day in read_days(truth)) if truth else None
    values = {"subject": first, "collection": collection, "days": days, "counting": counting}
    rows = ask_once(query, **values)
    if output:
        with opened() as graph:
            table = Table(list(rows[0]), rows, "sweep", {"graphql": query, "variables": values})
            save(graph, table, output, collection)
        return
    for varied, fixed, default in (("window", "vanRatio", 3), ("vanRatio", "window", WINDOW)):
        chosen = sorted((row for row in rows if row[fixed] == default), key=itemgetter(varied))
        print_table(
            (varied.replace("vanR", "van-r"), *dict.fromkeys(row["metric"] for row in rows)),
            ((value, *map(_result, group)) for value, group in groupby(chosen, itemgetter(varied))),
        )
        say()
    say("Hot days" + ", with precision and recall." * bool(truth), "dim")


def _result(row: dict[str, Any]) -> object:
    if row["recall"] is None:
        return row["hotDays"]
    return f"{row['hotDays']} ({row['precision'] or 0:.2f}, {row['recall']:.2f})"
