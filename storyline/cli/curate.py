"""`curate`: users' decisions about entities."""

from typing import Annotated

import typer

from storyline.cli.session import ask_once, opened
from storyline.cli.terminal import counted, progress_bar, say
lazy from storyline.jobs.edit.curate import link_to_wikidata

app = typer.Typer(no_args_is_help=True, help="Merge, split, rename or hide entities.")

Name = Annotated[str, typer.Argument(help="An entity's name, alias or id.")]


@app.command()
def merge(name: Name, into: Name) -> None:
    """Make one entity of two."""
    _edit("mergeEntities", "into", "String!", name, into)


@app.command()
def split(name: Name, alias: str) -> None:
    """Make one of an entity's aliases an entity of its own."""
    _edit("splitEntity", "alias", "String!", name, alias)


@app.command()
def rename(
    name: Name,
    to: Annotated[str | None, typer.Argument(help="Else its commonest spelling.")] = None,
) -> None:
    """Set the name that is shown."""
    _edit("renameEntity", "to", "String", name, to)


@app.command()
def hide(name: Name, undo: Annotated[bool, typer.Option("--undo")] = False) -> None:
    """Keep an entity out of lists and exports."""
    _edit("hideEntity", "hidden", "Boolean!", name, not undo)


@app.command()
def wikidata(
    top: Annotated[int, typer.Option(min=1, help="How many of the most mentioned.")] = 200,
) -> None:
    """Find entities' Wikidata ids. This sends their names to Wikidata."""
    with opened() as graph, progress_bar() as progress:
        asked, found = link_to_wikidata(graph, top, progress)
    say(f"Looked up {counted(asked, 'name')}, and linked {found:,}.")


def _edit(mutation: str, argument: str, type: str, name: str, value: object) -> None:
    entity = ask_once(
        f"""mutation ($name: String!, $value: {type}) {{
            {mutation}(name: $name, {argument}: $value) {{ name hidden articleCount }}
        }}""",
        name=name,
        value=value,
    )
    hidden = ", hidden" if entity["hidden"] else ""
    say(f"{entity['name']}: {counted(entity['articleCount'], 'article')}{hidden}.")
