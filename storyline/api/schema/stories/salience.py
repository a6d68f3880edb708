"""A chain's salience score in GraphQL: by edition, and broken down into its factors."""

from datetime import datetime
from itertools import groupby
from math import fsum
from operator import itemgetter

import strawberry

from storyline.analytics.salience.regression import contributions
from storyline.analytics.salience.weighted import Factors, breakdown, factors
from storyline.api.execution.context import Info
from storyline.api.schema.fields import about, present
from storyline.graph import collections, profiles
from storyline.graph.connection import Row


@strawberry.type(description="A chain in one edition, all its branches together.")
class Moment:
    at: datetime = about("The edition's time.")
    salience: float = about("What it adds to the chain's weighted salience.")
    article_count: int = about("Its articles there.")
    position: int = about("Its best position there.")


@strawberry.type(description="What a feature, or the intercept, adds to a regression's score.")
class Contribution:
    feature: str = about("Its name.")
    value: float = about("Its weight times the chain's value for it.")


@strawberry.type(
    description="Five factors whose product is a chain's weighted salience. Each after the first "
    "is a mean, weighted by the factors before it."
)
class Breakdown:
    hours: float = about("The hours of the editions that list it, each counted once.")
    weight: float = about("The weight of its articles in an edition, all branches together.")
    size: float = about("A snapshot's articles over 10.87, a fixed scale from the thesis.")
    cohesion: float = about("1 − |cohesiveness − optimum|: varied reports count for more.")
    prominence: float = about("How near the top of the page: 0 to 1.")
    regression: list[Contribution] = about(
        "The terms of its regression salience, before that is mapped to 0 to 1."
    )


async def _editions(info: Info, chain: str) -> list[list[Row]]:
    """A chain's snapshots in each edition."""
    rows = await info.context.load(profiles.snapshot_figures, chain) or []
    return [list(snapshots) for _, snapshots in groupby(rows, key=lambda row: row["at"])]


async def moments(info: Info, chain: str) -> list[Moment]:
    return [
        Moment(
            at=snapshots[0]["at"],
            salience=fsum(row["salience"] for row in snapshots),
            article_count=sum(row["articleCount"] for row in snapshots),
            position=snapshots[0]["position"],
        )
        for snapshots in await _editions(info, chain)
    ]


async def explain(info: Info, chain: str, collection: str) -> Breakdown:
    settings = present(await info.context.load(collections.by_name, collection))
    profile = present(await info.context.load(profiles.by_id, chain))
    figures = itemgetter("hours", "articleCount", "cohesiveness", "position", "of")

    def factors_of(snapshot: Row) -> Factors:
        hours, size, cohesiveness, position, of = figures(snapshot)
        return factors(hours, size, cohesiveness, position, of, settings.weighting)

    product = breakdown([list(map(factors_of, each)) for each in await _editions(info, chain)])
    terms = contributions(profile, settings.regression).items()
    return Breakdown(
        **product._asdict(), regression=[Contribution(feature=name, value=v) for name, v in terms]
    )
