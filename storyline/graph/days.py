"""Each collection's articles by day and outlet: the denominators of every share."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime

from storyline.graph.batches import deleted, for_each, gather
from storyline.graph.connection import Run
from storyline.graph.values import seconds
from storyline.model import DayCount, fingerprint


def mark(run: Run, collection: str, days: Iterable[date]) -> None:
    """Note that these days must be counted again."""
    for_each(
        run,
        ((id_of(collection, day), day.isoformat()) for day in days),
        """
        MERGE (d:Day {id: row[0]})
        ON CREATE SET d.collection = $collection, d.day = date(row[1]), d.caption = row[1],
                      d.articleCount = 0, d.outlets = [], d.counts = []
        SET d.stale = true
        """,
        collection=collection,
    )


def mark_all(run: Run, collection: str) -> None:
    run("MATCH (d:Day {collection: $collection}) SET d.stale = true", collection=collection)


def stale(run: Run, collection: str) -> list[date]:
    rows = run(
        "MATCH (d:Day {stale: true}) WHERE d.collection = $collection RETURN d.day AS day",
        collection=collection,
    )
    return [row["day"].to_native() for row in rows]


def articles(
    run: Run, collection: str, days: Mapping[date, tuple[datetime, datetime]]
) -> dict[date, list[tuple[str, int]]]:
    """The outlet and time, in seconds, of the articles between each day's bounds."""
    found = gather(
        run,
        ([seconds(start), seconds(end)] for start, end in days.values()),
        "",
        """COLLECT {
            MATCH (a:Article) USING INDEX a:Article(at)
            WHERE datetime({epochSeconds: key[0]}) <= a.at < datetime({epochSeconds: key[1]})
              AND $collection IN [(a)-[:IN]->(c) | c.name]
            RETURN [coalesce(a.outlet, ''), a.at.epochSeconds]
        }""",
        collection=collection,
    )
    return dict(zip(days, found, strict=True))


def save(run: Run, collection: str, days: Iterable[DayCount]) -> None:
    """Store days' counts. A day that has no articles is removed."""
    rows = (
        {
            "id": id_of(collection, day.day),
            "articleCount": sum(day.counts.values()),
            "outlets": list(day.counts),
            "counts": list(day.counts.values()),
            "silences": list(day.silences.values()),
            "hoursLeft": day.hours_left,
            "mentions": None,
            "stale": None,
        }
        for day in days
    )
    for_each(
        run,
        rows,
        f"""
        MATCH (d:Day {{id: row.id}}) MATCH (c:Collection {{name: d.collection}})
        SET d += row, d.countedRevision = c.revision
        WITH d WHERE d.articleCount = 0 {deleted("d")}
        """,
    )


def load(run: Run, collection: str) -> list[DayCount]:
    """The days that have news, in order."""
    [row] = run(
        """
        MATCH (d:Day {collection: $collection}) WHERE d.articleCount > 0
        RETURN collect([d.caption, d.outlets, d.counts, d.silences, d.hoursLeft]) AS days
        """,
        collection=collection,
    )
    return [
        DayCount(
            date.fromisoformat(day),
            dict(zip(outlets, counts, strict=True)),
            dict(zip(outlets, silences, strict=True)),
            left,
        )
        for day, outlets, counts, silences, left in sorted(row["days"])
    ]


def dates(run: Run, collection: str) -> list[date]:
    """The days that have news, in order, without their counts."""
    match = "MATCH (d:Day {collection: key}) WHERE d.articleCount > 0"
    return sorted(map(date.fromisoformat, gather(run, [collection], match, "d.caption")))


def id_of(collection: str, day: date) -> str:
    return fingerprint(collection, day.isoformat())
