"""`storyline sweep`: try every hotness metric over a grid of settings."""

from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any

import typer

from storyline.cli.export import save
from storyline.cli.options import OneCollection
from storyline.cli.session import ask_once, opened
from storyline.cli.subjects import Subjects, subjects, with_counting
from storyline.cli.terminal import print_table, say
from storyline.errors import InputError
from storyline.model import WINDOW
from storyline.table_formats import Table


@with_counting
def sweep(
    subject: Subjects,
    truth: Annotated[
        str | None, typer.Option(metavar="FILE", help="The truly hot days, one on each line.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Every result, as a table or .html plots.")
    ] = None,
    collection: OneCollection = None,
    *,
    counting: dict[str, Any],
) -> None:
    """Try every hotness metric at several windows and van-ratios."""
    from storyline.ingest.lists import read_days

    own, *others = subjects(subject).values()
    if others:
        raise InputError("A sweep has one subject.")
    query = """query ($subject: Subject!, $collection: String, $days: [Date!],
                      $counting: Counting) {
        sweep(subject: $subject, collection: $collection, hotDays: $days, counting: $counting) {
            metric window vanRatio hotDays precision recall
        }
    }"""
    days = sorted(day.isoformat() for day in read_days(truth)) if truth else None
    values = {"subject": own, "collection": collection, "days": days, "counting": counting}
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
            ((value, *map(_result, own)) for value, own in groupby(chosen, itemgetter(varied))),
        )
        say()
    say("Hot days" + ", with precision and recall." * bool(truth), "dim")


def _result(row: dict[str, Any]) -> object:
    if row["recall"] is None:
        return row["hotDays"]
    return f"{row['hotDays']} ({row['precision'] or 0:.2f}, {row['recall']:.2f})"
