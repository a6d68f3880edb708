"""Queries for chains, their outlets and their resurgences."""

from collections.abc import Sequence

from storyline.graph.batches import gather, keyed
from storyline.graph.connection import Row, Run
from storyline.graph.queries.listing import Listing, Order, Span
from storyline.graph.values import sent
from storyline.model import Event

CHAIN = f".*, {sent('n', 'began', 'ended')}"
_ROW = f"n {{{CHAIN}}}"
_LANGUAGE = """head(COLLECT {
    MATCH (n)-[:COVERS]->(article) WHERE article.language IS NOT NULL
    WITH article.language AS code, count(*) AS uses
    RETURN code ORDER BY uses DESC, code
})"""

ORDERS = {
    "salience": Order("n.salience", descending=True),
    "regression_salience": Order("n.regressionSalience", descending=True),
    "hotness": Order("n.hotness", descending=True),
    "newest": Order("n.began", descending=True, is_time=True),
    "oldest": Order("n.began", descending=False, is_time=True),
    "articles": Order("n.articleCount", descending=True),
    "duration": Order("n.durationHours", descending=True),
}

# For `of_entities`: so that a passing mention in a huge story does not come first.
INVOLVEMENT = Order("reduce(x = n.salience, r IN parts | x * r.relevance)", descending=True)


def listing(order: Order = ORDERS["salience"]) -> Listing:
    return Listing("MATCH (n:Chain)", order, _ROW)


def of_entities(order: Order, shared: bool = False) -> Listing:
    """The chains of the entity whose id is the key or, if `shared`, of both ids in it."""
    if not shared:
        match = "MATCH (:Entity {id: key})<-[r:INVOLVES]-(n) WITH n, [r] AS parts"
    else:
        match = """
            MATCH (:Entity {id: split(key, ' ')[0]})<-[one:INVOLVES]-(n)
            MATCH (:Entity {id: split(key, ' ')[1]})<-[other:INVOLVES]-(n) USING JOIN ON n
            WITH n, [one, other] AS parts
        """
    return Listing(match, order, _ROW)


def narrowed(
    chains: Listing,
    collection: str | None = None,
    during: Span = (None, None),
    began: Span = (None, None),
    outlets: tuple[str, ...] | None = None,
    theme: str | None = None,
    among: tuple[str, ...] | None = None,
    event: str | None = None,
    language: str | None = None,
    country: str | None = None,
) -> Listing:
    happens = (
        "EXISTS { (n)-[:RESURGES]->() }"
        if event == Event.RESURGENCE
        else "EXISTS { (n)<-[:PART_OF]-(s) WHERE $event IN s.events }"
    )
    return (
        chains.where("n.collection = $collection", collection=collection)
        .where("n.ended >= $duringFrom", duringFrom=during[0])
        .where("n.began < $duringTo", duringTo=during[1])
        .where("n.began >= $beganFrom", beganFrom=began[0])
        .where("n.began < $beganTo", beganTo=began[1])
        .where("EXISTS { (n)-[:REPORTED_BY]->(o) WHERE o.name IN $outlets }", outlets=outlets)
        .where("EXISTS { (n)-[:IN_THEME]->(:Theme {id: $theme}) }", theme=theme)
        .where("n.id IN $among", among=among)
        .where(happens, event=event)
        .where(f"{_LANGUAGE} = $language", language=language)
        .where(is_about_country("n"), country=country)
    )


def restricted(
    chains: Listing,
    not_outlets: tuple[str, ...] | None,
    min_articles: int | None,
    min_outlets: int | None,
) -> Listing:
    unreported = "NOT EXISTS { (n)-[:REPORTED_BY]->(o) WHERE o.name IN $notOutlets }"
    return (
        chains.where("n.articleCount >= $minArticles", minArticles=min_articles)
        .where("n.outletCount >= $minOutlets", minOutlets=min_outlets)
        .where(unreported, notOutlets=not_outlets)
    )


def is_about_country(chain: str) -> str:
    """The condition that a place or an institution of `$country` matters to a chain."""
    return f"$country IN [({chain})-[r:INVOLVES]->(e) WHERE r.relevance >= 0.1 | e.country]"


