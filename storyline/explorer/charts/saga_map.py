"""A saga through time: a row for each chain, hung from the chain that led to it."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import sqrt

from storyline.explorer.charts.river import curve

ROW = 54
_BAND = 36  # from a row's top to the middle of its band
_THICKEST, _THINNEST = 22, 5
_SHORTEST = 1.2  # percent, as are all that follow
_LATE = 40  # a label that began any further right would have too little room
_PINS_APART = 3.4
_SAMPLES_APART = 0.8

type Scale = Callable[[datetime], float]


@dataclass(frozen=True)
class Strand:
    """A chain to draw."""

    began: datetime
    ended: datetime
    sizes: Sequence[tuple[datetime, float]]  # its attention from each time on, in order
    parent: int | None  # the index of an earlier strand
    pins: Sequence[datetime]  # its developments, in order


@dataclass(frozen=True)
class Box:
    """Room for a line of text."""

    start: float
    width: float
    right: bool = False  # aligned to its right end


@dataclass(frozen=True)
class Row:
    top: float
    middle: float
    left: float
    band: str
    stem: tuple[float, float] | None  # where the line from its parent starts, to drop and turn
    pins: list[float]
    label: Box  # above the band
    note: Box  # beside it


def rows(strands: Sequence[Strand], x: Scale) -> list[Row]:
    """Lay out strands that are in outline order. A line drops from where its parent begins."""
    most = max((size for strand in strands for _, size in strand.sizes), default=0) or 1
    laid: list[Row] = []
    for index, strand in enumerate(strands):
        top = index * ROW
        left = min(max(x(strand.began), 0), 100 - _SHORTEST)
        right = min(max(x(strand.ended), left + _SHORTEST), 100)
        sizes = [(x(at), size / most) for at, size in strand.sizes]
        parent = None if strand.parent is None else laid[strand.parent]
        pins = spread([x(at) for at in strand.pins], _PINS_APART)
        stem = (min(parent.left, left), parent.middle) if parent else None
        taken = [left, right, *(pin + side * _PINS_APART / 2 for pin in pins for side in (-1, 1))]
        start = stem[0] if stem else 0
        label = Box(start, 100 - start) if start < _LATE else Box(0, 100)
        note = _note(start, min(taken), max(taken))
        band = _band(left, right, top + _BAND, sizes)
        laid.append(Row(top, top + _BAND, left, band, stem, pins, label, note))
    return laid


def _note(stem: float, first: float, last: float) -> Box:
    """Room after a band that runs from `first` to `last` or, if that is short, before it."""
    before = Box(stem, max(first - stem - 1, 0), right=True)
    after = Box(min(last, 100), max(100 - last, 0))
    return after if after.width >= min(before.width, _LATE) else before


def _band(left: float, right: float, middle: float, sizes: Sequence[tuple[float, float]]) -> str:
    """A spindle. Its thickness goes by the square root of size, so that small chains show."""
    steps = max(2, round((right - left) / _SAMPLES_APART))
    starts = [start for start, _ in sizes]
    halves = [(left, 1.0)]
    for step in range(steps):
        at = left + (right - left) * (step + 0.5) / steps
        size = sizes[max(bisect_right(starts, at) - 1, 0)][1] if sizes else 0
        halves.append((at, max(_THINNEST, _THICKEST * sqrt(size)) / 2))
    halves.append((right, 1.0))
    upper = [(at, middle - half) for at, half in halves]
    lower = [(at, middle + half) for at, half in reversed(halves)]
    return f"M{curve(upper)}L{curve(lower)}Z"


def spread(places: Sequence[float], apart: float) -> list[float]:
    """Move ordered places as little as possible, to lie `apart` from each other within 0 to 100.

    Less the gaps that they need, the places only have to be in order. That is isotonic
    regression, solved by pooling adjacent violators.

    >>> spread([10, 50, 50, 99], 4)
    [10.0, 48.0, 52.0, 99.0]
    """
    apart = min(apart, 100 / max(len(places) - 1, 1))
    pools: list[tuple[float, int]] = []  # each one's sum and count
    for index, place in enumerate(places):
        total, count = place - index * apart, 1
        while pools and pools[-1][0] / pools[-1][1] > total / count:
            total, count = total + pools[-1][0], count + pools.pop()[1]
        pools.append((total, count))
    room = 100 - (len(places) - 1) * apart
    means = (min(max(total / count, 0), room) for total, count in pools for _ in range(count))
    return [mean + index * apart for index, mean in enumerate(means)]
