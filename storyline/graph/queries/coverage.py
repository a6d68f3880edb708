"""Count an entity's, saga's or theme's articles in the database; they are too many to fetch."""

from collections.abc import Mapping, Sequence
from typing import Any

from storyline.graph.batches import keyed
from storyline.graph.connection import Run
from storyline.graph.queries import sagas
from storyline.model.coverage import Grouping

# Each finds the articles `a` of the node whose id is `key`, with a `sentiment` or null.
ENTITY = "MATCH (:Entity {id: key})<-[m:MENTIONS]-(a) WITH key, a, m.sentiment AS sentiment"
SAGA = f"MATCH (s:Saga {{id: key}}) {sagas.ARTICLES} WITH key, a, null AS sentiment"
THEME = (
    "MATCH (:Theme {id: key})<-[:IN_THEME]-()-[:COVERS]->(a) "
    "WITH DISTINCT key, a, null AS sentiment"
)


def article_counts(
    run: Run,
    keys: Sequence[str],
    match: str,
    grouping: Grouping,
    zones: Mapping[str, str],
    filtered: bool,
) -> dict[str, list[list[Any]]]:
    """For each key, rows of ISO day, outlet, count and summed sentiment. Unused columns are null.

    `zones` has the time zone of each collection to count. Reading an article's collection and local
    day takes most of the time, so each is done only if needed: the first if `filtered`.
    """
    in_collection = "MATCH (a)-[:IN]->(c) WHERE c.name IN $names" if filtered else ""
    zone = "c.timezone" if filtered else "$zones[0]"
    is_utc = set(zones.values()) == {"UTC"}
    local = "a.at" if is_utc else f"datetime({{datetime: a.at, timezone: {zone}}})"
    day = f"date({local})" if grouping.period or grouping.since or grouping.until else "null"
    conditions = {
        "day >= $since": grouping.since,
        "day <= $until": grouping.until,
        "a.outlet IN $panel": grouping.panel,
    }
    where = " AND ".join(c for c, value in conditions.items() if value) or "true"
    return keyed(
        run,
        f"""
        {match} {in_collection} WITH *, {day} AS day WHERE {where}
        WITH key, {"day" if grouping.period else "null"} AS day,
             {"coalesce(a.outlet, '')" if grouping.by_outlet else "null"} AS outlet,
             count(*) AS count, sum(sentiment) AS sum, count(sentiment) AS rated
        RETURN key, collect([toString(day), outlet, count, CASE WHEN rated > 0 THEN sum END]) AS row
        """,
        keys,
        names=list(zones),
        zones=list(zones.values()),
        since=grouping.since,
        until=grouping.until,
        panel=grouping.panel,
    )
