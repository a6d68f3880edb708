"""Articles, and the chains that they are in."""

from collections.abc import Iterator, Sequence

from storyline.graph.batches import gather, keyed
from storyline.graph.connection import Row, Run
from storyline.graph.queries import sagas
from storyline.graph.queries.listing import Listing, Order, Span
from storyline.graph.values import sent

_EXPORT_BATCH = 20_000
ARTICLE = f"""
    .id, .url, .title, .summary, .outlet, .timing, .kind, .language, .category,
    {sent("n", "published", "at")},
    earlierTitles: coalesce(n.earlierTitles, [])
"""
_ROW = f"n {{{ARTICLE}}}"

ORDERS = {
    "newest": Order("n.at", descending=True, is_time=True),
    "oldest": Order("n.at", descending=False, is_time=True),
    "salience": Order(
        "reduce(most = 0.0, x IN [(n)<-[:COVERS]-(c) | c.salience] | "
        "CASE WHEN x > most THEN x ELSE most END)",
        descending=True,
    ),
}


def listing(order: Order = ORDERS["newest"]) -> Listing:
    return Listing("MATCH (n:Article)", order, _ROW)


def with_ids(ids: tuple[str, ...], order: Order = ORDERS["newest"]) -> Listing:
    match = "UNWIND $ids AS id MATCH (n:Article {id: id})"
    return Listing(match, order, _ROW, parameters=(("ids", ids),))


def of_entity(order: Order = ORDERS["newest"]) -> Listing:
    return Listing("MATCH (:Entity {id: key})<-[:MENTIONS]-(n)", order, _ROW)


def narrowed(
    articles: Listing,
    collection: str | None = None,
    during: Span = (None, None),
    outlets: tuple[str, ...] | None = None,
    kinds: tuple[str, ...] | None = None,
    theme: str | None = None,
    entity: str | None = None,
    language: str | None = None,
    country: str | None = None,
) -> Listing:
    return (
        articles.where("$collection IN [(n)-[:IN]->(c) | c.name]", collection=collection)
        .where("n.at >= $start", start=during[0])
        .where("n.at < $end", end=during[1])
        .where("n.outlet IN $outlets", outlets=outlets)
        .where("n.language = $language", language=language)
        .where("$country IN [(n)-[:MENTIONS]->(e) | e.country]", country=country)
        .where("n.kind IN $kinds", kinds=kinds)
        .where("$theme IN [(n)<-[:COVERS]-()-[:IN_THEME]->(t) | t.id]", theme=theme)
        .where("$entity IN [(n)-[:MENTIONS]->(e) | e.id]", entity=entity)
    )


def restricted(
    articles: Listing,
    among: tuple[str, ...] | None = None,
    chain: str | None = None,
    snapshots: tuple[str, ...] | None = None,
    not_outlets: tuple[str, ...] | None = None,
) -> Listing:
    listed = "EXISTS { (n)<-[:CONTAINS]-(s) WHERE s.id IN $snapshots }"
    return (
        articles.where("n.id IN $among", among=among)
        .where("$chain IN [(n)<-[:COVERS]-(c) | c.id]", chain=chain)
        .where(listed, snapshots=snapshots)
        .where("NOT coalesce(n.outlet, '') IN $notOutlets", notOutlets=not_outlets)
    )


def of_chain(order: Order, copies: bool = True) -> Listing:
    covered = Listing("MATCH (:Chain {id: key})-[covers:COVERS]->(n)", order, _ROW)
    return covered.where("$copies OR covers.copyOf IS NULL", copies=copies)


def of_saga() -> Listing:
    match = f"MATCH (s:Saga {{id: key}}) {sagas.ARTICLES} WITH a AS n"
    return Listing(match, ORDERS["oldest"], _ROW)


def of_development(role: str | None) -> Listing:
    match = "MATCH (:Development {id: key})<-[reports:REPORTS]-(n)"
    row = f"n {{{ARTICLE}, role: reports.role}}"
    return Listing(match, ORDERS["oldest"], row).where("reports.role = $role", role=role)


def leads(run: Run, keys: Sequence[str], count: int) -> dict[str, list[Row]]:
    """The articles that led each chain's snapshots, by the sum of those snapshots' salience."""
    return keyed(
        run,
        f"""
        CALL (key) {{
            MATCH (:Chain {{id: key}})<-[:PART_OF]-(s)
            WITH s.leadId AS id, sum(s.salience) AS salience ORDER BY salience DESC, id LIMIT $count
            MATCH (n:Article {{id: id}})
            RETURN collect({_ROW}) AS row
        }}
        RETURN key, row
        """,
        keys,
        count=count,
    )


def by_id(run: Run, keys: Sequence[str]) -> dict[str, Row]:
    return keyed(run, f"MATCH (n:Article {{id: key}}) RETURN key, {_ROW} AS row", keys)


def texts(run: Run, keys: Sequence[str]) -> dict[str, str]:
    return keyed(run, "MATCH (a:Article {id: key}) RETURN key, a.text AS row", keys)


def covers(run: Run, keys: Sequence[str]) -> dict[str, list[Row]]:
    """Each article's chains, the latest first, and what it is a copy of in each."""
    return keyed(
        run,
        """
        MATCH (:Article {id: key})<-[covers:COVERS]-(c)
        WITH key, covers, c ORDER BY covers.listed DESC, c.id
        RETURN key, collect({chain: c.id, collection: c.collection, copyOf: covers.copyOf}) AS row
        """,
        keys,
    )


def in_export_batches(
    run: Run, collection: str | None, ids: tuple[str, ...] | None = None
) -> Iterator[list[str]]:
    """The ids of all articles, or of these, oldest first."""
    articles = narrowed(listing() if ids is None else with_ids(ids), collection)
    [found] = run(
        f"{articles.cypher} WITH n ORDER BY n.at, n.id RETURN collect(n.id) AS ids",
        **articles.values(),
    )
    for start in range(0, len(found["ids"]), _EXPORT_BATCH):
        yield found["ids"][start : start + _EXPORT_BATCH]


def for_export(
    run: Run, collection: str | None, only: tuple[str, ...] | None = None
) -> Iterator[Row]:
    """Every article, or `only` some, oldest first, each with its latest chain and its saga."""
    for ids in in_export_batches(run, collection, only):
        yield from gather(
            run,
            ids,
            """
            MATCH (a:Article {id: key})
            WITH a, head(COLLECT {
                MATCH (a)<-[covers:COVERS]-(c)
                WHERE c.collection = coalesce($collection, c.collection)
                RETURN c ORDER BY covers.listed DESC, c.id
            }) AS chain
            WITH a, chain, coalesce(head([(chain)-[:IN_SAGA]->(s) | s]), head(COLLECT {
                MATCH (a)-[:IN_SAGA]->(s) WHERE s.collection = coalesce($collection, s.collection)
                RETURN s ORDER BY s.id
            })) AS saga
            """,
            """a {
                .url, .title, .outlet, .timing, .language, .category, at: a.at.epochSeconds,
                chain: chain.id, theme: head([(chain)-[:IN_THEME]->(theme) | theme.id]),
                saga: saga.id,
                development: head([(a)-[:REPORTS]->(d) WHERE d.collection = saga.collection | d.id])
            }""",
            collection=collection,
        )