def languages(run: Run, keys: Sequence[str]) -> dict[str, str | None]:
    """The commonest language of each chain's articles."""
    return keyed(run, f"MATCH (n:Chain {{id: key}}) RETURN key, {_LANGUAGE} AS row", keys)


def salience_within(during: Span) -> Order:
    """The salience that a chain had in the editions of a period; `narrowed` gives the period."""
    ends = zip(("s.at >= $duringFrom", "s.at < $duringTo"), during, strict=True)
    within = " AND ".join(condition for condition, end in ends if end) or "true"
    saliences = f"[(n)<-[:PART_OF]-(s) WHERE {within} | s.salience]"
    return Order(f"round(reduce(sum = 0.0, x IN {saliences} | sum + x), 9)", descending=True)


def of_articles(ids: tuple[str, ...]) -> Listing:
    match = "UNWIND $ids AS id MATCH (:Article {id: id})<-[:COVERS]-(n) WITH DISTINCT n"
    return Listing(match, ORDERS["salience"], _ROW, parameters=(("ids", ids),))


def for_export(run: Run, collection: str | None) -> list[Row]:
    chains = narrowed(listing(), collection)
    [found] = run(
        f"""
        {chains.cypher} WITH n ORDER BY n.salience DESC, n.id
        RETURN collect(n {{
            .*, .category, began: n.began.epochSeconds, ended: n.ended.epochSeconds,
            saga: head([(n)-[:IN_SAGA]->(s) | s.id]),
            theme: head([(n)-[:IN_THEME]->(t) | t.id]),
            resurges: head([(n)-[:RESURGES]->(life) | life.id]),
            brokenBy: COLLECT {{
                MATCH (n)-[r:REPORTED_BY]->(o) WHERE r.first RETURN o.name ORDER BY o.name
            }},
            entities: COLLECT {{
                MATCH (n)-[r:INVOLVES]->(e) WHERE NOT e.hidden
                RETURN e.name ORDER BY r.relevance DESC, e.id LIMIT 10
            }}
        }}) AS rows
        """,
        **chains.values(),
    )
    return list(found["rows"])


def involving(run: Run, entity: str) -> tuple[str, ...]:
    return tuple(gather(run, [entity], "MATCH (:Entity {id: key})<-[:INVOLVES]-(c)", "c.id"))


def of_theme() -> Listing:
    return Listing("MATCH (:Theme {id: key})<-[:IN_THEME]-(n)", ORDERS["salience"], _ROW)


def of_saga(order: Order) -> Listing:
    """The chains of the saga whose id is the key, or the chain that stands in for a saga."""
    match = """
        CALL (key) {
            MATCH (:Saga {id: key})<-[:IN_SAGA]-(n:Chain) RETURN n
            UNION ALL
            MATCH (n:Chain {id: key}) RETURN n
        }
        WITH n
    """
    return Listing(match, order, _ROW)


def by_id(run: Run, keys: Sequence[str]) -> dict[str, Row]:
    """The chain that each id, present or former, resolves to."""
    return keyed(
        run,
        f"MATCH (i:ChainId {{id: key}}) MATCH (n:Chain {{id: i.chain}}) RETURN key, {_ROW} AS row",
        keys,
    )


def arrivals(run: Run, keys: Sequence[str], label: str = "Chain") -> dict[str, list[Row]]:
    return keyed(
        run,
        f"""
        MATCH (:{label} {{id: key}})-[r:REPORTED_BY]->(o)
        WITH key, r, o ORDER BY r.first DESC, r.lagHours, o.name
        RETURN key, collect(r {{.*, outlet: o.name, articleId: r.article}}) AS row
        """,
        keys,
    )


def lives(run: Run, keys: Sequence[str], earlier: bool) -> dict[str, list[Row]]:
    """The resurgences that lead from each chain to its earlier or later lives, oldest first."""
    path = "-[edges:RESURGES*]->" if earlier else "<-[edges:RESURGES*]-"
    return keyed(
        run,
        f"""
        MATCH (:Chain {{id: key}}){path}(life)
        WITH key, life, last(edges) AS edge ORDER BY life.began, life.id
        RETURN key, collect(edge {{.*, chainId: life.id}}) AS row
        """,
        keys,
    )
