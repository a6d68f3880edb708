"""A chain's lineage as a networkx graph."""

import networkx as nx

from storyline.api.client import asker
from storyline.errors import LimitError, NotFoundError
from storyline.exports.graph_queries import FAINT, period, read, tidy, timezone
from storyline.exports.request import Wanted
from storyline.exports.styling import dress_lineage
from storyline.graph.connection import Graph

MOST_SNAPSHOTS = 10_000

_CHAIN = "query ($id: ID!) { chain(id: $id) { id headline collection cardinality } }"
_LINK = "source { id } target { id } jaccard dice inclusion exclusion kind"
_SNAPSHOTS = f"""query ($chain: ID!, $during: Period) {{ chain(id: $chain) {{
    lineage(during: $during) {{
        nodes: snapshots {{ id headline began: at ended: at articleCount position salience events }}
        links {{ {_LINK} }}
    }}
}} }}"""
_SEGMENTS = f"""query ($chain: ID!, $during: Period) {{ chain(id: $chain) {{
    lineage(during: $during) {{ condensed {{
        nodes: segments {{
            id headline began ended snapshotCount articleCount position salience events
        }}
        links {{ {_LINK} }}
    }} }}
}} }}"""


def lineage_graph(graph: Graph, asked: Wanted) -> nx.DiGraph:
    ask, id = asker(graph), asked.subject["chain"]
    chain = ask(_CHAIN, id=id)["chain"]
    if chain is None:
        raise NotFoundError(f'There is no chain "{id}"; `storyline top` lists some.')
    if not (asked.condensed or asked.since or asked.until):
        _check_size(chain["cardinality"])
    lineage, zone = nx.DiGraph(name=chain["headline"]), timezone(graph, chain["collection"])
    found = read(
        ask,
        lineage,
        _SEGMENTS if asked.condensed else _SNAPSHOTS,
        chain=chain["id"],
        during=period(asked.span(zone)),
    )["chain"]["lineage"]
    found = found.get("condensed", found)
    _check_size(len(found["nodes"]))
    for node in found["nodes"]:
        events = " ".join(node.pop("events")).lower()
        lineage.add_node(node.pop("id"), label=node["headline"], **tidy(node), events=events)
    for link in found["links"]:
        ends = link.pop("source")["id"], link.pop("target")["id"]
        link["kind"] = link["kind"].lower()
        # Gephi drops an edge of no weight, which a user's merge would be.
        lineage.add_edge(*ends, **tidy({"weight": link["jaccard"] or FAINT, **link}))
    dress_lineage(lineage, zone)
    return lineage


def _check_size(count: int) -> None:
    if count > MOST_SNAPSHOTS:
        raise LimitError(
            f"A lineage has up to {MOST_SNAPSHOTS:,} nodes; condense it, or take a shorter period."
        )
