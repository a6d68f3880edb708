"""`query`."""

import json
import sys
from typing import Annotated

import typer

from storyline.cli.session import executing
from storyline.cli.terminal import print_json
from storyline.errors import InputError


def query(
    graphql: Annotated[str, typer.Argument(help="A query or mutation; - reads standard input.")],
    variables: Annotated[str, typer.Option(help="A JSON object.")] = "{}",
) -> None:
    """Run GraphQL and print the JSON response."""
    try:
        values = dict(json.loads(variables))
    except (ValueError, TypeError) as error:
        raise InputError(f"--variables is not a JSON object ({error}).") from error
    text = sys.stdin.read() if graphql == "-" else graphql
    if not text.strip():
        raise InputError("The query is empty; try '{ chains { nodes { headline } } }'.")
    with executing() as execute:
        response = execute(text, values)
    print_json(response)
    if "errors" in response:
        raise typer.Exit(1)
