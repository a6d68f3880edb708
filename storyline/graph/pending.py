"""The work that a collection's stages have yet to do, as watermarks and queues of times.

Work on single nodes is flagged on the nodes instead, as `stale`, `:Unread` or `:Unsummed`.
"""

from collections.abc import Iterable
from datetime import datetime

from storyline.graph.connection import Run
from storyline.graph.values import moment, seconds

# The queues, by their properties' names.
TRACKER_PERIODS = "pending"
SAGA_DAYS = "sagasDue"


def revisions(run: Run, collection: str, watermark: str) -> range:
    """The collection's revisions that are above a watermark."""
    [row] = run(
        """
        MATCH (c:Collection {name: $collection})
        RETURN coalesce(c[$watermark], 0) AS seen, c.revision AS latest
        """,
        collection=collection,
        watermark=f"{watermark}Revision",
    )
    return range(row["seen"] + 1, row["latest"] + 1)


def advance(run: Run, collection: str, watermark: str, done: range) -> None:
    run(
        "MATCH (c:Collection {name: $collection}) SET c += $watermark",
        collection=collection,
        watermark={f"{watermark}Revision": done[-1]},
    )


def queued(run: Run, collection: str, queue: str) -> list[datetime]:
    [row] = run(
        f"""
        MATCH (c:Collection {{name: $collection}}) UNWIND c.{queue} AS at
        RETURN collect(at.epochSeconds) AS times
        """,
        collection=collection,
    )
    return sorted(map(moment, row["times"]))


def enqueue(run: Run, collection: str, queue: str, times: Iterable[datetime]) -> None:
    if added := sorted(map(seconds, times)):
        run(
            f"""
            MATCH (c:Collection {{name: $collection}})
            UNWIND coalesce(c.{queue}, []) + [at IN $times | datetime({{epochSeconds: at}})] AS at
            WITH c, collect(DISTINCT at) AS times SET c.{queue} = times
            """,
            collection=collection,
            times=added,
        )


def dequeue(run: Run, collection: str, queue: str, through: datetime | None = None) -> None:
    """Take the times up to `through` off a queue, or else all of them."""
    run(
        f"""
        MATCH (c:Collection {{name: $collection}})
        SET c.{queue} = [at IN c.{queue} WHERE at.epochSeconds > $through]
        """,
        collection=collection,
        through=through and seconds(through),
    )
