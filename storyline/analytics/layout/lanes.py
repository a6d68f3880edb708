"""A lineage in rows and lanes: time runs down the rows, and each branch keeps to one lane."""

from collections import defaultdict
from itertools import count

import networkx as nx

from storyline.analytics.layout.branches import branches


def rows_and_lanes(lineage: nx.DiGraph) -> dict[str, tuple[int, int]]:
    """Each node's row and lane. Nodes have `began`, and perhaps `articleCount`.

    The heaviest branch runs down lane 0. Each other takes the nearest free lane to the branch that
    it leaves or joins.

    >>> lineage = nx.DiGraph()
    >>> lineage.add_nodes_from((node, {"began": at}) for node, at in zip("abcd", (1, 2, 2, 9)))
    >>> lineage.add_edges_from(["ab", "ac", "cd"])
    >>> rows_and_lanes(lineage)
    {'a': (0, 0), 'c': (1, 0), 'd': (2, 0), 'b': (1, 1)}
    """
    times = dict(lineage.nodes(data="began"))
    number = {at: i for i, at in enumerate(sorted(set(times.values())))}
    row: dict[str, int] = {}
    for node in nx.topological_sort(lineage):
        row[node] = max([number[times[node]], *(row[own] + 1 for own in lineage.pred[node])])

    places: dict[str, tuple[int, int]] = {}
    taken: defaultdict[int, set[int]] = defaultdict(set)
    sizes = dict(lineage.nodes(data="articleCount", default=1))
    for branch in _outwards(lineage, branches(sizes, list(lineage.edges))):
        # A branch holds its lane until it reaches what it merges into.
        last = max([row[branch[-1]], *(row[heir] - 1 for heir in lineage.succ[branch[-1]])])
        rows = range(row[branch[0]], last + 1)
        near = [
            places[n][1] for own in branch for n in nx.all_neighbors(lineage, own) if n in places
        ]
        home = near[0] if near else 0
        lanes = (
            home + side * step for step in count() for side in ((-1, 1) if home < 0 else (1, -1))
        )
        lane = next(lane for lane in lanes if taken[lane].isdisjoint(rows))
        taken[lane].update(rows)
        places |= {node: (row[node], lane) for node in branch}
    return places


def _outwards(lineage: nx.DiGraph, branches: list[list[str]]) -> list[list[str]]:
    """The branches in an order in which each, where it can, touches an earlier one."""
    number = {node: i for i, branch in enumerate(branches) for node in branch}
    touching = nx.empty_graph(len(branches))
    touching.add_edges_from((number[source], number[target]) for source, target in lineage.edges)
    return [
        branches[i]
        for part in nx.connected_components(touching)
        for i in nx.bfs_tree(touching, min(part), sort_neighbors=sorted)
    ]
