"""A tree as an indented outline, with only some of its nodes shown."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from typing import NamedTuple


class Entry[N](NamedTuple):
    node: N
    parent: N | None  # its nearest ancestor that is shown
    skipped: int  # the nodes left out between the two


def outline[N: Hashable](parents: Mapping[N, N | None], shown: Collection[N]) -> list[Entry[N]]:
    """The `shown` nodes depth first, so that no two edges cross. Siblings keep their order.

    A node whose parent is not among the keys of `parents` is a root.

    >>> tree = {"a": None, "b": "a", "c": "a", "d": "b", "e": "d"}
    >>> [tuple(entry) for entry in outline(tree, {"a", "b", "c", "e"})]
    [('a', None, 0), ('b', 'a', 0), ('e', 'b', 1), ('c', 'a', 0)]
    """
    children = defaultdict[N | None, list[Entry[N]]](list)
    for node in filter(shown.__contains__, parents):
        parent, skipped = parents[node], 0
        while parent is not None and parent in parents and parent not in shown:
            parent, skipped = parents[parent], skipped + 1
        entry = Entry(node, parent, skipped) if parent in parents else Entry(node, None, 0)
        children[entry.parent].append(entry)

    entries, waiting = [], children[None][::-1]
    while waiting:
        entries.append(entry := waiting.pop())
        waiting += children[entry.node][::-1]
    return entries
