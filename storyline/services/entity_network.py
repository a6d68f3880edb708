"""Entities, joined by the chains that they share."""

from collections.abc import Sequence

import networkx as nx

from storyline.analytics.layout.backbone import communities, cosine, strongest_ties
from storyline.graph.connection import Row, Run
from storyline.graph.queries import cooccurrence
from storyline.graph.queries.listing import Span

FIGURES = "articleCount", "salience", "began", "ended"
_WEAKEST_SPOKE = 0.05  # keeps every node tied to the centre


def around(run: Run, centre: str, collection: str | None, during: Span, count: int) -> nx.Graph:
    """An entity and those that matter most in its chains. Only its chains count."""
    entities = cooccurrence.companions(run, centre, collection, during, count)
    return among(run, entities, collection, during, centre)


def among(
    run: Run,
    entities: Sequence[Row],
    collection: str | None,
    during: Span,
    centre: str | None = None,
) -> nx.Graph:
    """The strongest ties among some entities, each given by its id, name and type."""
    rows = cooccurrence.parts(run, [e["id"] for e in entities], collection, during, centre)
    network, parts = nx.Graph(), {}
    for entity in entities:
        row = rows[id := entity["id"]]
        if row["chains"]:
            parts[id] = dict(zip(row["chains"], row["relevances"], strict=True))
            network.add_node(
                id,
                label=entity["name"],
                fullName=entity["name"],
                entityType=entity["type"],  # to sigma.js, a node's `type` is how it is drawn
                chainCount=len(parts[id]),
                **{name: row[name] for name in FIGURES},
            )

    others = {id: profile for id, profile in parts.items() if id != centre}
    network.add_weighted_edges_from(strongest_ties(others))
    groups = communities(network)  # before the centre joins them all
    if centre:
        network.add_weighted_edges_from(
            (centre, id, max(_WEAKEST_SPOKE, cosine(parts[centre], profile)))
            for id, profile in others.items()
        )
    for one, other, edge in network.edges(data=True):
        edge.update(kind="chains", chainCount=len(parts[one].keys() & parts[other].keys()))
    nx.set_node_attributes(network, groups, "community")
    return network
