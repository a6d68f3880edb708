"""What the graphs share as they are read."""

from collections.abc import Iterator
from datetime import UTC, datetime

import networkx as nx

from storyline.api.client import Ask
from storyline.graph import collections
from storyline.graph.connection import Graph, Row
from storyline.graph.queries.listing import Span

FAINT = 0.05  # the weight of a tie that nothing measures


def read(ask: Ask, drawn: nx.Graph, query: str, **variables: object) -> Row:
    """Ask, and keep the question for the manifest."""
    drawn.graph["query"] = {"graphql": query, "variables": variables}
    return dict(ask(query, **variables))


def timezone(graph: Graph, collection: str | None) -> str:
    return "UTC" if collection is None else collections.named(graph.read, collection).timezone


def period(during: Span) -> dict[str, str]:
    """As a GraphQL `Period`."""
    return {name: at.isoformat() for name, at in zip(("from", "to"), during, strict=True) if at}


def related_ties(related: dict[str, list[Row]]) -> Iterator[tuple[str, str, Row]]:
    """The edges among some chains, from earlier to later, given each one's `Chain.related`."""
    for id, edges in related.items():
        for edge in edges:
            if edge["direction"] == "EARLIER" and edge["chain"]["id"] in related:
                weight, shared = round(edge["score"], 4), "; ".join(edge["terms"])
                tie = {"weight": weight, "kind": edge["kind"].lower(), "shared": shared}
                yield edge["chain"]["id"], id, tie


def tidy(row: Row) -> Row:
    """Times as text in UTC, and numbers to a few places."""
    times = {
        key: f"{datetime.fromisoformat(str(row[key])).astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        for key in row.keys() & {"began", "ended"}
    }
    return {k: round(v, 4) if isinstance(v, float) else v for k, v in row.items()} | times
