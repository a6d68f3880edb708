"""Storing the categories of articles and stories, and counting the articles in some of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, datetime

from storyline.graph.batches import for_each, gather
from storyline.graph.connection import Run
from storyline.graph.days import id_of
from storyline.graph.values import seconds

# The articles `a` of the collection between the two times of `key`.
_BETWEEN = """
    MATCH (a:Article) USING INDEX a:Article(at)
    WHERE datetime({epochSeconds: key[0]}) <= a.at < datetime({epochSeconds: key[1]})
      AND $collection IN [(a)-[:IN]->(c) | c.name]
"""
_ARTICLES_OF = {
    "Chain": "(n)-[:COVERS]->(a)",
    "Saga": "(n)<-[:IN_SAGA]-()-[:COVERS]->{0,1}(a:Article)",
}

type _Span = tuple[datetime, datetime]


def stored(run: Run, collection: str, spans: Iterable[_Span]) -> dict[str, str | None]:
    """The category, if it has one yet, of each article in these spans of time."""
    keys = (list(map(seconds, span)) for span in spans)
    return dict(gather(run, keys, _BETWEEN, "[a.id, a.category]", collection=collection))


def save(run: Run, categories: Mapping[str, str]) -> None:
    for_each(run, categories.items(), "MATCH (a:Article {id: row[0]}) SET a.category = row[1]")


def save_of_stories(run: Run, collection: str, revisions: range) -> None:
    """Give each chain and saga changed by these revisions its articles' commonest category."""
    for label, path in _ARTICLES_OF.items():
        run(
            f"""
            MATCH (n:{label} {{collection: $collection}}) WHERE n.revision >= $first
            CALL (n) {{
                MATCH {path} WITH a.category AS category, count(DISTINCT a) AS articles
                ORDER BY articles DESC, category LIMIT 1
                SET n.category = category
            }}
            """,
            collection=collection,
            first=revisions[0],
        )


def save_of_days(run: Run, collection: str, days: Mapping[date, _Span]) -> None:
    """Count the articles of these days by outlet and category, in parallel lists."""
    for_each(
        run,
        ([*map(seconds, span), id_of(collection, day)] for day, span in days.items()),
        f"""
        WITH row AS key MATCH (d:Day {{id: key[2]}})
        CALL (key) {{
            {_BETWEEN}
            WITH coalesce(a.outlet, '') AS outlet, a.category AS category, count(*) AS articles
            ORDER BY outlet, category
            RETURN collect(outlet) AS outlets, collect(category) AS categories,
                   collect(articles) AS counts
        }}
        SET d.cellOutlets = outlets, d.cellCategories = categories, d.cellCounts = counts
        """,
        collection=collection,
    )


def daily_counts(run: Run, collection: str, categories: Iterable[str]) -> dict[date, Counter[str]]:
    """For each day, each outlet's articles in these categories."""
    cells = gather(
        run,
        [collection],
        """
        MATCH (d:Day {collection: key}) WHERE d.cellCounts IS NOT NULL
        UNWIND range(0, size(d.cellCounts) - 1) AS i
        WITH d, i WHERE d.cellCategories[i] IN $categories
        WITH d.caption AS day, d.cellOutlets[i] AS outlet, sum(d.cellCounts[i]) AS articles
        """,
        "[day, outlet, articles]",
        categories=list(categories),
    )
    found = defaultdict[date, Counter[str]](Counter)
    for day, outlet, articles in cells:
        found[date.fromisoformat(day)][outlet] = articles
    return found
