"""`storyline ingest`: read news into the graph, and report what was read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Annotated

import typer

from storyline.cli.session import opened, start_resident
from storyline.cli.terminal import complain, counted, print_table, progress_bar, say
from storyline.errors import InputError
from storyline.jobs.collection_options import CollectionOptions
lazy from storyline.ingest import Reading, ReadOptions, Skip
lazy from storyline.jobs.collect import ingest as job
lazy from storyline.jobs.collect.read_sources import read_all
lazy from storyline.jobs.collect.report import Report

_PREVIEWS = 10  # files
_EXAMPLES = 5  # of the rows skipped for each reason

_TRACKER = "Tracker (for plain articles)"
Cadence = Annotated[
    int | None, typer.Option(help="Hours between editions: 24.", rich_help_panel=_TRACKER)
]
Window = Annotated[
    int | None, typer.Option(help="Hours that an edition looks back: 72.", rich_help_panel=_TRACKER)
]
Granularity = Annotated[
    float | None,
    typer.Option(help="From 0 (coarse stories) to 1 (fine ones): 0.5.", rich_help_panel=_TRACKER),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Analyse text on this Dask cluster.")
]


def ingest(
    sources: Annotated[
        list[str], typer.Argument(help="Files, folders, archives or URLs; - is standard input.")
    ],
    collection: Annotated[
        str | None,
        typer.Option(
            "--collection", "-c", help='By default "news", or a front page\'s site or file name.'
        ),
    ] = None,
    timezone: Annotated[
        str | None, typer.Option(help="For times with no zone, and a new collection's days.")
    ] = None,
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How to read 03/04/2024.")
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="ROLE=COLUMN", help="Name an unusual column: title=Kopf."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what is read.")] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Let a front page replace a wholly different one.")
    ] = False,
    cadence: Cadence = None,
    window: Window = None,
    granularity: Granularity = None,
    scheduler: Scheduler = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="List all skipped rows.")
    ] = False,
) -> None:
    """Read news, find its stories and store them."""
    choices = CollectionOptions(timezone, cadence, window, granularity)
    options = ReadOptions(timezone or "UTC", day_first, _mapped(columns or ()))
    if dry_run:
        report = Report()
        shown: list[Reading] = []
        with progress_bar() as progress:
            for reading in read_all(sources, collection, options, {}, progress, report.failures):
                report.add(reading)
                if verbose or len(shown) < _PREVIEWS:
                    shown.append(reading)
        _preview(shown, verbose)
    else:
        with opened(scheduler=scheduler) as graph, progress_bar() as progress:
            start_resident()
            report = job.ingest(graph, sources, collection, choices, options, progress, replace)
    print_report(report, verbose)
    if report.failures:
        raise typer.Exit(1)


def _mapped(columns: Iterable[str]) -> tuple[tuple[str, str], ...]:
    pairs = [pair.partition("=") for text in columns for pair in re.split(r",(?=\s*\w+=)", text)]
    if not all(role.strip() and name.strip() for role, _, name in pairs):
        raise InputError("--map takes ROLE=COLUMN, as in --map title=Kopf.")
    return tuple((role.strip(), name.strip()) for role, _, name in pairs)


def _preview(readings: Sequence[Reading], verbose: bool) -> None:
    for reading in readings:
        editions = f", {counted(len(reading.editions), 'edition')}" * bool(reading.editions)
        articles = counted(len(reading.articles), "article")
        say(
            f"{reading.source}: {reading.format} for {reading.collection}; {articles}{editions}",
            "bold",
        )
        print_table(
            ("UTC", "time is", "outlet", "title"),
            (
                (f"{a.at:%Y-%m-%d %H:%M}", a.timing.value, a.outlet, a.title)
                for a in islice(reading.articles, None if verbose else _EXAMPLES)
            ),
            wrap="title",
        )
        say()
    say("Nothing was stored." + " --verbose shows it all." * (not verbose))


def print_report(report: Report, verbose: bool = False) -> None:
    if formats := Counter(read.format for read in report.sources):
        say(f"Read {', '.join(counted(count, name) for name, count in formats.items())}.")
    for tally in report.tallies:
        say(
            f"{tally.collection}: {counted(tally.articles, 'article')}, {tally.new_articles:,} of "
            f"them new; {counted(tally.editions_written, 'edition')} written; "
            f"{counted(tally.chains, 'chain')} in all."
        )
    for read in [each for each in report.sources if each.is_empty][:_EXAMPLES]:
        say(f"{read.source} lists no articles.", "yellow")
    _print_by_reason("Skipped", report.skipped, verbose)
    _print_by_reason("Kept", report.warnings, verbose)
    if report.undelivered:
        say(f"An alert is waiting, and will be tried again: {report.undelivered}.", "yellow")
    for failure in report.failures:
        complain(failure)


def _print_by_reason(verb: str, found: Iterable[Skip], verbose: bool) -> None:
    by_reason = defaultdict(list)
    for skip in found:
        by_reason[skip.reason].append(skip)
    for reason, skips in by_reason.items():
        say(f"{verb} {len(skips):,}: {reason}", "yellow")
        shown = skips if verbose else skips[:_EXAMPLES]
        for skip in shown:
            say(f"  {skip}")
        if len(shown) < len(skips):
            say(f"  and {len(skips) - len(shown):,} more; --verbose lists them all")
