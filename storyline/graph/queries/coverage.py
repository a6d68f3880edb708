"""How much of the news a subject took up, by day or by outlet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from storyline.graph.batches import keyed
from storyline.graph.collections import all_collections
from storyline.graph.connection import Row, Run


@dataclass(frozen=True)
class Subject:
    """Cypher that finds, for a `key`, each article `a` once, with a `sentiment` or null."""

    match: str


ENTITY = Subject(
    "MATCH (:Entity {id: key})<-[m:MENTIONS]-(a) WITH key, a, m.sentiment AS sentiment"
)
THEME = Subject(
    "MATCH (:Theme {id: key})<-[:IN_THEME]-()-[:COVERS]->(a) "
    "WITH DISTINCT key, a, null AS sentiment"
)


@dataclass(frozen=True)
class Scope:
    """Which news counts. With no collection, each collection's articles and days are added up."""

    collection: str | None
    first: date | None
    last: date | None
    outlet: str | None = None


def counts(
    run: Run, keys: Sequence[str], subject: Subject, scope: Scope, by_outlet: bool
) -> dict[str, list[Row]]:
    """For each key: a `group` (an ISO day or an outlet), its `count` and summed `sentiment`."""
    # Asking each article for its collection and its local day would take most of the time.
    zones = [collection.timezone for collection in all_collections(run).values()]
    home = "MATCH (a)-[:IN]->(c)" if len(zones) > 1 else ""
    zone = "c.timezone" if len(zones) > 1 else "$zones[0]"
    local = "a.at" if set(zones) == {"UTC"} else f"datetime({{datetime: a.at, timezone: {zone}}})"
    day = f"date({local})" if scope.first or scope.last or not by_outlet else "null"
    conditions = {
        "c.name = $collection": scope.collection if len(zones) > 1 else None,
        "day >= $first": scope.first,
        "day <= $last": scope.last,
        "a.outlet = $outlet": scope.outlet,
    }
    where = " AND ".join(c for c, value in conditions.items() if value is not None) or "true"
    return keyed(
        run,
        f"""
        {subject.match}
        {home} WITH *, {day} AS day WHERE {where}
        WITH key, {"coalesce(a.outlet, '')" if by_outlet else "day"} AS group,
             count(*) AS count, sum(sentiment) AS sum, count(sentiment) AS rated
        RETURN key, collect({{
            group: toString(group), count: count, sentiment: CASE WHEN rated > 0 THEN sum END
        }}) AS row
        """,
        keys,
        zones=zones,
        **vars(scope),
    )


def totals(run: Run, keys: Sequence[str], scope: Scope, by_outlet: bool) -> dict[str, Counter[str]]:
    """All articles in the scope, by ISO day or by outlet. It is the same for every key."""
    detail = "d.outlets, d.counts" if by_outlet or scope.outlet else "[''], [d.articleCount]"
    [row] = run(
        f"""
        MATCH (d:Day) WHERE d.collection = coalesce($collection, d.collection)
          AND coalesce($first, d.day) <= d.day <= coalesce($last, d.day)
        RETURN collect([d.caption, {detail}]) AS days
        """,
        **vars(scope),
    )
    found: Counter[str] = Counter()
    for day, outlets, numbers in row["days"]:
        for outlet, count in zip(outlets, numbers, strict=True):
            if scope.outlet in (None, outlet):
                found[outlet if by_outlet else day] += count
    return dict.fromkeys(keys, found)
