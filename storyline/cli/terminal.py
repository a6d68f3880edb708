"""How commands print. News is always printed as text, never as markup."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

lazy from rich import progress
lazy from rich.console import Console
lazy from rich.table import Column, Table

lazy from storyline.jobs.progress import Progress

_PIPED_WIDTH = 200


@cache
def console() -> Console:
    width = None if sys.stdout.isatty() else _PIPED_WIDTH
    return Console(markup=False, highlight=False, emoji=False, width=width)


def say(text: str = "", style: str | None = None) -> None:
    console().print(text, style=style, soft_wrap=True)


def complain(problem: object) -> None:
    print(f"storyline: {problem}", file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, ensure_ascii=False))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[Any]], wrap: str = "") -> None:
    """Numbers align to the right. Only the column named by `wrap` gives way on a narrow screen."""
    rows = list(rows)
    numeric = [any(isinstance(row[i], int | float) for row in rows) for i in range(len(columns))]
    table = Table(
        *(
            Column(name, justify="right" if right else "left", no_wrap=name != wrap)
            for name, right in zip(columns, numeric, strict=True)
        ),
        box=None,
        pad_edge=False,
        padding=(0, 1),
        header_style="dim",
    )
    for row in rows:
        table.add_row(*(number(v) if isinstance(v, int | float) else v or "" for v in row))
    with console().capture() as drawn:
        console().print(table)
    print("\n".join(line.rstrip() for line in drawn.get().splitlines()))


def number(value: float) -> str:
    return f"{value:,.0f}" if isinstance(value, int) or abs(value) >= 100 else f"{value:.1f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def lasting(hours: float) -> str:
    if hours < 1:
        return f"{hours * 60:.0f} min"
    return f"{hours:.0f} h" if hours < 48 else f"{hours / 24:.0f} days"


def local(at: str, timezone: str) -> datetime:
    return datetime.fromisoformat(at).astimezone(ZoneInfo(timezone))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    bar = progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    with bar:
        task = bar.add_task("Starting")
        yield lambda step, done, total: bar.update(
            task, description=step, completed=done, total=total
        )


def counted_nodes(count: int, label: str) -> str:
    noun = re.sub(r"\B([A-Z])", r" \1", label).lower()
    return counted(count, noun).replace("entitys", "entities")
