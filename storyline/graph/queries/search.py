"""Listings of what a full-text search finds, with its relevance.

An article's relevance is its BM25 score. Among the best `HEAD` matches it is raised by having the
words in the form typed, and by how much its story matches as a whole: the sum of those matches'
squared scores, each relative to the best.
"""

from storyline.graph.connection import Run
from storyline.graph.queries.articles import ARTICLE
from storyline.graph.queries.chains import CHAIN
from storyline.graph.queries.listing import Listing, Order
from storyline.graph.queries.sagas import SAGA
from storyline.model.search import Search

HEAD = 1000
MATCHES_SHOWN = 3
RELEVANCE = Order("relevance", descending=True)

_HITS = "CALL db.index.fulltext.queryNodes('articleText', $lucene, $options) YIELD node, score"
_ALL_HITS = f"CALL () {{ {_HITS} RETURN collect(node) AS nodes, collect(score) AS scores }}"
_RANKED = """
    UNWIND range(0, size(nodes) - 1) AS rank
    WITH nodes[rank] AS a, scores[rank] AS score,
         CASE WHEN rank < $head THEN (scores[rank] / scores[0]) ^ 2 ELSE 0 END AS weight
    WITH a, weight, score * reduce(factor = 1.0, word IN $typed | factor + CASE
        WHEN weight = 0 THEN 0
        WHEN toLower(a.title) CONTAINS word[0] THEN word[1]
        WHEN toLower(a.summary) CONTAINS word[0] THEN word[1] ELSE 0
    END) AS score
"""
_AS_A_WHOLE = "WITH n, max(score) * (1 + log(1 + sum(weight))) AS relevance"
_CHAINS = f"""
    {_RANKED} ORDER BY score DESC
    MATCH (a)<-[:COVERS]-(n) {_AS_A_WHOLE}, collect(a) AS matches
"""
_SAGAS_OF = """
    CALL (a) {
        MATCH (a)<-[:COVERS]-()-[:IN_SAGA]->(n) RETURN n
        UNION
        MATCH (a)-[:IN_SAGA]->(n) RETURN n
    }
"""
_ARTICLES = f"""
    {_RANKED}
    WITH coalesce(CASE WHEN weight > 0 THEN head([(a)<-[:COVERS]-(c) | c]) END, a) AS story,
         sum(weight) AS mass, collect([a, score]) AS members
    UNWIND members AS member
    WITH member[0] AS n, member[1] * (1 + 0.1 * log(1 + mass)) AS relevance
"""


def chains(search: Search, order: Order, quoted: tuple[str, ...] | None = None) -> Listing:
    """With `quoted`, each chain's best matches are from those outlets alone."""
    best = f"[a IN matches WHERE $quoted IS NULL OR a.outlet IN $quoted | a.id][..{MATCHES_SHOWN}]"
    row = f"n {{{CHAIN}, relevance: relevance, matchIds: {best}, phrases: $phrases}}"
    counted = f"{_HITS} MATCH (node)<-[:COVERS]-(n) WITH DISTINCT n"
    return _listing(_CHAINS, counted, row, search, order, quoted=quoted)


def sagas(search: Search, order: Order) -> Listing:
    match, row = f"{_RANKED} {_SAGAS_OF} {_AS_A_WHOLE}", f"n {{{SAGA}, relevance: relevance}}"
    counted = f"{_HITS} WITH node AS a {_SAGAS_OF} WITH DISTINCT n"
    return _listing(match, counted, row, search, order)


def articles(search: Search, order: Order) -> Listing:
    row = f"n {{{ARTICLE}, relevance: relevance, phrases: $phrases}}"
    return _listing(_ARTICLES, f"{_HITS} WITH node AS n", row, search, order)


def _listing(
    match: str, counted: str, row: str, search: Search, order: Order, **more: object
) -> Listing:
    return Listing(
        match,
        order,
        row,
        parameters=tuple((vars(search) | more | {"head": HEAD}).items()),
        counted=counted,
        hits=_ALL_HITS,
        head=HEAD if order == RELEVANCE else None,
    )


def best_texts(run: Run, lucene: str, collection: str | None, count: int) -> list[str]:
    rows = run(
        f"""
        {_HITS} WHERE $collection IS NULL OR $collection IN [(node)-[:IN]->(c) | c.name]
        RETURN node.title + ' ' + node.summary AS text LIMIT $count
        """,
        lucene=lucene,
        options={"limit": HEAD},
        collection=collection,
        count=count,
    )
    return [row["text"] for row in rows]
