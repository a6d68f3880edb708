"""Weighted salience: how much attention a snapshot stands for.

After Paterson (2014), "TSPOONS: Tracking Salience Profiles Of Online News Stories".
"""

from collections.abc import Sequence
from math import fsum, prod
from typing import NamedTuple

from storyline.model import MeasuredSnapshot, Weighting

# The thesis's mean cluster. A constant, not a running mean, which would rescale every old chain.
TYPICAL_SIZE = 10.87


class Factors(NamedTuple):
    """The five factors whose product is a snapshot's salience."""

    hours: float
    weight: float  # of the lead and the other articles
    size: float  # over TYPICAL_SIZE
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


def breakdown(editions: Sequence[Sequence[Factors]]) -> Factors:
    """Factors whose product is a whole chain's salience, from its snapshots in each edition.

    They are the sum of the editions' hours, and then the mean of each further factor, weighted by
    all those before it. Branches run side by side, so they add to the weight and not to the hours.
    """
    snapshots = [snapshot for edition in editions for snapshot in edition]
    sums = [
        1.0,
        fsum(edition[0].hours for edition in editions),
        *(fsum(prod(snapshot[:n]) for snapshot in snapshots) for n in range(2, 6)),
    ]
    return Factors(*(sums[n + 1] / sums[n] if sums[n] else 0.0 for n in range(5)))
