"""An entity among its neighbours, in two arcs so that every name has a line of its own."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import cos, sqrt

_ROW = 44
_REACH = 19  # percent, from the middle to the farthest node
_MOST_TIES = 16


@dataclass(frozen=True)
class Node:
    x: float
    y: float
    radius: float
    spoke: float  # the thickness of its line to the middle


@dataclass(frozen=True)
class Network:
    height: int
    nodes: list[Node]  # one for each neighbour
    ties: list[str]  # paths between neighbours


def network(weights: Sequence[float], groups: Iterable[Iterable[int]]) -> Network | None:
    """Neighbours that are often in the same groups sit side by side, and are tied."""
    if not weights:
        return None
    together = Counter(pair for group in groups for pair in combinations(sorted(group), 2))
    ring, rest = [0], list(range(1, len(weights)))
    while rest:
        rest.remove(
            nearest := max(rest, key=lambda i: together[min(i, ring[-1]), max(i, ring[-1])])
        )
        ring.append(nearest)

    half = -(-len(ring) // 2)
    height = _ROW * max(half, 2)
    nodes = {}
    for side, arc in ((1, ring[:half]), (-1, ring[half:][::-1])):
        for row, i in enumerate(arc):
            down, size = (row + 0.5) / len(arc), sqrt(weights[i] / max(weights))
            x = 50 + side * _REACH * cos(2.6 * (down - 0.5))
            nodes[i] = Node(x, height * down, 3 + 7 * size, 0.5 + 4 * size**2)
    ties = [_tie(nodes[a], nodes[b], height) for (a, b), _ in together.most_common(_MOST_TIES)]
    return Network(height, [nodes[i] for i in range(len(weights))], ties)


def _tie(one: Node, other: Node, height: int) -> str:
    """A curve that bends toward the middle."""
    x, y = (one.x + other.x + 50) / 3, (one.y + other.y + height / 2) / 3
    return f"M{one.x:.2f},{one.y:.1f}Q{x:.2f},{y:.1f} {other.x:.2f},{other.y:.1f}"
