"""Entities, joined by the chains that they share, as a networkx graph."""

import networkx as nx

from storyline.analytics.layout.backbone import communities, cosine, strongest_ties
from storyline.api.client import asker
from storyline.exports.graph_queries import FAINT, period, read, tidy, timezone
from storyline.exports.request import Wanted
from storyline.exports.styling import dress_network
from storyline.graph.connection import Graph
from storyline.graph.queries import cooccurrence
from storyline.services import entity_lookup

_ENTITIES = """query ($collection: String, $during: Period, $first: Int) {
    entities(collection: $collection, during: $during, first: $first) { nodes { id name type } }
}"""
_FIGURES = "articleCount", "salience", "began", "ended"


def network_graph(graph: Graph, asked: Wanted) -> nx.Graph:
    """With an entity at its centre, only that entity's chains count."""
    network, collection = nx.Graph(name="Entities"), asked.collection
    during = asked.span(timezone(graph, collection))
    scope = {"collection": collection, "during": period(during), "first": asked.limit}
    centre = None
    if asked.subjects:
        found = entity_lookup.require(graph.read, asked.subject["entity"])
        centre = found.id
        network.graph.update(name=found.name, query={"entity": centre, **scope})
        entities = cooccurrence.companions(graph.read, centre, collection, during, asked.limit)
    else:
        entities = read(asker(graph), network, _ENTITIES, **scope)["entities"]["nodes"]

    rows = cooccurrence.parts(graph.read, [e["id"] for e in entities], collection, during, centre)
    parts = {}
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
                **tidy({name: row[name] for name in _FIGURES}),
            )

    others = {id: profile for id, profile in parts.items() if id != centre}
    network.add_weighted_edges_from(strongest_ties(others))
    groups = communities(network)  # before the centre joins them all
    if centre:
        network.add_weighted_edges_from(
            (centre, id, max(FAINT, cosine(parts[centre], profile)))
            for id, profile in others.items()
        )
    for one, other, edge in network.edges(data=True):
        edge.update(kind="chains", chainCount=len(parts[one].keys() & parts[other].keys()))
    nx.set_node_attributes(network, groups, "community")
    dress_network(network, groups, by="chainCount" if centre else "salience")
    return network
