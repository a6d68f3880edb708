"""A saga's chains, and which led to which, as a networkx graph."""

import networkx as nx

from storyline.api.client import asker
from storyline.errors import NotFoundError
from storyline.exports.graph_queries import period, read, related_ties, tidy, timezone
from storyline.exports.request import Wanted
from storyline.exports.styling import dress_lineage
from storyline.graph.connection import Graph

_SAGA = "query ($id: ID!) { saga(id: $id) { id title collection } }"
_CHAINS = """query ($saga: ID!, $during: Period) { saga(id: $saga) {
    chains(during: $during, first: 10000) {
        nodes {
            id headline began ended articleCount outletCount salience
            related { direction kind score terms chain { id } }
        }
    }
} }"""


def saga_graph(graph: Graph, asked: Wanted) -> nx.DiGraph:
    """Edges run forward in time, as a lineage's do."""
    ask, id = asker(graph), asked.subject["saga"]
    saga = ask(_SAGA, id=id)["saga"]
    if saga is None:
        raise NotFoundError(f'There is no saga "{id}"; `storyline top --by saga` lists some.')
    drawn, zone = nx.DiGraph(name=saga["title"]), timezone(graph, saga["collection"])
    found = read(ask, drawn, _CHAINS, saga=saga["id"], during=period(asked.span(zone)))
    related = {chain["id"]: chain.pop("related") for chain in found["saga"]["chains"]["nodes"]}
    for chain in found["saga"]["chains"]["nodes"]:
        drawn.add_node(chain.pop("id"), label=chain["headline"], **tidy(chain))
    drawn.add_edges_from(related_ties(related))
    for id, node in drawn.nodes(data=True):
        kinds = sorted({kind for _, _, kind in drawn.in_edges(id, data="kind")})
        node["events"] = " ".join(kinds) or "genesis"
    dress_lineage(drawn, zone)
    return drawn
