"""`watch`, `backfill` and `fulltext`."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from threading import Event, Thread
from typing import TYPE_CHECKING, Annotated

import typer

from storyline.cli.options import AnyCollection, Since
from storyline.cli.session import opened
from storyline.cli.source import TARGETS, Destination, add_all
from storyline.cli.terminal import complain, counted, progress_bar, say
from storyline.errors import DatabaseError, InputError

if TYPE_CHECKING:
    from storyline.graph.connection import Graph
    from storyline.jobs.collect.watch import Watcher

Day = Annotated[datetime, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD")]
FullText = Annotated[bool, typer.Option("--full-text", help="Fetch new articles' own pages too.")]

_RECENT = timedelta(days=2)
_TEXTS_AT_ONCE, _TEXT_SECONDS = 1000, 60


def watch(
    targets: Annotated[list[str] | None, typer.Argument(help=f"To add first: {TARGETS}")] = None,
    collection: Destination = None,
    once: Annotated[
        bool, typer.Option("--once", help="Poll those that are due, and exit.")
    ] = False,
    full_text: FullText = False,
) -> None:
    """Poll the sources and store their news, until Ctrl-C."""
    from storyline.graph.sources import all_sources

    with opened() as graph:
        add_all(graph, targets or (), collection, None)
        if not (known := all_sources(graph.read)):
            raise InputError("There are no sources; try `storyline watch world`.")
        say(f"Watching {counted(len(known), 'source')}.")
        if once:
            _watcher(graph).once()
            if full_text:
                _fetch_recent_text(graph)
            return
        with suppress(KeyboardInterrupt):
            keep_watching(graph, full_text, Event())


def keep_watching(graph: Graph, full_text: bool, stop: Event) -> None:
    def fetch_text() -> None:
        while not stop.wait(_TEXT_SECONDS):
            with suppress(DatabaseError):  # the watcher reports that
                _fetch_recent_text(graph)

    if full_text:
        Thread(target=fetch_text, daemon=True).start()
    _watcher(graph).run(stop)


def _watcher(graph: Graph) -> Watcher:
    from storyline.jobs.collect.watch import Watcher

    def stamped(text: str) -> str:
        return f"{datetime.now().astimezone():%m-%d %H:%M:%S} {text}"

    return Watcher(graph, lambda text: say(stamped(text)), lambda text: complain(stamped(text)))


def _fetch_recent_text(graph: Graph) -> None:
    from storyline.jobs.collect.full_text import fetch_full_text

    fetch_full_text(graph, None, datetime.now(UTC) - _RECENT, _TEXTS_AT_ONCE)


def backfill(
    site: Annotated[str, typer.Argument(help="techmeme, memeorandum, mediagazer or wesmirch.")],
    since: Day,
    until: Day,
    every: Annotated[int, typer.Option(min=1, max=24, help="Hours between pages.")] = 1,
    collection: Destination = None,
) -> None:
    """Fetch a site's archived front pages. Run it again to carry on."""
    from storyline.jobs.collect.backfill import backfill

    with opened() as graph, progress_bar() as progress:
        done = backfill(graph, site, (since.date(), until.date()), every, collection, progress)
    say(
        f"Fetched {counted(done.fetched, 'page')}, had {done.kept:,} already, and {done.missing:,} "
        f"are not in the archive; {counted(done.editions, 'edition')} written."
    )
    for failure in done.failures:
        complain(failure)
    if done.failures:
        raise typer.Exit(1)


def fulltext(
    collection: AnyCollection = None,
    since: Since = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, help="The newest this many.")
    ] = 1000,
) -> None:
    """Fetch articles' own pages, where robots.txt allows, and analyse their full text."""
    from storyline.jobs.collect.full_text import fetch_full_text

    with opened() as graph, progress_bar() as progress:
        start = since and since.replace(tzinfo=UTC)
        outcomes = fetch_full_text(graph, collection, start, limit, progress)
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.most_common())
    say(f"{counts or 'No article is waiting'}.")
