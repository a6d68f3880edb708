"""`storyline backfill`: fetch an aggregator's archived front pages."""

from datetime import datetime
from typing import Annotated

import typer

from storyline.cli.session import opened
from storyline.cli.source import Destination
from storyline.cli.terminal import complain, counted, progress_bar, say
lazy from storyline.jobs.collect import backfill as job

Day = Annotated[datetime, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD")]


def backfill(
    site: Annotated[str, typer.Argument(help="techmeme, memeorandum, mediagazer or wesmirch.")],
    since: Day,
    until: Day,
    every: Annotated[int, typer.Option(min=1, max=24, help="Hours between pages.")] = 1,
    collection: Destination = None,
) -> None:
    """Fetch a site's archived front pages. Run it again to carry on."""
    with opened() as graph, progress_bar() as progress:
        done = job.backfill(graph, site, (since.date(), until.date()), every, collection, progress)
    say(
        f"Fetched {counted(done.fetched, 'page')}, had {done.kept:,} already, and {done.missing:,} "
        f"are not in the archive; {counted(done.editions, 'edition')} written."
    )
    for failure in done.failures:
        complain(failure)
    if done.failures:
        raise typer.Exit(1)
