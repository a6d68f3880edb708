"""Options that several commands share."""

from datetime import datetime, timedelta
from typing import Annotated, Any
from zoneinfo import ZoneInfo

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
Limit = Annotated[int, typer.Option("--limit", "-n", min=1, help="How many to list.")]
AnyCollection = Annotated[
    str | None, typer.Option("--collection", "-c", help="Only this collection.")
]
OneCollection = Annotated[
    str | None,
    typer.Option("--collection", "-c", help="The collection; by default the one changed last."),
]
Country = Annotated[str | None, typer.Option(help="Only about this country: a name or ISO code.")]
Language = Annotated[str | None, typer.Option(help="Only in this language, such as en or pl.")]
Categories = Annotated[
    str | None,
    typer.Option("--category", help="Only these, as in politics,world; not-sport leaves one out."),
]
_DAY: dict[str, Any] = {"formats": ["%Y-%m-%d"], "metavar": "YYYY-MM-DD"}
Since = Annotated[datetime | None, typer.Option(help="From this day on.", **_DAY)]
Until = Annotated[datetime | None, typer.Option(help="Up to and including this day.", **_DAY)]


def days(since: datetime | None, until: datetime | None, timezone: str) -> dict[str, str]:
    """A GraphQL `Period` for whole days on a collection's clock."""
    ends = {"from": since, "to": until and until + timedelta(days=1)}
    zone = ZoneInfo(timezone)
    return {name: day.replace(tzinfo=zone).isoformat() for name, day in ends.items() if day}
