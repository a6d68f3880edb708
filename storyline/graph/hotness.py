"""Storing topics' days, and how hot entities, themes, chains and sagas are now."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime

from storyline.graph.batches import for_each, gather
from storyline.graph.connection import Row, Run
from storyline.graph.definitions import id_of
from storyline.graph.values import native, seconds

# From an article `a` to each kind of subject `n` that has a stored hotness.
_PATHS = {
    "Entity": "(a)-[:MENTIONS]->(n)",
    "Theme": "(a)<-[:COVERS]-()-[:IN_THEME]->(n)",
    "Chain": "(a)<-[:COVERS]-(n)",
    "Saga": "(a)<-[:COVERS*0..1]-()-[:IN_SAGA]->(n)",
}


def stale_topics(run: Run, collection: str) -> list[str]:
    rows = run(
        """
        MATCH (c:Collection {name: $collection}) MATCH (t:Topic {collection: $collection})
        WHERE coalesce(t.revision, -1) < c.revision RETURN t.name AS name
        """,
        collection=collection,
    )
    return [row["name"] for row in rows]


def save_days(
    run: Run, collection: str, topic: str, days: Sequence[tuple[Row, Sequence[tuple[str, int]]]]
) -> None:
    """Store a topic's days, each with the chains that drove it and their numbers of articles."""
    id = id_of(collection, topic)
    rows = [
        (figures | {"id": f"{id}-{figures['day']}", "caption": figures["day"]}, by)
        for figures, by in days
    ]
    run(
        """
        MATCH (c:Collection {name: $collection}) MATCH (t:Topic {id: $id})
        SET t.revision = c.revision
        WITH t MATCH (t)-[:MEASURED]->(d)
        CALL (d) { MATCH (d)-[old:DRIVEN_BY]->() DELETE old }
        WITH d WHERE NOT d.id IN $kept DETACH DELETE d
        """,
        collection=collection,
        id=id,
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


def counts_of_each(
    run: Run,
    collection: str | None,
    days: Mapping[date, tuple[datetime, datetime]],
    subjects: Collection[tuple[str, str]],
) -> Iterator[tuple[str, str, Counter[tuple[date, str]]]]:
    """Each label and id, with its articles on these days by day and outlet.

    Following an edge costs far less than reading a property, so articles go by node number.
    Neo4j has deprecated `id()`, but its successor `elementId()` builds a string of about 45
    characters for every edge. The numbers are only compared here, and never stored.
    """
    cells = gather(
        run,
        ([day.isoformat(), *map(seconds, span)] for day, span in days.items()),
        """
        MATCH (a:Article) USING INDEX a:Article(at)
        WHERE datetime({epochSeconds: key[1]}) <= a.at < datetime({epochSeconds: key[2]})
          AND ($collection IS NULL OR $collection IN [(a)-[:IN]->(c) | c.name])
        WITH key, coalesce(a.outlet, '') AS outlet, collect(id(a)) AS numbers
        """,
        "[key[0], outlet, numbers]",
        collection=collection,
    )
    cell_of: dict[int, tuple[date, str]] = {}
    for day, outlet, numbers in cells:
        cell_of |= dict.fromkeys(numbers, (date.fromisoformat(day), outlet))
    for label, path in _PATHS.items():
        ids = (id for kind, id in subjects if kind == label)
        match = f"MATCH (n:{label} {{id: key}})"
        for id, numbers in gather(run, ids, match, f"[key, [{path} | id(a)]]"):
            yield label, id, Counter(cell_of[number] for number in cell_of.keys() & numbers)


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
    run("MATCH (t:Theme) WHERE t.hotness IS NULL SET t.hotness = 0.0")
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
