"""Graphs as files for Gephi, yEd, Cytoscape.js, graphology and Graphviz."""

import json
import re
from collections.abc import Callable
from typing import IO, Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import networkx as nx

from storyline.exports.dot import dot
from storyline.exports.styling import FONT_SIZE, INK
from storyline.graph.connection import Row

_FORBIDDEN = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_GEXF_TYPES = {int: "integer", float: "double", str: "string"}


def write(extension: str, drawn: nx.Graph, file: IO[str]) -> Row:
    """Control characters, most of which XML forbids, become spaces in every format."""
    plain = drawn.__class__(**_legible({"name": drawn.name}))
    if extension == ".dot":
        plain.graph["legend"] = [
            (symbol, colour, _FORBIDDEN.sub(" ", meaning))
            for symbol, colour, meaning in drawn.graph.get("legend", ())
        ]
    plain.add_nodes_from((id, _legible(node)) for id, node in drawn.nodes(data=True))
    plain.add_edges_from((a, b, _legible(edge)) for a, b, edge in drawn.edges(data=True))
    file.write(WRITERS[extension](plain) + "\n")
    return {"nodes": len(plain), "edges": plain.size()}


def _legible(row: Row) -> Row:
    return {k: _FORBIDDEN.sub(" ", v) if isinstance(v, str) else v for k, v in row.items()}


def _gexf(drawn: nx.Graph) -> str:
    """networkx's own writer calls date-times dates, and stamps the file with the day."""
    spaces = {"xmlns": "http://gexf.net/1.3", "xmlns:viz": "http://gexf.net/1.3/viz"}
    root = Element("gexf", spaces, version="1.3")
    meta = SubElement(root, "meta")
    SubElement(meta, "creator").text = "Storyline"
    SubElement(meta, "description").text = drawn.name
    timing = {"mode": "dynamic", "timeformat": "dateTime", "timerepresentation": "interval"}
    body = SubElement(root, "graph", timing, defaultedgetype=_direction(drawn))
    members = {
        "node": [({"id": id}, node) for id, node in drawn.nodes(data=True)],
        "edge": [
            ({"id": f"{a}-{b}", "source": a, "target": b}, edge)
            for a, b, edge in drawn.edges(data=True)
        ],
    }
    declared = {kind: SubElement(body, "attributes", {"class": kind}) for kind in members}
    for kind, elements in members.items():
        group = SubElement(body, f"{kind}s")
        types: dict[str, str] = {}
        for ends, values in elements:
            types |= _add_gexf(SubElement(group, kind, ends), dict(values))
        for name, type in types.items():
            SubElement(declared[kind], "attribute", id=name, title=name, type=type)
    indent(root)
    return _DECLARATION + tostring(root, "unicode")


def _add_gexf(element: Element, values: Row) -> dict[str, str]:
    """Fill in a node or an edge, and give the types of its plain attributes."""
    # networkx cannot read the same as `start` and `end` when the time format is dateTime.
    element.set("intervals", f"<[{values['began']}, {values['ended']}]>")
    listed = SubElement(element, "attvalues")
    red, green, blue = map(str, bytes.fromhex(values.pop("color")[1:]))
    SubElement(element, "viz:color", r=red, g=green, b=blue)
    if element.tag == "node":
        element.set("label", values.pop("label"))
        SubElement(element, "viz:size", value=str(values.pop("size")))
        SubElement(element, "viz:position", x=str(values.pop("x")), y=str(values.pop("y")), z="0.0")
    else:
        element.set("weight", str(values.pop("weight")))
        SubElement(element, "viz:thickness", value=str(values.pop("size")))
    for name, value in values.items():
        SubElement(listed, "attvalue", {"for": name, "value": str(value)})
    return {name: _GEXF_TYPES[type(value)] for name, value in values.items()}


def _graphml(drawn: nx.Graph) -> str:
    return _DECLARATION + "\n".join(nx.generate_graphml(drawn))


def _cytoscape(drawn: nx.Graph) -> str:
    """All that `cytoscape()` needs but a container. Its y runs down the page."""
    nodes = [
        {
            "data": {"id": id, "name": node["label"], "diameter": 2 * node["size"], **node},
            "position": {"x": node["x"], "y": -node["y"]},
        }
        for id, node in drawn.nodes(data=True)
    ]
    edges = [
        {"data": {"id": f"{a}-{b}", "source": a, "target": b, **edge}}
        for a, b, edge in drawn.edges(data=True)
    ]
    node_style = {
        "label": "data(label)",
        "width": "data(diameter)",
        "height": "data(diameter)",
        "background-color": "data(color)",
        "color": INK,
        "font-size": FONT_SIZE,
        "text-valign": "bottom",
    }
    edge_style = {
        "width": "data(size)",
        "line-color": "data(color)",
        "curve-style": "straight",
        "target-arrow-color": "data(color)",
        "target-arrow-shape": "triangle" if drawn.is_directed() else "none",
    }
    return _json(
        data=drawn.graph,
        elements={"nodes": nodes, "edges": edges},
        layout={"name": "preset"},
        style=[
            {"selector": "node", "style": node_style},
            {"selector": "edge", "style": edge_style},
        ],
    )


def _graphology(drawn: nx.Graph) -> str:
    return _json(
        attributes=drawn.graph,
        options={"type": _direction(drawn), "multi": False, "allowSelfLoops": False},
        nodes=[{"key": id, "attributes": node} for id, node in drawn.nodes(data=True)],
        edges=[
            {"key": f"{a}-{b}", "source": a, "target": b, "attributes": edge}
            | ({} if drawn.is_directed() else {"undirected": True})
            for a, b, edge in drawn.edges(data=True)
        ],
    )


def _json(**document: Any) -> str:
    return json.dumps(document, ensure_ascii=False, indent=1)


def _direction(drawn: nx.Graph) -> str:
    return "directed" if drawn.is_directed() else "undirected"


WRITERS: dict[str, Callable[[nx.Graph], str]] = {
    ".gexf": _gexf,
    ".graphml": _graphml,
    ".cyjs": _cytoscape,
    ".json": _graphology,
    ".dot": dot,
}
