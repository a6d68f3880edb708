"""Stories as the bands of a river, each as thick as its attention."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from storyline.explorer.charts.axes import Outage, Tick, across, outages, time_ticks

HEIGHT = 260
_MOST_STEPS = 48
_ROOM_FOR_A_LABEL = 18


@dataclass(frozen=True)
class Band:
    story: int  # its place among those given
    path: str
    label: tuple[float, float] | None  # where it is thickest, if there is room


@dataclass(frozen=True)
class River:
    height: int
    bands: list[Band]
    times: list[Tick]
    outages: list[Outage]


def river(
    stories: Sequence[Mapping[datetime, float]],
    editions: Sequence[datetime],
    missing: Sequence[datetime] = (),
) -> River | None:
    """Stack each story's size in each edition about a middle line."""
    size = -(-len(editions) // _MOST_STEPS) or 1
    steps = [editions[i : i + size] for i in range(0, len(editions), size)]
    sizes = [
        [sum(counts.get(at, 0) for at in step) / len(step) for step in steps] for counts in stories
    ]
    totals = [sum(column) for column in zip(*sizes, strict=True)]
    if len(steps) < 2 or not any(totals):
        return None
    start, end = steps[0][0], steps[-1][0]
    xs = [across(start, end)(step[0]) for step in steps]
    scale = HEIGHT / max(totals)

    bands, upper = [], [(HEIGHT - scale * total) / 2 for total in totals]
    for story in _inside_out(sizes):
        thicknesses = [scale * value for value in sizes[story]]
        lower = [y + thickness for y, thickness in zip(upper, thicknesses, strict=True)]
        edges = list(zip(xs, upper, strict=True)), list(zip(xs, lower, strict=True))[::-1]
        peak = max(range(len(thicknesses)), key=lambda i: _eased(thicknesses, i))
        middle = (_eased(upper, peak) + _eased(lower, peak)) / 2
        roomy = _eased(thicknesses, peak) >= _ROOM_FOR_A_LABEL
        label = (min(max(xs[peak], 2.5), 97.5), middle) if roomy else None
        bands.append(Band(story, f"M{curve(edges[0])}L{curve(edges[1])}Z", label))
        upper = lower
    cadence = min(later - earlier for earlier, later in pairwise(editions))
    times = time_ticks(start, end + timedelta(seconds=1), cadence * 0.9)
    return River(HEIGHT, bands, times, outages(missing, start, end))


def _inside_out(sizes: Sequence[Sequence[float]]) -> list[int]:
    """Later stories go outside earlier ones, so that a burst does not bend the rest."""
    order = sorted(range(len(sizes)), key=lambda i: sizes[i].index(max(sizes[i])))
    return order[1::2][::-1] + order[::2]


def curve(points: Sequence[tuple[float, float]]) -> str:
    """A quadratic B-spline. It averages its points, so no band's edges can cross."""
    path = "{:.2f},{:.1f}".format(*points[0])
    for (x, y), (next_x, next_y) in pairwise(points):
        path += f"Q{x:.2f},{y:.1f} {(x + next_x) / 2:.2f},{(y + next_y) / 2:.1f}"
    return path + "L{:.2f},{:.1f}".format(*points[-1])


def _eased(values: Sequence[float], i: int) -> float:
    """Where that spline passes the point at `i`."""
    return (
        (values[i - 1] + 6 * values[i] + values[i + 1]) / 8
        if 0 < i < len(values) - 1
        else values[i]
    )
