"""Storing how hot entities, themes, chains and sagas are now."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime

from storyline.graph.batches import for_each, gather
from storyline.graph.connection import Row, Run
from storyline.graph.queries.hits import Hit
from storyline.graph.values import native

# From an article `a` to each kind of subject `n` that has a stored hotness.
_PATHS = {
    "Entity": "(a)-[:MENTIONS]->(n)",
    "Theme": "(a)<-[:COVERS]-()-[:IN_THEME]->(n)",
    "Chain": "(a)<-[:COVERS]-(n)",
    "Saga": "(a)<-[:COVERS*0..1]-()-[:IN_SAGA]->(n)",
}
_RECENT = "WHERE c.ended >= $since MATCH (c)-[:COVERS]->(a) RETURN a"
_ARTICLES = {
    "Theme": f"MATCH (n)<-[:IN_THEME]-(c) {_RECENT}",
    "Chain": "MATCH (n)-[:COVERS]->(a) RETURN a",
    "Saga": f"MATCH (n)<-[:IN_SAGA]-(c:Chain) {_RECENT} "
    "UNION ALL MATCH (n)<-[:IN_SAGA]-(a:Article) RETURN a",
}


def busiest(
    run: Run, collection: str, day: tuple[datetime, datetime], fewest: int, most: int
) -> dict[tuple[str, str], str]:
    """The label and id of the entities, themes, chains and sagas with most of a day's articles."""
    subjects = (
        f"MATCH {path} WHERE n:Entity OR n.collection = $collection RETURN n, '{label}' AS label"
        for label, path in _PATHS.items()
    )
    rows = run(
        f"""
        MATCH (a:Article) USING INDEX a:Article(at)
        WHERE $start <= a.at < $end AND $collection IN [(a)-[:IN]->(c) | c.name]
        CALL (a) {{ {" UNION ".join(subjects)} }}
        WITH label, n, a.category AS category, count(*) AS some ORDER BY some DESC, category
        WITH label, n, sum(some) AS articles, collect(category)[0] AS category
        WHERE articles >= $fewest
        RETURN label, n.id AS id, category ORDER BY articles DESC, id LIMIT $most
        """,
        collection=collection,
        start=day[0],
        end=day[1],
        fewest=fewest,
        most=most,
    )
    # Each comes with the category of most of those articles.
    return {(row["label"], row["id"]): row["category"] for row in rows}


def articles_of_stories(
    run: Run, subjects: Collection[tuple[str, str]], since: datetime
) -> Iterator[tuple[str, str, list[Hit]]]:
    """Each theme, chain and saga among these, with its articles since a time, less their ids."""
    for label, articles in _ARTICLES.items():
        ids = (id for kind, id in subjects if kind == label)
        value = f"""[key, COLLECT {{
            CALL (n) {{ {articles} }} WITH DISTINCT a WHERE a.at >= $since
            RETURN ['', a.at.epochSeconds, coalesce(a.outlet, '')]
        }}]"""
        for id, hits in gather(run, ids, f"MATCH (n:{label} {{id: key}})", value, since=since):
            yield label, id, hits


def save_heat(run: Run, collection: str, heat: Iterable[tuple[str, str, Row]]) -> None:
    """Replace a collection's `HEAT` edges. A node's `hotness` is the highest on its edges, or 0."""
    highest = """
        SET n.hotness = reduce(most = 0.0, x IN [(n)<-[h:HEAT]-() | h.hotness] |
                               CASE WHEN x > most THEN x ELSE most END)
    """
    run(
        f"MATCH (:Collection {{name: $name}})-[old:HEAT]->(n) DELETE old WITH DISTINCT n {highest}",
        name=collection,
    )
    heat = list(heat)
    for label in _PATHS:
        for_each(
            run,
            ((id, figures) for kind, id, figures in heat if kind == label),
            f"""
            MATCH (c:Collection {{name: $name}}) MATCH (n:{label} {{id: row[0]}})
            CREATE (c)-[heat:HEAT]->(n) SET heat = row[1] WITH n {highest}
            """,
            name=collection,
        )


def hot_now(run: Run, collection: str, categories: Sequence[str] | None, fading: bool) -> list[Row]:
    """The entities, themes and stories that are over their limits, the furthest first."""
    rows = run(
        """
        MATCH (:Collection {name: $name})-[heat:HEAT]->(n)
        WHERE heat.hotness > 1 AND NOT coalesce(n.hidden, false)
          AND ($fading OR NOT coalesce(heat.fading, false))
          AND ($categories IS NULL OR heat.category IN $categories)
        RETURN heat {
            .*, fading: coalesce(heat.fading, false),
            name: coalesce(n.name, n.label, n.title, n.headline),
            entityId: CASE WHEN n:Entity THEN n.id END, themeId: CASE WHEN n:Theme THEN n.id END,
            chainId: CASE WHEN n:Chain THEN n.id END, sagaId: CASE WHEN n:Saga THEN n.id END
        } AS row ORDER BY heat.hotness DESC, n.id
        """,
        name=collection,
        categories=categories,
        fading=fading,
    )
    return [native(row["row"]) for row in rows]
