"""Storing collections, with their settings and revisions."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import timedelta

from storyline.errors import NotFoundError
from storyline.graph.connection import Run
from storyline.model import Collection, Regression, Tracking, Weighting

_HOUR = timedelta(hours=1)


def all_collections(run: Run) -> dict[str, Collection]:
    rows = run("MATCH (c:Collection) RETURN properties(c) AS c ORDER BY c.name")
    found = {}
    for c in (row["c"] for row in rows):
        tracking = (
            Tracking(c["cadenceHours"] * _HOUR, c["windowHours"] * _HOUR, c["granularity"])
            if c["tracked"]
            else None
        )
        found[c["name"]] = Collection(
            c["name"],
            c["timezone"],
            tracking,
            Weighting(c["leadWeight"], c["otherWeight"], c["optimum"]),
            Regression.from_json(c["regression"]) if "regression" in c else None,
        )
    return found


def by_name(run: Run, keys: Iterable[str]) -> dict[str, Collection]:
    """For the API's loader. There are so few that all are read."""
    return all_collections(run)


def save(run: Run, collection: Collection) -> None:
    tracking = collection.tracking
    run(
        """
        MERGE (c:Collection {name: $name}) ON CREATE SET c.revision = 0, c.pending = []
        SET c.caption = $name, c.timezone = $timezone, c.tracked = $tracked,
            c.cadenceHours = $cadence, c.windowHours = $window, c.granularity = $granularity,
            c.leadWeight = $weighting.lead, c.otherWeight = $weighting.other,
            c.optimum = $weighting.optimum, c.regression = $regression
        """,
        name=collection.name,
        timezone=collection.timezone,
        tracked=tracking is not None,
        cadence=tracking and tracking.cadence // _HOUR,
        window=tracking and tracking.window // _HOUR,
        granularity=tracking and tracking.granularity,
        weighting=asdict(collection.weighting),
        regression=collection.regression and collection.regression.to_json(),
    )


def next_revision(run: Run, collection: str) -> int:
    """Number a change to a collection. Revisions rise across the whole graph."""
    [row] = run(
        """
        MATCH (any:Collection) WITH max(any.revision) + 1 AS revision
        MATCH (c:Collection {name: $collection}) SET c.revision = revision
        RETURN revision
        """,
        collection=collection,
    )
    return int(row["revision"])


def named(run: Run, name: str) -> Collection:
    known = all_collections(run)
    if name not in known:
        way_out = f"there is {', '.join(known)}" if known else "`storyline ingest` makes one"
        raise NotFoundError(f'There is no collection "{name}"; {way_out}.')
    return known[name]
