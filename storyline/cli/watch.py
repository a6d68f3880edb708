"""`storyline watch`: poll the sources and ingest their news."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from threading import Event, Thread
from typing import Annotated

import typer

from storyline.cli.session import opened
from storyline.cli.source import TARGETS, Destination, add_all
from storyline.cli.terminal import complain, counted, say
from storyline.errors import DatabaseError, InputError
lazy from storyline.graph.connection import Graph
lazy from storyline.graph.sources import all_sources
lazy from storyline.jobs.collect.full_text import fetch_full_text
lazy from storyline.jobs.collect.watch import Watcher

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
    def stamped(text: str) -> str:
        return f"{datetime.now().astimezone():%m-%d %H:%M:%S} {text}"

    return Watcher(graph, lambda text: say(stamped(text)), lambda text: complain(stamped(text)))


def _fetch_recent_text(graph: Graph) -> None:
    fetch_full_text(graph, None, datetime.now(UTC) - _RECENT, _TEXTS_AT_ONCE)
