"""A lineage as a trunk and branches."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from graphlib import TopologicalSorter


def branches[N: Hashable](weights: Mapping[N, int], links: Sequence[tuple[N, N]]) -> list[list[N]]:
    """Paths that hold each node once, the heaviest first. At a fork, the heavier way carries on.

    >>> branches({"a": 5, "b": 1, "c": 3, "d": 9}, [("a", "b"), ("a", "c"), ("b", "d"), ("c", "d")])
    [['a', 'c', 'd'], ['b']]
    """
    before, after = _heaviest_to(weights, links), _heaviest_to(weights, [(b, a) for a, b in links])
    successors: dict[N, N] = {}
    followed = set()
    for source, target in sorted(links, key=lambda link: -before[link[0]] - after[link[1]]):
        if source not in successors and target not in followed:
            successors[source] = target
            followed.add(target)
    paths = [[node] for node in weights if node not in followed]
    for path in paths:
        while path[-1] in successors:
            path.append(successors[path[-1]])
    return sorted(paths, key=lambda path: -sum(weights[node] for node in path))


def _heaviest_to[N: Hashable](
    weights: Mapping[N, int], links: Sequence[tuple[N, N]]
) -> dict[N, int]:
    """The weight of the heaviest path that ends at each linked node."""
    sources = defaultdict(list)
    for source, target in links:
        sources[target].append(source)
    found: dict[N, int] = {}
    for node in TopologicalSorter(sources).static_order():
        found[node] = weights[node] + max((found[source] for source in sources[node]), default=0)
    return found
