"""Progress messages and the download bar. They go to stderr, which scripts do not parse."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn


def announce(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def waiting(message: str) -> Iterator[None]:
    """Show a message on a terminal, and wipe it afterwards."""
    if not sys.stderr.isatty():
        yield
        return
    print(message, end="\r", file=sys.stderr, flush=True)
    try:
        yield
    finally:
        print(" " * len(message), end="\r", file=sys.stderr, flush=True)


@contextmanager
def download_bar(total_bytes: int) -> Iterator[Callable[[int], None]]:
    """Show a bar on a terminal; yields the function that moves it by some bytes."""
    columns = BarColumn(), DownloadColumn(), TimeRemainingColumn()
    hidden = not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=hidden) as bar:
        task = bar.add_task("", total=total_bytes)
        yield lambda size: bar.advance(task, size)
