"""Queries for developments: those of a saga, a chain, an entity or any set of articles."""

from collections.abc import Sequence

from storyline.graph.batches import keyed
from storyline.graph.connection import Row, Run
from storyline.graph.developments import RESOLVE
from storyline.graph.queries import chains
from storyline.graph.queries.listing import Listing, Order, Span
from storyline.graph.values import sent

_ROW = f"""n {{
    .*, {sent("n", "at")}, firstReportId: n.firstReport, chainId: n.chain,
    sagaId: head([(n)-[:IN_SAGA]->(saga) | saga.id])
}}"""

ORDERS = {
    "oldest": Order("n.at", descending=False, is_time=True),
    "newest": Order("n.at", descending=True, is_time=True),
    "weight": Order("n.weight", descending=True),
}

# Each finds developments `n`, of the node whose id is `key` if it has an owner.
ALL = "MATCH (n:Development)"
OF_SAGA = "MATCH (:Saga {id: key})<-[:IN_SAGA]-(n:Development)"
OF_CHAIN = "MATCH (n:Development {chain: key})"
# A development is about a subject when at least half of its articles `a` are.
_MOSTLY = """
    MATCH (a)-[:REPORTS]->(n) WITH n, count(*) AS found
    WHERE 2 * found >= n.articleCount WITH n
"""
OF_ENTITY = f"MATCH (:Entity {{id: key}})<-[:MENTIONS]-(a) {_MOSTLY}"
OF_ARTICLES = f"UNWIND $articles AS id MATCH (a:Article {{id: id}}) {_MOSTLY}"


def listing(
    match: str,
    order: str = "oldest",
    collection: str | None = None,
    during: Span = (None, None),
    articles: tuple[str, ...] = (),
) -> Listing:
    """The developments that `match` finds. `articles` are the ids that `OF_ARTICLES` needs."""
    return (
        Listing(match, ORDERS[order], _ROW, parameters=(("articles", articles),))
        .where("n.collection = $collection", collection=collection)
        .where("n.at >= $start", start=during[0])
        .where("n.at < $end", end=during[1])
    )


def in_categories(developments: Listing, categories: tuple[str, ...] | None) -> Listing:
    """A development has its saga's category."""
    condition = "EXISTS { (n)-[:IN_SAGA]->(saga) WHERE saga.category IN $categories }"
    return developments.where(condition, categories=categories)


def by_id(run: Run, keys: Sequence[str]) -> dict[str, Row]:
    """The development that each id, present or former, resolves to."""
    return keyed(run, f"{RESOLVE} RETURN key, {_ROW} AS row", keys)


def arrivals(run: Run, keys: Sequence[str]) -> dict[str, list[Row]]:
    return chains.arrivals(run, keys, "Development")


def outlet_records(run: Run, developments: Listing) -> list[Row]:
    """How each outlet fared on the listed developments that two or more outlets reported."""
    shared = developments.where("n.outletCount > 1")
    return run(
        f"""
        {shared.cypher}
        MATCH (n)-[r:REPORTED_BY]->(o)
        RETURN o.name AS outlet, count(*) AS developmentCount,
               count(DISTINCT n.chain) AS chainCount,
               count(CASE WHEN r.first AND NOT r.tied THEN 1 END) AS firstCount,
               count(CASE WHEN r.tied THEN 1 END) AS tieCount,
               percentileCont(r.lagHours, 0.5) AS medianLagHours
        ORDER BY firstCount DESC, developmentCount DESC, outlet
        """,
        **shared.values(),
    )


def of_articles(run: Run, keys: Sequence[str], collection: str | None) -> dict[str, str]:
    """The id of the development that each article reports."""
    return keyed(
        run,
        """
        MATCH (:Article {id: key})-[:REPORTS]->(d)
        WHERE d.collection = coalesce($collection, d.collection)
        RETURN key, min(d.id) AS row
        """,
        keys,
        collection=collection,
    )


def for_export(run: Run, developments: Listing) -> list[Row]:
    """The listed developments, oldest first, each with its first report's address and outlet."""
    [found] = run(
        f"""
        {developments.cypher} WITH n ORDER BY n.at, n.id
        OPTIONAL MATCH (first:Article {{id: n.firstReport}})
        RETURN collect(n {{
            .*, at: n.at.epochSeconds, saga: head([(n)-[:IN_SAGA]->(s) | s.id]),
            category: head([(n)-[:IN_SAGA]->(s) | s.category]),
            chain: n.chain, url: first.url, outlet: first.outlet
        }}) AS rows
        """,
        **developments.values(),
    )
    return list(found["rows"])
