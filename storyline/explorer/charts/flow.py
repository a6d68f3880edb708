"""A lineage as a flow through time: bands that fork at a split and join at a merge."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, pairwise
from math import sqrt

from storyline.analytics.layout.lanes import lanes
from storyline.explorer.charts.axes import Tick

_THICKEST, _THINNEST = 100, 7
_FULL = 8  # articles; no fewer make the thickest band
_LABEL, _GAP = 26, 16  # the room for a lane's labels, and between lanes
_CAP = 0.3  # how far a band reaches beyond its first and last edition, in editions
_TURN = 2.8  # the width of a split or merge
_LONGEST = 12  # the width of the longest stretch without one
_TICKS_APART = 10  # percent

Section = tuple[float, float, float]  # a band's x, top and bottom
Shape = Sequence[Section]
Join = tuple[int, int]  # a link from one run to a later one, by index
# A segment with no split or merge: its article count at each edition, in order of time.
Run = Sequence[tuple[datetime, int]]


@dataclass(frozen=True)
class Band:
    path: str
    lane: int
    label: tuple[float, float, float]  # x, y and width
    flush_right: bool


@dataclass(frozen=True)
class Ribbon:
    join: Join
    path: str
    turn: str  # "split", "merge", or nothing where the story carries on in its lane
    middle: tuple[float, float]


@dataclass(frozen=True)
class Turn:
    """One split or merge, however many ribbons it has."""

    kind: str
    at: datetime
    place: tuple[float, float]


@dataclass(frozen=True)
class Flow:
    height: float
    bands: list[Band]  # one for each run
    ribbons: list[Ribbon]
    turns: list[Turn]
    times: list[Tick]


def flow(runs: Sequence[Run], joins: Sequence[Join]) -> Flow:
    spans = {i: (run[0][0].timestamp(), run[-1][0].timestamp()) for i, run in enumerate(runs)}
    weights = {i: sum(count for _, count in run) for i, run in enumerate(runs)}
    lane = lanes(spans, weights, joins)
    x, cap = _columns(runs, joins)
    scale = _THICKEST / max(_FULL, *(n for run in runs for _, n in run))
    halves = [[max(_THINNEST, scale * n) / 2 for _, n in run] for run in runs]
    middles, height = {}, 0.0
    top_lane, bottom_lane = min(lane.values()), max(lane.values())
    for n in range(top_lane, bottom_lane + 1):
        half = max(max(halves[i]) for i in lane if lane[i] == n)
        middles[n] = height + _LABEL * (n <= 0) + half
        height += _LABEL + 2 * half + _GAP * (1 + (n == 0 < bottom_lane))

    shapes: list[list[Section]] = []
    for i, run in enumerate(runs):
        cuts = [
            (x[at], middles[lane[i]] - half, middles[lane[i]] + half)
            for (at, _), half in zip(run, halves[i], strict=True)
        ]
        shapes.append([(cuts[0][0] - cap, *cuts[0][1:]), *cuts, (cuts[-1][0] + cap, *cuts[-1][1:])])
    bands = [_band(i, shapes, lane, joins) for i in range(len(runs))]
    ribbons = [_ribbon(join, shapes, lane, joins) for join in joins]
    return Flow(height, bands, ribbons, _turns(runs, ribbons), _ticks(x))


def _turns(runs: Sequence[Run], ribbons: Sequence[Ribbon]) -> list[Turn]:
    """Each lies on one of its ribbons: if possible one that is drawn as such, and is still free."""
    turns: list[Turn] = []
    for run in range(len(runs)):
        for kind, end in ("merge", 1), ("split", 0):
            meeting = [ribbon for ribbon in ribbons if ribbon.join[end] == run]
            if len(meeting) > 1:
                taken = {turn.place for turn in turns}
                best = max(meeting, key=lambda r: (r.middle not in taken, r.turn == kind))
                turns.append(Turn(kind, runs[best.join[1]][0][0], best.middle))
    return turns


def _band(run: int, shapes: Sequence[Shape], lane: dict[int, int], joins: Sequence[Join]) -> Band:
    """Its label is on the side away from the trunk, and stops short of whatever comes next."""
    shape, band_lane = shapes[run], lane[run]
    left, right = shape[0][0], shape[-1][0]
    row = band_lane + (0.4 if band_lane > 0 else -0.4)
    obstacles = [shapes[i][0][0] for i in lane if lane[i] == band_lane]
    obstacles += [
        # A ribbon that leaves this lane is in the label's way at once.
        shapes[a][-1][0] if lane[a] == band_lane else (shapes[a][-1][0] + shapes[b][0][0]) / 2
        for a, b in joins
        if min(lane[a], lane[b]) < row < max(lane[a], lane[b])
    ]
    limit = min((x for x in obstacles if x > left), default=100)
    y = max(s[2] for s in shape) + 3 if band_lane > 0 else min(s[1] for s in shape) - _LABEL + 2
    if left > 70 and all(x == left for x in obstacles):
        return Band(_outline(shape), band_lane, (0, y, right), flush_right=True)
    return Band(_outline(shape), band_lane, (left, y, limit - left), flush_right=False)


def _ribbon(
    join: Join, shapes: Sequence[Shape], lane: dict[int, int], joins: Sequence[Join]
) -> Ribbon:
    a, b = join
    children = {t: shapes[t][0] for s, t in joins if s == a}
    parents = {s: shapes[s][-1] for s, t in joins if t == b}
    start, end = _part(shapes[a][-1], children, b), _part(shapes[b][0], parents, a)
    splits = len(children) > 1 and (len(parents) == 1 or abs(lane[b]) > abs(lane[a]))
    turn = "" if lane[a] == lane[b] else "split" if splits else "merge"
    middle = (start[0] + end[0]) / 2, (sum(start[1:]) + sum(end[1:])) / 4
    return Ribbon(join, _outline([start, end]), turn, middle)


def _columns(runs: Sequence[Run], joins: Sequence[Join]) -> tuple[dict[datetime, float], float]:
    """Each time's x, and a cap's width. Time is stretched at turns, and long stretches shrink."""
    times = sorted({at for run in runs for at, _ in run})
    ends = sorted({at for run in runs for at, _ in (run[0], run[-1])})
    turns = {runs[a][-1][0] for a, _ in joins}
    edition = min((b - a for a, b in pairwise(times)), default=None)
    widths = []
    for a, b in pairwise(times):
        i = bisect_right(ends, a)
        stretch = ends[i] - ends[i - 1]
        length = stretch / (edition or stretch)
        width = min(length, sqrt(length * _LONGEST), 2 * _LONGEST) * ((b - a) / stretch)
        widths.append(max(width, _TURN) if a in turns else width)
    unit = 100 / (sum(widths) + 2 * _CAP)
    places = accumulate(widths, initial=_CAP)
    return {at: unit * place for at, place in zip(times, places, strict=True)}, unit * _CAP


def _part(edge: Section, sharing: dict[int, Section], run: int) -> Section:
    """The part of a band's end that leads to one run, of the several that share it by size."""
    x, top, bottom = edge
    sizes = {i: section[2] - section[1] for i, section in sharing.items()}
    unit = (bottom - top) / sum(sizes.values())
    above = sum(size for i, size in sizes.items() if sharing[i][1] < sharing[run][1])
    return x, top + unit * above, top + unit * (above + sizes[run])


def _outline(sections: Sequence[Section]) -> str:
    upper = [(x, top) for x, top, _ in sections]
    lower = [(x, bottom) for x, _, bottom in reversed(sections)]
    return f"M{_edge(upper)}L{_edge(lower)}Z"


def _edge(points: Sequence[tuple[float, float]]) -> str:
    return "{:.2f},{:.1f}".format(*points[0]) + "".join(
        f"C{(x + u) / 2:.2f},{y:.1f} {(x + u) / 2:.2f},{v:.1f} {u:.2f},{v:.1f}"
        for (x, y), (u, v) in pairwise(points)
    )


def _ticks(x: dict[datetime, float]) -> list[Tick]:
    """Times far enough apart to read. Each names its day, unless that was the last one's too.

    Over several days there is one a day at most, since a phone shows only every other.
    """
    ticks: list[Tick] = []
    day, long = None, (max(x) - min(x)).days >= 2
    for at, place in x.items():
        if long and at.date() == day:
            continue
        if not ticks or place - ticks[-1].at >= _TICKS_APART:
            ticks.append(Tick(place, f"{at:%H:%M}" if at.date() == day else f"{at.day} {at:%b}"))
            day = at.date()
    return ticks
