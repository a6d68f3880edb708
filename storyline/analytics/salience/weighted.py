"""Weighted salience: how much attention a snapshot stands for.

After Paterson (2014), "TSPOONS: Tracking Salience Profiles Of Online News Stories".
"""

from collections.abc import Sequence
from math import fsum, prod
from typing import NamedTuple

from storyline.model import MeasuredSnapshot, Weighting

# A constant, not a running mean, which would rescale every old chain with each new edition.
TYPICAL_SIZE = 10.87


class Factors(NamedTuple):
    """The five factors whose product is a snapshot's salience."""

    hours: float
    weight: float  # of the lead and the other articles
    size: float  # against the typical size
    cohesion: float
    prominence: float


def factors(
    hours: float, size: int, cohesiveness: float, position: int, of: int, weighting: Weighting
) -> Factors:
    """For a snapshot of `size` articles at a `position` in an edition `of` that many snapshots.

    >>> factors(2, 10, 0.25, 1, 4, Weighting())._replace(size=0)
    Factors(hours=2, weight=13, size=0, cohesion=0.75, prominence=0.75)
    """
    return Factors(
        hours,
        weight=weighting.lead + weighting.other * (size - 1),
        size=size / TYPICAL_SIZE,
        cohesion=1 - abs(cohesiveness - weighting.optimum),
        prominence=(of - position) / of,
    )


def salience(measured: MeasuredSnapshot, hours: float, weighting: Weighting) -> float:
    size, position, of = measured.snapshot.size, measured.snapshot.position, measured.edition_size
    return prod(factors(hours, size, measured.cohesiveness, position, of, weighting))


def breakdown(snapshots: Sequence[Factors]) -> Factors:
    """Factors whose product is a whole chain's salience.

    They are the sum of its snapshots' hours, and then the mean of each further factor, weighted
    by all those before it.
    """
    sums = [1.0, *(fsum(prod(snapshot[:n]) for snapshot in snapshots) for n in range(1, 6))]
    return Factors(*(sums[n + 1] / sums[n] if sums[n] else 0.0 for n in range(5)))
