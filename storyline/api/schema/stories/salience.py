"""A chain's salience score in GraphQL: by edition, and broken down into its factors."""

from datetime import datetime
from itertools import groupby
from math import fsum

import strawberry

from storyline.analytics.salience.regression import contributions
from storyline.analytics.salience.weighted import breakdown, factors
from storyline.api.execution.context import Info
from storyline.api.schema.fields import about, present
from storyline.graph import collections, profiles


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
    "is a mean over its snapshots, weighted by the factors before it."
)
class Breakdown:
    hours: float = about("The sum of its snapshots' hours.")
    weight: float = about("The weight of a snapshot's lead and other articles.")
    size: float = about("A snapshot's articles over the typical 10.87.")
    cohesion: float = about("1 − |cohesiveness − optimum|: varied reports count for more.")
    prominence: float = about("How near the top of the page: 0 to 1.")
    regression: list[Contribution] = about(
        "The terms of its regression salience, before that is mapped to 0 to 1."
    )


async def moments(info: Info, chain: str) -> list[Moment]:
    rows = await info.context.load(profiles.snapshot_figures, chain) or []
    editions = ((at, list(snapshots)) for at, snapshots in groupby(rows, key=lambda row: row["at"]))
    return [
        Moment(
            at=at,
            salience=fsum(row["salience"] for row in snapshots),
            article_count=sum(row["articleCount"] for row in snapshots),
            position=snapshots[0]["position"],
        )
        for at, snapshots in editions
    ]


async def explain(info: Info, chain: str, collection: str) -> Breakdown:
    settings = present(await info.context.load(collections.by_name, collection))
    rows = await info.context.load(profiles.snapshot_figures, chain) or []
    profile = present(await info.context.load(profiles.by_id, chain))
    product = breakdown(
        [
            factors(
                s["hours"],
                s["articleCount"],
                s["cohesiveness"],
                s["position"],
                s["of"],
                settings.weighting,
            )
            for s in rows
        ]
    )
    terms = contributions(profile, settings.regression).items()
    return Breakdown(
        **product._asdict(), regression=[Contribution(feature=name, value=v) for name, v in terms]
    )
