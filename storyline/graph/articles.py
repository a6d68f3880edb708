"""Storing articles, and reading them back for analysis."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from storyline.graph.batches import for_each, gather
from storyline.graph.connection import Row, Run
from storyline.graph.values import caption, moment, seconds, timed
from storyline.model import Article, Kind, Timing, Version

# Gives the further properties by which an article is indexed.
Keys = Callable[[Article], Row]


_VERSIONS = TypeAdapter(tuple[Version, ...])
_PARTS = """
    [a.id, a.url, a.title, a.summary, a.outlet, a.at.epochSeconds, a.timing, a.kind, a.text,
     a.versions, a.variantOf, a.language]
"""
# The articles `a` whose id or base id is `key`.
_WITH_VARIANTS = """
    CALL (key) {
        MATCH (a:Article {id: key}) RETURN a UNION ALL MATCH (a:Article {variantOf: key}) RETURN a
    }
"""


def by_id(run: Run, ids: Iterable[str]) -> dict[str, Article]:
    found = gather(run, ids, "MATCH (a:Article {id: key})", _PARTS)
    return {article.id: article for article in map(_article, found)}


def with_variants(run: Run, ids: Iterable[str]) -> dict[Article, list[str]]:
    """The articles with these ids or base ids, each with the names of its collections."""
    found = gather(run, ids, _WITH_VARIANTS, f"[{_PARTS}, [(a)-[:IN]->(c) | c.name]]")
    return {_article(parts): collections for parts, collections in found}


def _article(parts: list[Any]) -> Article:
    id, url, title, summary, outlet, at, timing, kind, text, versions, variant_of, language = parts
    return Article(
        id,
        url,
        title,
        summary,
        outlet,
        moment(at),
        Timing(timing),
        Kind(kind),
        text or "",
        _VERSIONS.validate_json(versions) if versions else (),
        variant_of,
        language,
    )


def dated_between(
    run: Run, collection: str, start: datetime, end: datetime
) -> list[tuple[int, str]]:
    """The time, in seconds, and the id of each article in a period, in order."""
    [row] = run(
        """
        MATCH (a:Article) USING INDEX a:Article(at)
        WHERE datetime({epochSeconds: $start}) <= a.at < datetime({epochSeconds: $end})
          AND $collection IN [(a)-[:IN]->(c) | c.name]
        RETURN collect([a.at.epochSeconds, a.id]) AS found
        """,
        collection=collection,
        start=seconds(start),
        end=seconds(end),
    )
    return sorted(map(tuple, row["found"]))


def times_with_articles(run: Run, collection: str) -> list[datetime]:
    """The start of every quarter of an hour in which the collection has an article."""
    [row] = run(
        """
        MATCH (:Collection {name: $collection})<-[:IN]-(a:Article)
        RETURN collect(DISTINCT toInteger(floor(a.at.epochSeconds / 900.0)) * 900) AS times
        """,
        collection=collection,
    )
    return [moment(at) for at in row["times"]]


def collections_of(run: Run, ids: Iterable[str]) -> dict[str, list[str]]:
    return dict(gather(run, ids, "MATCH (a:Article {id: key})", "[key, [(a)-[:IN]->(c) | c.name]]"))


def instalments(
    run: Run, collection: str, series: Iterable[str]
) -> list[tuple[str, str, datetime, Kind]]:
    """The series, id, time and kind of each of a collection's articles in these series."""
    found = gather(
        run,
        series,
        "MATCH (a:Article {series: key}) WHERE $collection IN [(a)-[:IN]->(c) | c.name]",
        "[key, a.id, a.at.epochSeconds, a.kind]",
        collection=collection,
    )
    return [(series, id, moment(at), Kind(kind)) for series, id, at, kind in found]


_DESCRIBE = f"""
    SET a += {timed("row", "at")}, a:Unread
    SET a.published = CASE WHEN a.timing <> 'seen' THEN a.at END
    WITH a MATCH (outlet:Outlet {{name: a.outlet}})
    CREATE (a)-[:PUBLISHED_BY]->(outlet)
"""


def create(run: Run, collection: str, articles: Sequence[Article], keys: Keys) -> None:
    _create_outlets(run, articles)
    for_each(
        run,
        (_row(article) | keys(article) for article in articles),
        f"MATCH (c:Collection {{name: $name}}) CREATE (a:Article)-[:IN]->(c) {_DESCRIBE}",
        name=collection,
    )


def update(run: Run, articles: Sequence[Article], keys: Keys) -> None:
    _create_outlets(run, articles)
    ids = (article.id for article in articles)
    for_each(run, ids, "MATCH (:Article {id: row})-[:IN_SAGA]->(s) SET s.stale = true")
    for_each(
        run,
        (_row(article) | keys(article) for article in articles),
        "MATCH (a:Article {id: row.id}) OPTIONAL MATCH (a)-[old:PUBLISHED_BY]->() DELETE old "
        "SET a.textDue = CASE WHEN a.url = row.url THEN a.textDue END "  # a new address is untried
        + _DESCRIBE,
    )


def save_versions(run: Run, articles: Iterable[Article]) -> None:
    rows = ((article.id, _history(article)) for article in articles)
    for_each(run, rows, "MATCH (a:Article {id: row[0]}) SET a += row[1]")


def add_to(run: Run, collection: str, ids: Iterable[str]) -> None:
    for_each(
        run,
        ids,
        "MATCH (c:Collection {name: $name}) MATCH (a:Article {id: row}) CREATE (a)-[:IN]->(c)",
        name=collection,
    )


def without_text(run: Run, collection: str | None, since: datetime | None, limit: int) -> list[str]:
    """The newest articles whose pages are due to be fetched. Social posts have no text to get."""
    [row] = run(
        """
        MATCH (a:Article) USING INDEX a:Article(at)
        WHERE a.at >= datetime({epochSeconds: $since}) AND a.url IS NOT NULL AND a.text IS NULL
          AND coalesce(a.textDue, 0) <= datetime().epochSeconds
          AND ($collection IS NULL OR $collection IN [(a)-[:IN]->(c) | c.name])
          AND NOT EXISTS { (a)<-[:CONTAINS {role: 'social'}]-() }
        WITH a ORDER BY a.at DESC LIMIT $limit
        RETURN collect(a.id) AS ids
        """,
        collection=collection,
        since=seconds(since) if since else 0,
        limit=limit,
    )
    return list(row["ids"])


def set_text_due(run: Run, due: Mapping[str, datetime]) -> None:
    rows = ((id, seconds(at)) for id, at in due.items())
    for_each(run, rows, "MATCH (a:Article {id: row[0]}) SET a.textDue = row[1]")


def _create_outlets(run: Run, articles: Iterable[Article]) -> None:
    names = sorted({article.outlet for article in articles if article.outlet})
    for_each(run, names, "MERGE (o:Outlet {name: row}) ON CREATE SET o.caption = row")


def _row(article: Article) -> Row:
    return {
        "id": article.id,
        "url": article.url,
        "title": article.title,
        "summary": article.summary,
        "text": article.text or None,
        "outlet": article.outlet,
        "at": seconds(article.at),
        "timing": article.timing.value,
        "kind": article.kind.value,
        "language": article.language,
        "caption": caption(article.title),
        "variantOf": article.variant_of,
    } | _history(article)


def _history(article: Article) -> Row:
    titles = dict.fromkeys(version.title for version in article.versions)
    versions = article.versions and _VERSIONS.dump_json(article.versions, exclude_defaults=True)
    return {
        "earlierTitles": [title for title in titles if title != article.title] or None,
        "versions": versions.decode() if versions else None,
    }
