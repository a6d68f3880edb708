"""The command line. Commands import what they need when they run, so `--help` is instant."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from storyline import __version__
from storyline.cli import (
    alerts,
    backfill,
    backup,
    blindspots,
    check,
    collections,
    compare,
    corrections,
    curate,
    db,
    dossier,
    entities,
    export,
    follow,
    fulltext,
    group,
    hot,
    ingest,
    judge,
    outlets,
    query,
    rebuild,
    remove,
    search,
    serve,
    show,
    source,
    sweep,
    themes,
    timeline,
    together,
    top,
    topic,
    watch,
    wording,
)
from storyline.cli.terminal import complain
from storyline.errors import StorylineError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_PANELS: dict[str, Sequence[Callable[..., None]]] = {
    "Start": (serve.demo, ingest.ingest, serve.serve),
    "Collect": (watch.watch, backfill.backfill, fulltext.fulltext),
    "Read": (
        top.top,
        timeline.timeline,
        show.show,
        search.search,
        entities.entity,
        entities.entities,
        together.together,
        themes.themes,
        outlets.outlets,
        collections.collections,
        query.query,
        export.export,
    ),
    "Measure": (hot.hot, compare.compare, wording.wording, blindspots.blindspots, sweep.sweep),
    "Follow": (follow.follow, follow.unfollow, alerts.alerts),
    "Correct": (
        corrections.merge,
        corrections.move,
        corrections.detach,
        corrections.retitle,
        corrections.corrections,
        corrections.undo,
    ),
    "Maintain": (rebuild.rebuild, backup.backup, backup.restore, check.check, remove.remove),
}
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.add_typer(source.app, name="source", rich_help_panel="Collect")
app.add_typer(topic.app, name="topic", rich_help_panel="Measure")
app.add_typer(dossier.app, name="dossier", rich_help_panel="Measure")
app.add_typer(group.app, name="group", rich_help_panel="Measure")
app.add_typer(judge.app, name="judge", rich_help_panel="Measure")
app.add_typer(curate.app, name="curate", rich_help_panel="Correct")
app.add_typer(db.app, name="db", rich_help_panel="Maintain")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"storyline {__version__}")
        raise typer.Exit


@app.callback()
def _storyline(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Turn news into a graph of stories: where each began, split, merged, died and came back."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # news is not ASCII, whatever the locale says
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    # An ingest makes millions of long-lived objects, which the collector would keep re-examining.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)  # a last collection would be a quarter of a short command's time
    # Neo4j and the workers need the other cores, and numpy's idle threads would spin on them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app(prog_name="storyline")
    except StorylineError as error:
        complain(error)
        sys.exit(1)
