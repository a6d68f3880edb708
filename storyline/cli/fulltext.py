"""`storyline fulltext`: fetch and analyse articles' full text."""

from datetime import UTC
from typing import Annotated

import typer

from storyline.cli.options import AnyCollection, Since
from storyline.cli.session import opened
from storyline.cli.terminal import progress_bar, say
lazy from storyline.jobs.collect.full_text import fetch_full_text


def fulltext(
    collection: AnyCollection = None,
    since: Since = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, help="The newest this many.")
    ] = 1000,
) -> None:
    """Fetch articles' own pages, where robots.txt allows, and analyse their full text."""
    with opened() as graph, progress_bar() as progress:
        start = since and since.replace(tzinfo=UTC)
        outcomes = fetch_full_text(graph, collection, start, limit, progress)
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.most_common())
    say(f"{counts or 'No article is waiting'}.")
