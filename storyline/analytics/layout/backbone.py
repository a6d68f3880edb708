"""The ties worth drawing, where nearly everything has something in common."""

from collections.abc import Mapping
from heapq import nlargest
from itertools import combinations
from math import fsum, hypot
from operator import itemgetter

import networkx as nx

Parts = Mapping[str, float]  # how much a node has to do with each of some things

_KEPT = 3  # ties for each node
_WEAKEST = 0.08


def cosine(one: Parts, other: Parts) -> float:
    """To four places.

    >>> cosine({"x": 3, "y": 4}, {"x": 1})
    0.6
    """
    product = fsum(one[name] * other[name] for name in one.keys() & other.keys())
    return product and round(product / hypot(*one.values()) / hypot(*other.values()), 4)


def strongest_ties(parts: Mapping[str, Parts]) -> list[tuple[str, str, float]]:
    """Each node's few strongest ties by cosine, and the strongest that hold the whole together.

    >>> strongest_ties({"a": {"x": 3, "y": 4}, "b": {"x": 1}, "c": {"z": 1}})
    [('a', 'b', 0.6)]
    """
    every = nx.Graph()
    for one, other in combinations(parts, 2):
        if (weight := cosine(parts[one], parts[other])) >= _WEAKEST:
            every.add_edge(one, other, weight=weight)
    ties = list(nx.maximum_spanning_tree(every).edges(data="weight"))
    for node in every:
        ties += nlargest(_KEPT, every.edges(node, data="weight"), itemgetter(2))
    return sorted({(min(one, other), max(one, other), weight) for one, other, weight in ties})


def communities(network: nx.Graph) -> dict[str, int]:
    """Each node's Louvain community, numbered from the largest.

    >>> communities(nx.Graph(["ab", "cd", "de", "ec"]))
    {'c': 0, 'd': 0, 'e': 0, 'a': 1, 'b': 1}
    """
    nodes = list(network)
    # Sets of strings are in another order in each process, and sets of numbers are not.
    found = nx.community.louvain_communities(nx.convert_node_labels_to_integers(network), seed=0)
    ordered = sorted(map(sorted, found), key=lambda members: (-len(members), members))
    return {nodes[i]: number for number, members in enumerate(ordered) for i in members}
