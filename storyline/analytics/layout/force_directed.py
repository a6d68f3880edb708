"""A network spread out so that groups stand apart and no label covers another."""

from collections.abc import Mapping
from math import sqrt

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
Pair = tuple[float, float]

_TIE = 80  # the length of a middling tie within a group
_BETWEEN_GROUPS = 2.5  # times that
_SQUEEZE = 0.7  # a power of the distances, which keeps far outposts near
_MARGIN = 30  # round each connected part
_ROUNDS = 150


def spread(
    network: nx.Graph, groups: Mapping[str, object], boxes: Mapping[str, Pair]
) -> dict[str, Pair]:
    """Centres for boxes of these widths and heights, none overlapping; y runs upward.

    Each connected part is laid out by itself, and the parts are set in rows, the largest first.
    """
    nodes = list(network)
    if not nodes:
        return {}
    lengths = nx.empty_graph(len(nodes))
    number = {node: i for i, node in enumerate(nodes)}
    for one, other, weight in network.edges(data="weight"):
        apart = 1 if groups[one] == groups[other] else _BETWEEN_GROUPS
        lengths.add_edge(number[one], number[other], weight=apart * (1.5 - weight))
    sizes = np.array([boxes[node] for node in nodes], float)
    parts = sorted(map(sorted, nx.connected_components(lengths)), key=len, reverse=True)
    centres = np.zeros_like(sizes)
    for part in parts:
        # Wide labels need a wide page.
        stretch = (sizes[part, 0].mean() / sizes[part, 1].mean()) ** 0.25, 1
        centres[part] = _separated(_stressed(lengths, part) * stretch, sizes[part])
    _set_in_rows(centres, sizes, parts)
    centres -= (centres.min(0) + centres.max(0)) / 2
    return {node: (x, y) for node, (x, y) in zip(nodes, centres.round(1).tolist(), strict=True)}


def _stressed(lengths: nx.Graph, part: list[int]) -> Points:
    """Places as far apart as the shortest paths between them are long, as nearly as can be.

    It starts from classical scaling, and improves by stress majorisation (Gansner, Koren, North).
    """
    wanted = _TIE * nx.floyd_warshall_numpy(lengths.subgraph(part), part) ** _SQUEEZE
    if len(part) < 3:  # one above the other, since labels are wide
        return np.column_stack([np.zeros(len(part)), -wanted[0] / 2])
    centring = np.eye(len(part)) - 1 / len(part)
    values, vectors = np.linalg.eigh(centring @ wanted**2 @ centring / -2)
    places: Points = vectors[:, :-3:-1] * np.sqrt(values[:-3:-1].clip(0))
    places += np.random.default_rng(0).normal(0, 5, places.shape)  # parts twins
    pulls = 1 / (wanted + np.diag(np.full(len(part), np.inf))) ** 2
    solver = np.linalg.pinv(_laplacian(pulls), rcond=1e-10, hermitian=True)
    for _ in range(_ROUNDS):
        distances = np.linalg.norm(places[:, None] - places, axis=2).clip(1e-6)
        places = solver @ (_laplacian(pulls * wanted / distances) @ places)
    return places


def _laplacian(weights: Points) -> Points:
    laplacian: Points = np.diag(weights.sum(1)) - weights
    return laplacian


def _separated(places: Points, sizes: Points) -> Points:
    """Push overlapping boxes apart the shorter way. Where that is slow, all move outward too."""
    one, other = np.triu_indices(len(places), 1)
    needed = (sizes[one] + sizes[other]) / 2
    rounds = 0
    while True:
        gaps = places[one] - places[other]
        overlaps = needed - np.abs(gaps)
        [hit] = np.nonzero(np.minimum(*overlaps.T) > 0)
        if not len(hit):
            return places
        axis = overlaps[hit].argmin(1)
        push = np.copysign(overlaps[hit, axis] / 2 + 1, gaps[hit, axis])
        np.add.at(places, (one[hit], axis), push)
        np.add.at(places, (other[hit], axis), -push)
        if (rounds := rounds + 1) > 20:
            places *= 1.01


def _set_in_rows(centres: Points, sizes: Points, parts: list[list[int]]) -> None:
    lows = [(centres[part] - sizes[part] / 2).min(0) for part in parts]
    highs = [(centres[part] + sizes[part] / 2).max(0) for part in parts]
    extents = [high - low + _MARGIN for low, high in zip(lows, highs, strict=True)]
    page = max(*(w for w, _ in extents), sqrt(1.6 * sum(w * h for w, h in extents)), 0)
    left = top = bottom = 0.0
    for part, low, high, (width, height) in zip(parts, lows, highs, extents, strict=True):
        if left + width > page:
            left, top = 0, bottom
        centres[part] += left - low[0], top - high[1]
        left, bottom = left + width, min(bottom, top - height)
