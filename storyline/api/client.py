"""An in-process GraphQL client, and the settings, for commands, notebooks and downloads."""

from collections.abc import Callable
from typing import Any
lazy from concurrent.futures import ThreadPoolExecutor

lazy from pydantic import ValidationError

from storyline.errors import InputError, RefusedError
lazy from storyline.api.schema import execute
lazy from storyline.graph.connection import Graph
lazy from storyline.settings import Settings

# Takes GraphQL and its variables, and returns the response's data.
Ask = Callable[..., Any]


def settings(**given: Any) -> "Settings":
    """The environment's settings, overridden by those given."""
    try:
        return Settings(**given)
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        shown = name if name in given else f"STORYLINE_{name.upper()}"
        raise InputError(f"{shown}: {problem['msg']}.") from None


def asker(graph: "Graph") -> Ask:
    def ask(query: str, /, **variables: Any) -> Any:
        # `execute` starts an event loop, and a notebook's own thread is already running one.
        with ThreadPoolExecutor(1) as thread:
            return data_of(thread.submit(execute, graph, query, variables).result())

    return ask


def data_of(response: dict[str, Any]) -> Any:
    if "errors" in response:
        raise RefusedError(response)
    return response["data"]
