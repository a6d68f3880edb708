"""Several lines over one numeric axis."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import floor

from storyline.explorer.charts.axes import Tick, round_step

_MARGIN = 3  # percent of the width, on each side


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    title: str


@dataclass(frozen=True)
class Lines:
    height: int
    lines: list[list[Dot]]
    ticks: list[Tick]
    levels: list[Tick]


def lines(values: Mapping[str, Mapping[float, float | None]], top: float, height: int) -> Lines:
    """One line for each name's values, on a scale from 0 to `top`. None has no dot."""
    positions = sorted({position for line in values.values() for position in line})
    extent = positions[-1] - positions[0] or 1
    unit = round_step(top)

    def x(position: float) -> float:
        return _MARGIN + (100 - 2 * _MARGIN) * (position - positions[0]) / extent

    def y(value: float) -> float:
        return height * (1 - value / top)

    return Lines(
        height,
        [
            [
                Dot(x(position), y(value), f"{name} at {position:g}: {round(value, 2):g}")
                for position, value in sorted(line.items())
                if value is not None
            ]
            for name, line in values.items()
        ],
        [Tick(x(position), f"{position:g}") for position in positions],
        [Tick(y(n * unit), f"{n * unit:g}") for n in range(floor(top / unit) + 1)],
    )
