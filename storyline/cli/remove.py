"""`storyline remove`: delete a collection, or old news."""

import sys
from datetime import date, datetime
from typing import Annotated

import typer

from storyline.cli.session import opened
from storyline.cli.terminal import counted, counted_nodes, progress_bar, say
from storyline.errors import InputError
lazy from storyline.graph.removal import unfinished
lazy from storyline.jobs.upkeep import remove as job
lazy from storyline.jobs.upkeep.remove import Loss


def remove(
    collection: Annotated[
        str | None, typer.Option("--collection", "-c", help="Without --before, all of it goes.")
    ] = None,
    before: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The first day to keep."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask, for scripts.")] = False,
) -> None:
    """Remove a collection, or the news from before a day."""
    if collection is None and before is None:
        raise InputError("Say what to remove, with --collection NAME, --before YYYY-MM-DD or both.")
    if before and not 1 < before.year < 9999:
        raise InputError("--before takes a day in the years 2 to 9998.")
    day = before.date() if before else None
    with opened() as graph:
        losses = job.plan(graph.read, collection, day)
        if day and not (unfinished(graph.read) or any(x.articles or x.editions for x in losses)):
            say(f"There is no news from before {day}.")
            return
        for loss in losses:
            _describe(loss, day, losses)
        if not yes:
            if not (sys.stdin and sys.stdin.isatty()):
                raise InputError("Nothing was removed; with no terminal to ask on, pass --yes.")
            typer.confirm("Only a backup can bring that back. Remove it?", abort=True)
        with progress_bar() as progress:
            job.remove(graph, collection, day, progress)
    say("Removed.")


def _describe(loss: Loss, before: date | None, losses: list[Loss]) -> None:
    name = loss.collection.name
    if before and not (loss.articles or loss.editions):
        return
    leaving = {other.collection.name: other.articles for other in losses}
    shared = sum(
        any(id not in leaving.get(home, ()) for home in homes)
        for id, homes in loss.articles.items()
    )
    what = f"the news before {before} ({loss.collection.timezone})" if before else "everything"
    say(f"To remove from {name}: {what}", "bold")
    sizes = {"Article": len(loss.articles), "Edition": len(loss.editions), "Chain": loss.chains}
    say(f"  {', '.join(counted_nodes(n, label) for label, n in sizes.items())}")
    if defined := [counted_nodes(n, label) for label, n in loss.defined.items() if n]:
        say(f"  {', '.join(defined)}")
    if loss.shortened:
        say(f"  the earlier part of {counted(len(loss.shortened), 'more chain')}")
    if shared:
        say(f"  Other collections keep {shared:,} of those articles.")
