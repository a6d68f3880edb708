"""The command line. Only the command that runs is loaded, and it imports what it needs then."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from storyline import __version__, allocator
from storyline.cli.terminal import complain
from storyline.errors import StorylineError

# Each command is the function of its name, in the module of that name or the one before the dot.
# A module that has several under one name has a Typer `app` instead.
_PANELS = {
    "Start": "serve.demo ingest serve",
    "Collect": "watch backfill fulltext source",
    "Read": "top timeline show search entities.entity entities together themes outlets collections "
    "query export",
    "Measure": "hot compare wording blindspots sweep topic dossier group judge",
    "Follow": "follow follow.unfollow alerts",
    "Correct": "corrections.merge corrections.move corrections.detach corrections.retitle "
    "corrections corrections.undo curate",
    "Maintain": "rebuild backup backup.restore check remove db",
}
_COMMANDS = {
    entry.rpartition(".")[2]: (entry.partition(".")[0], panel)
    for panel, entries in _PANELS.items()
    for entry in entries.split()
}


def application(only: str = "") -> typer.Typer:
    """With all the commands, unless `only` names one."""
    app = typer.Typer(
        callback=_storyline,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in [only] if only in _COMMANDS else _COMMANDS:
        module_name, panel = _COMMANDS[name]
        module = import_module(f"{__name__}.{module_name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name, rich_help_panel=panel)
        else:
            app.command(rich_help_panel=panel)(getattr(module, name))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"storyline {__version__}")
        raise typer.Exit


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
    # A thread that has Neo4j's answer would wait 5 ms for one that computes, at each round trip.
    sys.setswitchinterval(0.0005)
    allocator.share_between_threads()
    # Neo4j and the workers need the other cores, and numpy's idle threads would spin on them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        application(*sys.argv[1:2])(prog_name="storyline")
    except StorylineError as error:
        complain(error)
        sys.exit(1)
