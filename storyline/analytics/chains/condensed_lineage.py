"""Collapse runs of unchanged snapshots, so that a long chain can be drawn."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping


def runs(states: Mapping[str, Hashable], links: Collection[tuple[str, str]]) -> list[list[str]]:
    """The longest paths along which nothing splits or merges, and the state stays the same.

    `states` has every snapshot, in time order, and the runs come in the order of their starts.

    >>> runs(dict.fromkeys("abcde"), [("a", "b"), ("b", "c"), ("b", "d"), ("d", "e")])
    [['a', 'b'], ['c'], ['d', 'e']]
    """
    outgoing = Counter(source for source, _ in links)
    incoming = Counter(target for _, target in links)
    next_of = {a: b for a, b in links if outgoing[a] == incoming[b] == 1 and states[a] == states[b]}
    continuations = set(next_of.values())
    found = [[id] for id in states if id not in continuations]
    for run in found:
        while run[-1] in next_of:
            run.append(next_of[run[-1]])
    return found
