"""Fold a lineage's unchanged runs, so that a long story can be drawn."""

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
    heirs = {a: b for a, b in links if outgoing[a] == incoming[b] == 1 and states[a] == states[b]}
    carried_on = set(heirs.values())
    found = [[id] for id in states if id not in carried_on]
    for run in found:
        while run[-1] in heirs:
            run.append(heirs[run[-1]])
    return found
