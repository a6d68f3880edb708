"""A graph in Graphviz's DOT language, with a legend."""

from html import escape

import networkx as nx

from storyline.exports.styling import FONT_SIZE, INK
from storyline.graph.connection import Row

_FONT = f'fontname=Helvetica, fontsize={FONT_SIZE}, fontcolor="{INK}"'
_LETTER = 7  # a generous average width, in points


def dot(drawn: nx.Graph) -> str:
    """The file names its own layout engine, so that plain `dot` keeps each node in its place."""
    kind, arrow = ("digraph", "->") if drawn.is_directed() else ("graph", "--")
    lines = [
        f"graph [layout=neato, inputscale=72, outputorder=edgesfirst, pad=0.4, {_FONT}]",
        f"graph [labelloc=t, labeljust=l, label=<{_legend(drawn)}>]",
        f"node [shape=circle, style=filled, fixedsize=shape, penwidth=0, {_FONT}]",
        "edge [arrowsize=0.5]",
    ]
    for id, node in drawn.nodes(data=True):
        label, radius = node.pop("label"), node.pop("size")
        node |= {"pos": f"{node.pop('x')},{node.pop('y')}!", "width": round(radius / 36, 3)}
        lines.append(f"{_quoted(id)} {_listed(node)} [label=<{_label(label, radius, drawn)}>]")
    for a, b, edge in drawn.edges(data=True):
        edge["penwidth"] = edge.pop("size")
        lines.append(f"{_quoted(a)} {arrow} {_quoted(b)} {_listed(edge)}")
    return f"{kind} {_quoted(drawn.name)} {{\n" + "".join(f"  {line};\n" for line in lines) + "}"


def _label(text: str, radius: float, drawn: nx.Graph) -> str:
    """Graphviz centres a label on its node, so an empty cell pushes the text clear of the circle.

    A directed graph's edges run down the page, so its labels go to the right; others go below.
    """
    if drawn.is_directed():
        width = _LETTER * len(text)
        rows = (
            f'<tr><td width="{width + 2 * radius + 10:.0f}"></td>'
            f'<td width="{width}" align="left">{_in_html(text)}</td></tr>'
        )
    else:
        gap = f'<tr><td height="{2 * radius + FONT_SIZE + 4:.0f}"></td></tr>'
        rows = f"{gap}<tr><td>{_in_html(text)}</td></tr>"
    return f'<table border="0" cellspacing="0" cellpadding="0">{rows}</table>'


def _legend(drawn: nx.Graph) -> str:
    lines = [f"<b>{_in_html(drawn.name)} </b>"] + [
        f'<font color="{colour}">{symbol} </font>{_in_html(meaning)}'
        for symbol, colour, meaning in drawn.graph["legend"]
    ]
    rows = "".join(f'<tr><td align="left">{line}</td></tr>' for line in lines)
    return f'<table border="0" cellspacing="0">{rows}</table>'


def _in_html(text: str) -> str:
    """Graphviz reads backslashes in its HTML labels too."""
    return escape(text).replace("\\", "\\\\")


def _listed(values: Row) -> str:
    return f"[{', '.join(f'{name}={_quoted(value)}' for name, value in values.items())}]"


def _quoted(value: object) -> str:
    """Graphviz reads backslashes and HTML's entities in text."""
    return '"' + str(value).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'
