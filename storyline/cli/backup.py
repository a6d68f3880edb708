"""`backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer

from storyline.cli.session import opened, settings
from storyline.cli.terminal import counted, progress_bar, say
from storyline.errors import InputError
lazy from storyline.jobs.upkeep import backup as job
lazy from storyline.jobs.upkeep.backup import Copied


def backup(
    file: Annotated[Path | None, typer.Argument(help="Such as news.backup.gz.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The same.")] = None,
) -> None:
    """Write the whole graph to one file. The service can keep running."""
    path = file or output
    if path is None or (file and output) or path.name in ("", "-"):
        raise InputError("Name one file to write, as in: storyline backup news.backup.gz")
    with opened() as graph, progress_bar() as progress:
        copied = job.back_up(graph, path, progress)
    instead = ", in place of an earlier backup" * copied.replaced
    say(f"Wrote {_contents(copied)} to {path} ({path.stat().st_size / 1e6:,.1f} MB){instead}.")
    _warn_of_secrets(copied)


def restore(file: Annotated[Path, typer.Argument(help="What `backup` wrote.")]) -> None:
    """Read a backup into an empty graph, with the same ids."""
    with progress_bar() as progress:
        copied = job.restore(settings(), file, progress)
    say(f"Restored {_contents(copied)}, as they were at {copied.made}.")
    _warn_of_secrets(copied)


def _warn_of_secrets(copied: Copied) -> None:
    if copied.without_secrets:
        say(
            f"The backup has no passwords or keys for sources {', '.join(copied.without_secrets)}; "
            "once it is restored, give each whole address to `storyline source add`.",
            "yellow",
        )


def _contents(copied: Copied) -> str:
    collections, articles, chains = (
        counted(copied.labels[label], label.lower()) for label in ("Collection", "Article", "Chain")
    )
    return f"{collections}, {articles} and {chains}"
