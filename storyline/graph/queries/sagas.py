"""Queries for sagas, their members, and the edges between their chains."""

from collections.abc import Sequence

from storyline.graph.batches import keyed
from storyline.graph.connection import Row, Run
from storyline.graph.queries import chains
from storyline.graph.queries.listing import Listing, Order, Span
from storyline.graph.values import sent

# The saga `s` that has, or once had, the id `key`; or the saga of the chain with that id.
NAMED = """
    CALL (key) {
        MATCH (i:SagaId {id: key}) MATCH (s:Saga {id: i.saga}) RETURN s
        UNION ALL
        MATCH (i:ChainId {id: key}) MATCH (:Chain {id: i.chain})-[:IN_SAGA]->(s) RETURN s
    }
"""
# The articles `a` of the saga `s`: its chains' articles, and those that are in no chain.
ARTICLES = """
    CALL (s) {
        MATCH (s)<-[:IN_SAGA]-(:Chain)-[:COVERS]->(a) RETURN a
        UNION
        MATCH (s)<-[:IN_SAGA]-(a:Article) RETURN a
    }
"""

SAGA = f".*, {sent('n', 'began', 'ended')}"
_ROW = f"n {{{SAGA}}}"

ORDERS = {
    "salience": Order("n.salience", descending=True),
    "hotness": Order("n.hotness", descending=True),
    "articles": Order("n.articleCount", descending=True),
    "duration": Order("n.ended.epochSeconds - n.began.epochSeconds", descending=True),
    "newest": Order("n.began", descending=True, is_time=True),
    "oldest": Order("n.began", descending=False, is_time=True),
}


def listing(order: Order = ORDERS["salience"]) -> Listing:
    return Listing("MATCH (n:Saga)", order, _ROW)


def of_entity(order: Order) -> Listing:
    """The sagas that involve the entity whose id is the key, with its `relevance` to them."""
    match = """
        MATCH (:Entity {id: key})<-[r:INVOLVES]-(c)-[:IN_SAGA]->(n)
        WITH n, round(sum(c.salience * r.relevance), 6) AS relevance
    """
    return Listing(match, order, f"n {{{SAGA}, relevance: relevance}}")


def narrowed(
    sagas: Listing,
    collection: str | None = None,
    during: Span = (None, None),
    entity: str | None = None,
    country: str | None = None,
) -> Listing:
    members = "(n)<-[:IN_SAGA]-(c:Chain)"
    about_country = (
        f"COUNT {{ {members} WHERE {chains.is_about_country('c')} }} * 3 > COUNT {{ {members} }}"
    )
    involves = "EXISTS { (n)<-[:IN_SAGA]-(:Chain)-[:INVOLVES]->(:Entity {id: $entity}) }"
    return (
        sagas.where("n.collection = $collection", collection=collection)
        .where("n.ended >= $duringFrom", duringFrom=during[0])
        .where("n.began < $duringTo", duringTo=during[1])
        .where(involves, entity=entity)
        .where(about_country, country=country)
    )


def salience_within(during: Span) -> Order:
    """The salience that a saga had in the editions of a period; `narrowed` gives the period."""
    ends = zip(("s.at >= $duringFrom", "s.at < $duringTo"), during, strict=True)
    within = " AND ".join(condition for condition, end in ends if end) or "true"
    saliences = f"[(n)<-[:IN_SAGA]-(:Chain)<-[:PART_OF]-(s) WHERE {within} | s.salience]"
    return Order(f"round(reduce(sum = 0.0, x IN {saliences} | sum + x), 9)", descending=True)


def salience_during(run: Run, keys: Sequence[str], during: Span) -> dict[str, float]:
    query = f"MATCH (n:Saga {{id: key}}) RETURN key, {salience_within(during).by} AS row"
    return keyed(run, query, keys, duringFrom=during[0], duringTo=during[1])


def by_id(run: Run, keys: Sequence[str]) -> dict[str, Row]:
    """The saga that each id resolves to: a saga's, present or former, or one of its chains'.

    Part-way through an ingest a new chain is in no saga yet, and stands in for one under its id.
    """
    found = keyed(run, f"{NAMED} WITH key, s AS n RETURN key, {_ROW} AS row", keys)
    if missing := [key for key in keys if key not in found]:
        for key, chain in chains.by_id(run, missing).items():
            found[key] = chain | {"title": chain["headline"], "formerIds": [], "chainCount": 1}
    return found


def leading_chains(run: Run, keys: Sequence[str]) -> dict[str, str]:
    """For each id of a saga whose chains have all vanished, the id of the one that led it."""
    match = "MATCH (i:SagaId {id: key}) WHERE i.saga IS NULL"
    return keyed(run, f"{match} RETURN key, i.chain AS row", keys)


def alive(run: Run, keys: Sequence[str]) -> dict[str, bool]:
    running = "EXISTS { (:Saga {id: key})<-[:IN_SAGA]-(:Chain {alive: true}) }"
    return keyed(run, f"RETURN key, {running} AS row", keys)


def of_lone_articles(run: Run, keys: Sequence[str], collection: str | None) -> dict[str, str]:
    """The id of the saga of each article that is in one without being in a chain."""
    return keyed(
        run,
        """
        MATCH (:Article {id: key})-[:IN_SAGA]->(s)
        WHERE s.collection = coalesce($collection, s.collection)
        RETURN key, min(s.id) AS row
        """,
        keys,
        collection=collection,
    )


def related(run: Run, keys: Sequence[str]) -> dict[str, list[Row]]:
    """The chains that each chain follows or revives, and those that do so to it; oldest first."""
    return keyed(
        run,
        """
        MATCH (c:Chain {id: key})-[r:FOLLOWS|RESURGES]-(other)
        WITH key, c, r, other ORDER BY other.began, other.id
        RETURN key, collect(r {
            .score, .terms, kind: coalesce(r.kind, 'resurgence'), chainId: other.id,
            direction: CASE WHEN startNode(r) = c THEN 'earlier' ELSE 'later' END
        }) AS row
        """,
        keys,
    )


def for_export(run: Run, collection: str | None) -> list[Row]:
    sagas = narrowed(listing(), collection)
    [found] = run(
        f"""
        {sagas.cypher} WITH n ORDER BY n.salience DESC, n.id
        RETURN collect(n {{
            .*, .category, began: n.began.epochSeconds, ended: n.ended.epochSeconds,
            developmentCount: COUNT {{ (n)<-[:IN_SAGA]-(:Development) }}
        }}) AS rows
        """,
        **sagas.values(),
    )
    return list(found["rows"])
