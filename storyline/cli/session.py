"""A command's way to the settings, the graph and the GraphQL schema."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from typing import Any

from storyline.api.client import Ask, asker, data_of, settings
from storyline.errors import NotFoundError
lazy from storyline.api import schema
lazy from storyline.cli.resident import Resident
lazy from storyline.graph.connection import Graph
lazy from storyline.jobs.upkeep.upgrade import open_graph

__all__ = [
    "Ask",
    "ask_once",
    "asker",
    "asking",
    "chosen_collection",
    "common_timezone",
    "executing",
    "opened",
    "settings",
    "start_resident",
]


@contextmanager
def opened(serving: bool = False, **options: Any) -> Iterator[Graph]:
    """Options that are not None take the place of the settings of the same name."""
    given = {name: value for name, value in options.items() if value is not None}
    with open_graph(settings(**given), serving=serving) as graph:
        yield graph


def start_resident() -> None:
    """For a long job, so that the commands that are typed meanwhile, or next, start quickly."""
    with closing(Resident(settings())) as resident:
        resident.start_if_missing()


@contextmanager
def executing() -> Iterator[Callable[[str, dict[str, Any]], dict[str, Any]]]:
    """A function that gives GraphQL's response: from the resident process, or else from this."""
    with ExitStack() as stack:
        resident = stack.enter_context(closing(Resident(settings())))

        @cache
        def graph() -> Graph:
            graph = stack.enter_context(opened())
            resident.start_if_missing()
            return graph

        def execute(query: str, variables: dict[str, Any]) -> dict[str, Any]:
            if response := resident.answer(query, variables):
                return response
            return schema.execute(graph(), query, variables)

        yield execute


@contextmanager
def asking() -> Iterator[Ask]:
    with executing() as execute:
        yield lambda query, /, **variables: data_of(execute(query, variables))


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
