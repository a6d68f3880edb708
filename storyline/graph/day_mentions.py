"""Each day's articles on each entity, so that hot now need not read a name's whole history.

A day's counts are cleared when its articles or their mentions change, and made again by a stage.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from datetime import date, datetime

from storyline.graph.batches import for_each, gather
from storyline.graph.connection import Run
from storyline.graph.days import id_of
from storyline.graph.values import moment, seconds


def times_of(run: Run, articles: Iterable[str]) -> list[tuple[str, str, datetime]]:
    """Where and when these articles are: a collection, its time zone and a quarter of an hour."""
    match = "MATCH (a:Article {id: key})-[:IN]->(c)"
    value = "DISTINCT [c.name, c.timezone, toInteger(floor(a.at.epochSeconds / 900.0)) * 900]"
    return [(name, zone, moment(at)) for name, zone, at in gather(run, articles, match, value)]


def clear(run: Run, days: Iterable[tuple[str, date]]) -> None:
    ids = {id_of(collection, day) for collection, day in days}
    for_each(run, ids, "MATCH (d:Day {id: row}) REMOVE d.mentions")


def missing(run: Run, collection: str) -> set[date]:
    match = "MATCH (d:Day {collection: key}) WHERE d.articleCount > 0 AND d.mentions IS NULL"
    return set(map(date.fromisoformat, gather(run, [collection], match, "d.caption")))


def count(
    run: Run, collection: str | None, span: tuple[datetime, datetime], outlets: Collection[str]
) -> dict[str, int]:
    """By entity, the articles of these outlets in a span of time."""
    match = """
        MATCH (a:Article) USING INDEX a:Article(at)
        WHERE datetime({epochSeconds: key[0]}) <= a.at < datetime({epochSeconds: key[1]})
          AND coalesce(a.outlet, '') IN $outlets
          AND ($collection IS NULL OR $collection IN [(a)-[:IN]->(c) | c.name])
        MATCH (a)-[:MENTIONS]->(e) WITH e, count(*) AS articles
    """
    keys, value = [list(map(seconds, span))], "[e.id, articles]"
    return dict(gather(run, keys, match, value, collection=collection, outlets=list(outlets)))


def save(run: Run, collection: str, counts: Mapping[date, Mapping[str, int]]) -> None:
    rows = (
        (id_of(collection, day), json.dumps(its, sort_keys=True, separators=(",", ":")))
        for day, its in counts.items()
    )
    for_each(run, rows, "MATCH (d:Day {id: row[0]}) SET d.mentions = row[1]")


def load(run: Run, collection: str, days: Iterable[date]) -> dict[date, dict[str, int]]:
    ids = (id_of(collection, day) for day in days)
    found = gather(run, ids, "MATCH (d:Day {id: key})", "[d.caption, d.mentions]")
    return {date.fromisoformat(day): json.loads(counts) for day, counts in found if counts}
