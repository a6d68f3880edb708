"""Lane assignment for drawing a lineage: each branch keeps to one lane, with few crossings."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence

from storyline.analytics.layout.branches import branches

type Span = tuple[float, float]  # start and end, in any unit of time
type _Slot = tuple[int, Span]  # a lane, for a time
type _Connector = tuple[int, int, Span]  # a link drawn between two lanes


def lanes[N: Hashable](
    spans: Mapping[N, Span], weights: Mapping[N, int], links: Sequence[tuple[N, N]]
) -> dict[N, int]:
    """Each node's lane. The heaviest path takes lane 0, and other branches go on either side.

    >>> spans = {"a": (0, 0), "b": (1, 1), "c": (1, 2)}
    >>> lanes(spans, {"a": 5, "b": 1, "c": 3}, [("a", "b"), ("a", "c")])
    {'a': 0, 'c': 0, 'b': 1}
    """
    paths = branches(weights, links)
    path_of = {node: i for i, path in enumerate(paths) for node in path}
    extents = [(spans[path[0]][0], spans[path[-1]][1]) for path in paths]
    junctions = defaultdict(list)  # for each path: another that it links to, and when
    for a, b in links:
        if path_of[a] != path_of[b]:
            junctions[path_of[a]].append((path_of[b], (spans[a][1], spans[b][0])))
            junctions[path_of[b]].append((path_of[a], (spans[a][1], spans[b][0])))

    placed: dict[int, _Slot] = {}
    connectors: list[_Connector] = []
    waiting, frontier = set(range(len(paths))), set[int]()
    while waiting:
        # Grow outward from the placed paths, the briefest first so that those lie innermost.
        i = min(frontier or [min(waiting)], key=lambda i: (extents[i][1] - extents[i][0], i))
        times = [*extents[i], *(at for _, span in junctions[i] for at in span)]
        ends = [(placed[other][0], span) for other, span in junctions[i] if other in placed]
        span = min(times), max(times)
        lane = _best_lane(span, ends, list(placed.values()), connectors)
        placed[i] = lane, span
        connectors += [(lane, *end) for end in ends]
        waiting.remove(i)
        frontier = waiting & (frontier | {other for other, _ in junctions[i]})
    return {node: placed[i][0] for node, i in path_of.items()}


def _best_lane(
    span: Span, ends: list[_Slot], taken: list[_Slot], connectors: list[_Connector]
) -> int:
    """The free lane with the least cost in crossings, new lanes and distance from `ends`."""
    used = {lane for lane, _ in taken} or {0}
    taken = [slot for slot in taken if _overlap(span, slot[1]) >= 0]
    connectors = [connector for connector in connectors if _overlap(span, connector[2]) >= 0]

    def cost(lane: int) -> tuple[int, bool]:
        crossings = sum(_crosses((lane, *end), slot) for end in ends for slot in taken)
        crossings += sum(_crosses(connector, (lane, span)) for connector in connectors)
        distance = min((abs(lane - end) for end, _ in ends), default=abs(lane))
        return 4 * crossings + 2 * (lane not in used) + distance, lane < 0

    free = set(range(min(used) - 1, max(used) + 2)) - {lane for lane, _ in taken}
    return min(sorted(free), key=cost)


def _crosses(connector: _Connector, slot: _Slot) -> bool:
    (one, other, when), (lane, span) = connector, slot
    return min(one, other) < lane < max(one, other) and when[0] < span[1] and span[0] < when[1]


def _overlap(one: Span, other: Span) -> float:
    return min(one[1], other[1]) - max(one[0], other[0])
