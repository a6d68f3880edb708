"""A series in time as columns, with a limit across them if it has one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil, floor

from storyline.explorer.charts.axes import Outage, Tick, across, outages, round_step, time_ticks

_FEWEST_COLUMNS = 7


@dataclass(frozen=True)
class Point:
    at: datetime
    value: float
    title: str
    kind: str = ""
    link: str | None = None
    limit: float | None = None
    is_peak: bool = False


@dataclass(frozen=True)
class Column:
    point: Point
    x: float
    y: float
    height: float


@dataclass(frozen=True)
class Series:
    height: int
    width: float  # of each column
    columns: list[Column]
    limit: str  # a path
    times: list[Tick]
    levels: list[Tick]
    outages: list[Outage]


def series(
    points: Sequence[Point],
    step: timedelta,
    label: Callable[[float], str],
    height: int = 180,
    missing: Sequence[datetime] = (),
) -> Series | None:
    """A column `step` wide for each point, in order. The days that are `missing` are marked."""
    if not points:
        return None
    start = points[0].at
    end = max(points[-1].at + step, start + _FEWEST_COLUMNS * step)
    x = across(start, end)
    width = 100 * step / (end - start)

    values = [0, *(p.value for p in points), *(p.limit or 0 for p in points)]
    low = min(values)
    high = max(values) if any(values) else 1
    unit = round_step(high - low, max(4, height // 35))

    def y(value: float) -> float:
        return height * (high - value) / (high - low)

    limit, reached = "", None
    for p in points:
        if p.limit is not None:
            joined = reached is not None and p.at - reached < step
            limit += f"{'L' if joined else 'M'}{x(p.at):.2f},{y(p.limit):.1f}h{width:.2f}"
            reached = p.at + step
    return Series(
        height,
        width,
        [Column(p, x(p.at), y(max(p.value, 0)), abs(y(p.value) - y(0))) for p in points],
        limit,
        # A day's name belongs under the middle of its column.
        [Tick(t.at + width / 2, t.label) for t in time_ticks(start, end, step)],
        [
            Tick(y(n * unit), label(n * unit))
            for n in range(ceil(low / unit), floor(high / unit) + 1)
        ],
        outages(missing, start, end),
    )
