"""The label, place, size and colour of each node, and the size and colour of each edge."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from math import sqrt
from zoneinfo import ZoneInfo

import networkx as nx

from storyline.analytics.layout.force_directed import spread
from storyline.analytics.layout.lanes import lanes
from storyline.graph.values import caption

FONT_SIZE = 11
INK = "#1f2933"

# Pale enough for a label to be read over them.
_PALETTE = (
    "#8fbce6 #f5b26e #8fcfa8 #ee98a2 #bfa9e3 #ecd263 #7ad0d9 #d1ae8d "
    "#e6a0d0 #a9c25d #8f9fe8 #f08a66"
)
_GREY, _CARRYING_ON, _TIE = "#c3c9d0", "#8fbce6", "#cfd4db"
_EVENTS = {
    "split": "#f5b26e",
    "offshoot": "#f5b26e",
    "merge": "#bfa9e3",
    "resurgence": "#ee98a2",
    "genesis": "#8fcfa8",
    "death": _GREY,
}
_KINDS = {
    "overlap": "#9aa5b1",
    "sequel": "#4a6f98",
    "offshoot": "#e08a2e",
    "resurgence": "#d1495b",
    "manual": "#d1495b",
}
_SMALLEST, _LARGEST = 6, 28  # radii
_LETTER = 0.54 * FONT_SIZE  # an average width
_LABELS = 2 * FONT_SIZE + 14  # the height that a node keeps free for labels
_SIZE_NAMES = {"chainCount": "stories in common"}
_LANE, _ROW = 440, 76


def dress_lineage(lineage: nx.DiGraph, timezone: str) -> None:
    """Time runs down the page and leads each label. Size is articles; colour is what happens."""
    _dress(lineage, "articleCount")
    times = {
        id: datetime.fromisoformat(at).astimezone(ZoneInfo(timezone))
        for id, at in lineage.nodes(data="began")
    }
    clock = "%m-%d %H:%M" if any(at.hour or at.minute for at in times.values()) else "%m-%d"
    rows = _rows(lineage)
    spans = {id: (row, row) for id, row in rows.items()}
    names = {}
    for id, lane in lanes(spans, dict(lineage.nodes("articleCount")), list(lineage.edges)).items():
        node = lineage.nodes[id]
        event = next((event for event in _EVENTS if event in node["events"]), "continuance")
        node.update(
            label=f"{times[id]:{clock}} · {node['label']}",
            x=float(lane * _LANE),
            y=float(-rows[id] * _ROW),
            color=_EVENTS.get(event, _CARRYING_ON),
        )
        names[node["color"]] = event
    _add_legend(lineage, names, "Time runs down the page. Size is articles.")


def _rows(lineage: nx.DiGraph) -> dict[str, int]:
    """One row for each distinct time, with every node below its predecessors."""
    began = dict(lineage.nodes(data="began"))
    rank = {at: i for i, at in enumerate(sorted(set(began.values())))}
    rows: dict[str, int] = {}
    for id in nx.topological_sort(lineage):
        rows[id] = max([rank[began[id]], *(rows[parent] + 1 for parent in lineage.pred[id])])
    return rows


def dress_network(network: nx.Graph, groups: Mapping[str, object], by: str) -> None:
    """Size is the attribute `by`. The weightiest groups have a colour each; the rest are grey.

    The legend names a group after its largest node: by its theme, or else by its label.
    """
    _dress(network, by)
    weights: Counter[object] = Counter()
    for id, size in network.nodes(data="size"):
        weights[groups[id]] += size
    colours = dict(zip(dict(weights.most_common()), _PALETTE.split(), strict=False))
    boxes = {
        id: (max(2 * node["size"], _LETTER * len(node["label"])) + 12, 2 * node["size"] + _LABELS)
        for id, node in network.nodes(data=True)
    }
    for id, (x, y) in spread(network, groups, boxes).items():
        network.nodes[id].update(x=x, y=y, color=colours.get(groups[id], _GREY))
    names: dict[str, str] = {}
    for node in sorted(network.nodes.values(), key=lambda node: -node["size"]):
        name = node.get("themeLabel", node["label"])
        names.setdefault(node["color"], "others" if node["color"] == _GREY else name)
    _add_legend(network, names, f"Size is {_SIZE_NAMES.get(by, by)}.")


def _add_legend(drawn: nx.Graph, node_colours: Mapping[str, str], note: str) -> None:
    """The legend is a list of (symbol, colour, meaning)."""
    edges = sorted({(edge["color"], edge["kind"]) for edge in drawn.edges.values()})
    kinds = {colour: " or ".join(k for c, k in edges if c == colour) for colour, _ in edges}
    drawn.graph["legend"] = [
        *(("●", colour, name) for colour, name in node_colours.items()),
        *(("▬", colour, f"tie: {kind}") for colour, kind in kinds.items() if len(kinds) > 1),
        ("", _GREY, note),
    ]


def _dress(drawn: nx.Graph, by: str) -> None:
    most = max((value for _, value in drawn.nodes(data=by)), default=0) or 1
    for _, node in drawn.nodes(data=True):
        size = _SMALLEST + (_LARGEST - _SMALLEST) * sqrt(max(node[by], 0) / most)
        node.update(label=caption(node["label"]), size=round(size, 1))
    for source, target, edge in drawn.edges(data=True):
        one, other = drawn.nodes[source], drawn.nodes[target]
        # The time that the two have in common or, with none, the time between them.
        ends = max(one["began"], other["began"]), min(one["ended"], other["ended"])
        edge.update(
            began=min(ends),
            ended=max(ends),
            size=round(0.8 + 2.4 * edge["weight"], 2),
            color=_KINDS.get(edge["kind"], _TIE),
        )
