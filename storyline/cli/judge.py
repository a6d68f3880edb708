"""`judge`: sheets for judges, and training regression salience on their ranks."""

from datetime import datetime
from pathlib import Path
from typing import Annotated
lazy from zoneinfo import ZoneInfo

import typer

from storyline.cli.options import OneCollection
from storyline.cli.session import asker, chosen_collection, opened
from storyline.cli.terminal import counted, print_table, say
from storyline.errors import InputError, NotFoundError
from storyline.table_formats import Table
lazy from storyline import exports
lazy from storyline.analytics.salience.regression import thesis_regression
lazy from storyline.jobs.edit import salience_model

app = typer.Typer(no_args_is_help=True, help="Train regression salience on your own judgements.")


@app.command()
def sheet(
    output: Annotated[Path, typer.Option("--output", "-o", help="A new .csv or .tsv file.")],
    at: Annotated[datetime | None, typer.Option(help="Else the latest edition.")] = None,
    collection: OneCollection = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=2, help="The top this many.")] = 25,
) -> None:
    """Write an edition's top-level stories, shuffled, for judges to rank from 1."""
    with opened() as graph:
        chosen = chosen_collection(ask := asker(graph), collection)
        edition = ask(
            """query ($c: String!, $at: DateTime) { edition(collection: $c, at: $at) {
                at snapshots { id headline parent { id } chain { id } lead { url summary } }
            } }""",
            c=chosen["name"],
            at=at and at.replace(tzinfo=ZoneInfo(chosen["timezone"])).isoformat(),
        )["edition"]
    if edition is None:
        raise NotFoundError(f"{chosen['name']} has no edition by then; try a later --at.")
    stories = {s["chain"]["id"]: s for s in reversed(edition["snapshots"]) if not s["parent"]}
    shown = sorted(stories.values(), key=edition["snapshots"].index)[:limit]
    page = f"{chosen['name']} {edition['at']}"
    # Snapshots' ids are hashes, so their order hides the page's own from the judges.
    rows = [
        {"rank": None, "edition": page, **s, **s["lead"], "chain": s["chain"]["id"]}
        for s in sorted(shown, key=lambda s: s["id"])
    ]
    table = Table(("rank", "headline", "summary", "url", "chain", "edition"), rows)
    write = exports.writer(output.suffix)
    try:
        with output.open("x", encoding="utf-8-sig", newline="") as file:
            write(table, file)
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from error
    say(f"Wrote {counted(len(rows), 'row')} to {output}. Give each judge a copy to rank from 1.")


@app.command()
def train(
    sheets: Annotated[list[str], typer.Argument(help="The filled-in sheets.")],
    pairwise: Annotated[
        bool, typer.Option("--pairwise", help="Rank pairs, not LassoLars.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only report.")] = False,
) -> None:
    """Fit regression salience to judges' ranks, and score the collection's chains with it."""
    with opened() as graph:
        result = salience_model.train(graph, sheets, pairwise)
        name = result.collection
        if not dry_run:
            salience_model.adopt(graph, name, result.model)
    agreement = "unknown" if result.agreement is None else f"{result.agreement:.2f}"
    say(f"{result.stories:,} stories ranked, in {counted(result.judges, 'column')} of ranks.")
    say(f"Judges' agreement (mean Spearman): {agreement}")
    say(
        f"Cross-validated R²: {result.r_squared:.2f}; "
        f"for best position alone, {result.r_squared_of_position:.2f}\n"
    )
    weights = ("intercept", result.model.intercept), *result.model.weights
    print_table(("feature", "weight"), ((feature, f"{w:+.4f}") for feature, w in weights))
    if not dry_run:
        say(f"\n{name} now uses it. `storyline judge reset` goes back to the default.")


@app.command()
def reset(
    collection: OneCollection = None,
    thesis: Annotated[
        bool, typer.Option("--thesis", help="Use the fit to the thesis's judges instead.")
    ] = False,
) -> None:
    """Go back to the default regression."""
    with opened() as graph:
        name = chosen_collection(asker(graph), collection)["name"]
        salience_model.adopt(graph, name, thesis_regression() if thesis else None)
    say(f"{name} uses the {"thesis's" if thesis else 'default'} regression.")
