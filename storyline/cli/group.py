"""`storyline group`: put outlets in groups, by hand or from a table."""

from typing import Annotated

import typer

from storyline.cli.options import AsJson
from storyline.cli.session import ask_once, opened
from storyline.cli.terminal import counted, print_json, print_table, say
lazy from storyline.graph.queries import outlets
lazy from storyline.ingest.outlet_table import read_groups
lazy from storyline.jobs.edit.outlet_groups import save

_NAMED = 8  # outlets without news, in a message

app = typer.Typer(no_args_is_help=True, help="Group outlets. A group can stand for an outlet.")


@app.command("save")
def save_group(
    name: str,
    outlets: Annotated[list[str], typer.Argument(help="Domains, outlets' names or other groups.")],
) -> None:
    """Store a group, in place of any of that name."""
    _save({name: [outlet for each in outlets for outlet in each.split(",")]}, replacing=False)


@app.command("load")
def load_groups(
    table: Annotated[str, typer.Argument(help='A CSV file with a column "outlet" or "domain".')],
    column: Annotated[
        list[str] | None, typer.Option(help="A column to group by; by default all the others.")
    ] = None,
) -> None:
    """Make a group of each value in a table, such as country:UK, in place of that column's."""
    _save(read_groups(table, column or ()), replacing=True)


def _save(groups: dict[str, list[str]], replacing: bool) -> None:
    with opened() as graph:
        saved = save(graph, groups, replacing)
        absent = sorted(set[str]().union(*saved.values()).difference(outlets.names(graph.read)))
    for name, members in saved.items():
        say(f"{name}: {counted(len(members), 'outlet')}")
    if absent:
        more = f" and {len(absent) - _NAMED:,} more" * (len(absent) > _NAMED)
        say(f"There is no news yet from {', '.join(absent[:_NAMED])}{more}.", "dim")


@app.command("list")
def list_groups(as_json: AsJson = False) -> None:
    """List the groups and their outlets."""
    found = ask_once("{ outletGroups { name outlets } }")
    if as_json:
        print_json(found)
    else:
        rows = ((group["name"], ", ".join(group["outlets"])) for group in found)
        print_table(("group", "outlets"), rows, wrap="outlets")


@app.command("delete")
def delete_group(name: str) -> None:
    """Delete a group, or all those of one kind, such as "country"."""
    deleted = ask_once("mutation ($name: String!) { deleteOutletGroup(name: $name) }", name=name)
    say(f"Deleted {', '.join(deleted)}.")
