"""A command's way to the settings, the graph and the GraphQL schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from storyline.api.client import Ask, asker, settings
from storyline.errors import NotFoundError

if TYPE_CHECKING:
    from storyline.graph.connection import Graph

__all__ = [
    "Ask",
    "ask_once",
    "asker",
    "asking",
    "chosen_collection",
    "common_timezone",
    "opened",
    "settings",
]


@contextmanager
def opened(**options: Any) -> Iterator[Graph]:
    """Options that are not None take the place of the settings of the same name."""
    from storyline.jobs.upkeep.upgrade import open_graph

    given = {name: value for name, value in options.items() if value is not None}
    with open_graph(settings(**given)) as graph:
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


def chosen_collection(ask: Ask, name: str | None) -> dict[str, Any]:
    """The named collection or the one changed last, with the names of the `others`."""
    known = {c["name"]: c for c in ask("{ collections { name timezone } }")["collections"]}
    if not known:
        raise NotFoundError("There is no news yet; try `storyline demo` or `storyline ingest`.")
    name = name or next(iter(known))
    # For a name that is not known, the query that follows has the message.
    chosen: dict[str, Any] = known.pop(name, {"name": name, "timezone": "UTC"})
    return chosen | {"others": list(known)}


def common_timezone(ask: Ask, collection: str | None) -> str:
    """The time zone of the named collection, or the one that all share, or else UTC."""
    known = ask("{ collections { name timezone } }")["collections"]
    zones = {each["timezone"] for each in known if collection in (None, each["name"])}
    return str(zones.pop()) if len(zones) == 1 else "UTC"
