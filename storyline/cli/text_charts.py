"""Pictures made of text: a lineage in lanes that split and merge, and a series in one line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

from storyline.api.attention_queries import with_missing
from storyline.cli.terminal import local

Node = dict[str, Any]

MISSING = "░"


def sparkline(values: Sequence[float | None], width: int = 31) -> str:
    """A bar for each value or, where there are too many, for the largest of each few.

    >>> sparkline([0, 1, None, 2])
    '·▄░█'
    """
    step = -(-len(values) // width) or 1
    most = max(filter(None, values), default=1)
    parts = (values[i : i + step] for i in range(0, len(values), step))
    return "".join(
        MISSING
        if None in part
        else "·▁▂▃▄▅▆▇█"[ceil(8 * max(filter(None, part), default=0) / most)]
        for part in parts
    )


def daily_shares(coverage: list[Node]) -> str:
    """A sparkline of an entity's or a theme's `coverage` by day."""
    return sparkline([day["share"] for day in with_missing(coverage, "start")])


def bar(value: float, mark: float | None, most: float, width: int = 36) -> str:
    """A bar with a line across it, or beyond it, at the mark."""
    cells = list(("█" * round(width * value / (most or 1))).ljust(width + 1))
    if mark is not None:
        cells[round(width * mark / (most or 1))] = "│"
    return "".join(cells)


def lineage_lines(condensed: Node, timezone: str) -> Iterator[tuple[object, ...]]:
    """For each segment: its lanes, time, best rank, size, events and headline."""
    targets: defaultdict[str, list[str]] = defaultdict(list)
    for link in condensed["links"]:
        targets[link["source"]["id"]].append(link["target"]["id"])
    joined = {link["target"]["id"] for link in condensed["links"] if link["kind"] == "MANUAL"}

    lanes: list[str | None] = []
    for segment in condensed["segments"]:
        id, count = segment["id"], segment["snapshotCount"]
        events = [*map(str.lower, segment["events"]), *["merged by a user"] * (id in joined)]
        yield (
            _advance(lanes, id, targets[id]),
            f"{local(segment['began'], timezone):%m-%d %H:%M}" + f" ×{count}" * (count > 1),
            segment["position"] + 1,
            segment["articleCount"],
            ", ".join(events),
            segment["headline"],
        )


def _advance(lanes: list[str | None], id: str, targets: list[str]) -> str:
    """Draw one node. Each lane holds the id that it is on its way to, and is updated in place."""
    cells = ["│" if lane else " " for lane in lanes]

    def free_lane() -> int:
        if " " not in cells:
            cells.append(" ")
            lanes.append(None)
        return cells.index(" ")

    home, *closing = [i for i, lane in enumerate(lanes) if lane == id] or [free_lane()]
    cells[home], lanes[home] = "●", targets[0] if targets else None
    for lane in closing:
        cells[lane], lanes[lane] = "╯", None
    reached = [home, *closing]
    for target in targets[1:]:
        lane = free_lane()
        cells[lane], lanes[lane] = "╮" if lane > home else "╭", target
        reached.append(lane)

    left, right = min(reached), max(reached)
    crossed = {" ": "─", "│": "┼", "╯": "┴", "╮": "┬", "╭": "┬", "●": "●"}
    return "".join(
        (crossed[cell] if left < i < right else cell) + ("─" if left <= i < right else " ")
        for i, cell in enumerate(cells)
    ).rstrip()
