"""A command's way to the settings, the graph and the GraphQL schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from storyline.api.session import Ask, asker, settings

if TYPE_CHECKING:
    from storyline.graph.connection import Graph

__all__ = ["Ask", "ask_once", "asker", "asking", "opened", "settings"]


@contextmanager
def opened() -> Iterator["Graph"]:
    from storyline.graph.schema import open_graph

    with open_graph(settings()) as graph:
        yield graph


@contextmanager
def asking() -> Iterator[Ask]:
    with opened() as graph:
        yield asker(graph)


def ask_once(query: str, **variables: Any) -> Any:
    """The value of a query's or mutation's only field."""
    with asking() as ask:
        [value] = ask(query, **variables).values()
        return value
