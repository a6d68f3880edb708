"""Entities, joined by the chains that they share, as a networkx graph."""

import networkx as nx

from storyline.api.client import asker
from storyline.exports.graph_queries import period, read, tidy, timezone
from storyline.exports.request import Wanted
from storyline.exports.styling import dress_network
from storyline.graph.connection import Graph
from storyline.services import entity_lookup, entity_network

_ENTITIES = """query ($collection: String, $during: Period, $first: Int) {
    entities(collection: $collection, during: $during, first: $first) { nodes { id name type } }
}"""


def network_graph(graph: Graph, asked: Wanted) -> nx.Graph:
    """With an entity at its centre, only that entity's chains count."""
    collection = asked.collection
    during = asked.span(timezone(graph, collection))
    scope = {"collection": collection, "during": period(during), "first": asked.limit}
    if asked.subjects:
        centre = entity_lookup.require(graph.read, asked.subject["entity"])
        network = entity_network.around(graph.read, centre.id, collection, during, asked.limit)
        network.graph.update(name=centre.name, query={"entity": centre.id, **scope})
    else:
        network = nx.Graph(name="Entities")
        entities = read(asker(graph), network, _ENTITIES, **scope)["entities"]["nodes"]
        network.update(entity_network.among(graph.read, entities, collection, during))
    for _, node in network.nodes(data=True):
        node.update(tidy({name: node.pop(name) for name in entity_network.FIGURES}))
    groups = nx.get_node_attributes(network, "community")
    dress_network(network, groups, by="chainCount" if asked.subjects else "salience")
    return network
