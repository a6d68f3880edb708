"""Storing topics' days, and telling which of them later news has left as they were."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime

from storyline.graph.batches import deleted, for_each, gather
from storyline.graph.connection import Row, Run
from storyline.graph.definitions import id_of
from storyline.graph.values import moment

_TOPIC = "MATCH (t:Topic {id: key}) WHERE t.revision IS NOT NULL"


def stale_topics(run: Run, collection: str) -> list[str]:
    rows = run(
        """
        MATCH (c:Collection {name: $collection}) MATCH (t:Topic {collection: $collection})
        WHERE coalesce(t.revision, -1) < c.revision RETURN t.name AS name
        """,
        collection=collection,
    )
    return [row["name"] for row in rows]


def intact(run: Run, collection: str, topic: str) -> dict[date, Row | None]:
    """Each stored day's figures. None for a day that was recounted, or whose drivers changed."""
    match = f"""
        {_TOPIC}
        CALL (t) {{
            MATCH (t)-[:MEASURED]->(d)
            WITH d, [(d)-[:DRIVEN_BY]->(c) WHERE c.revision <= t.revision | c] AS drivers
            RETURN d.caption AS day, CASE WHEN size(drivers) = d.driverCount THEN d {{
                .count, .total, .share, .limit, .hot, .peak, .derived, .unfinished, .driverCount
            }} END AS figures, 0 AS precedence
            UNION ALL
            MATCH (d:Day {{collection: t.collection}}) WHERE d.countedRevision > t.revision
            RETURN d.caption AS day, null AS figures, 1 AS precedence
        }}
        WITH day, figures ORDER BY precedence
    """
    found = gather(run, [id_of(collection, topic)], match, "[day, figures]")
    return {date.fromisoformat(day): figures for day, figures in found}


def earliest_rechained(run: Run, collection: str, topic: str) -> datetime | None:
    """The first article's time, of all the chains that have changed since the topic was stored."""
    match = f"""
        {_TOPIC}
        MATCH (c:Chain {{collection: t.collection}}) USING INDEX c:Chain(collection, revision)
        WHERE c.revision > t.revision
        MATCH (c)-[:COVERS]->(a) WITH min(a.at) AS at
    """
    found = gather(run, [id_of(collection, topic)], match, "at.epochSeconds")
    return moment(found[0]) if found else None


def save(
    run: Run,
    collection: str,
    topic: str,
    since: date,
    days: Iterable[tuple[Row, Sequence[tuple[str, int]]]],
) -> None:
    """Replace a topic's days from one on, each with its drivers and their numbers of articles.

    An earlier day gets its new figures, and keeps its drivers.
    """
    id = id_of(collection, topic)
    rows = [
        (figures | {"id": f"{id}-{day}", "day": day, "caption": day}, drivers)
        for figures, drivers in days
        for day in [figures["day"].isoformat()]
    ]
    run(
        f"""
        MATCH (c:Collection {{name: $collection}}) MATCH (t:Topic {{id: $id}})
        SET t.revision = c.revision
        WITH t MATCH (t)-[:MEASURED]->(d) WHERE d.day >= $since
        CALL (d) {{ MATCH (d)-[old:DRIVEN_BY]->() DELETE old }}
        WITH d WHERE NOT d.id IN $kept {deleted("d")}
        """,
        collection=collection,
        id=id,
        since=since,
        kept=[figures["id"] for figures, _ in rows],
    )
    for_each(
        run,
        rows,
        """
        MATCH (t:Topic {id: $id})
        MERGE (d:TopicDay {id: row[0].id}) MERGE (t)-[:MEASURED]->(d)
        WITH d, row, row[0] AS figures SET d = figures {.*, day: date(figures.day)}
        WITH d, row UNWIND row[1] AS driver
        MATCH (c:Chain {id: driver[0]}) CREATE (d)-[:DRIVEN_BY {articleCount: driver[1]}]->(c)
        """,
        id=id,
    )
