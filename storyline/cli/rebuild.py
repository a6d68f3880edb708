"""`storyline rebuild`: recompute all derived data."""

from typing import Annotated

import typer

from storyline.cli.ingest import Cadence, Granularity, Scheduler, Window
from storyline.cli.options import AnyCollection
from storyline.cli.session import opened
from storyline.cli.terminal import counted, progress_bar, say
from storyline.jobs.collection_options import CollectionOptions
lazy from storyline.jobs.upkeep import rebuild as job


def _weight(help: str) -> object:
    return typer.Option(help=help, rich_help_panel="Weighted salience")


def rebuild(
    collection: AnyCollection = None,
    timezone: Annotated[str | None, typer.Option(help="The zone in which days begin.")] = None,
    cadence: Cadence = None,
    window: Window = None,
    granularity: Granularity = None,
    lead_weight: Annotated[float | None, _weight("A lead article's weight: 4.")] = None,
    other_weight: Annotated[float | None, _weight("Each other article's: 1.")] = None,
    optimum: Annotated[float | None, _weight("The cohesiveness that counts most: 0.")] = None,
    scheduler: Scheduler = None,
) -> None:
    """Make everything that is derived again, perhaps with new settings."""
    choices = CollectionOptions(
        timezone, cadence, window, granularity, lead_weight, other_weight, optimum
    )
    with opened(scheduler=scheduler) as graph, progress_bar() as progress:
        counts = job.rebuild(graph, collection, choices, progress)
    for name, count in counts.items():
        say(f"{name}: {counted(count, 'chain')}.")
