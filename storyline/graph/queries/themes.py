"""Queries for themes, with totals summed over their chains."""

from collections.abc import Sequence

from storyline.graph.batches import keyed
from storyline.graph.connection import Row, Run
from storyline.graph.queries.listing import Listing, Order

# The theme `n` that has, or once had, the id `key`, or has a dissolved one's leading chain.
NAMED = """
    OPTIONAL MATCH (present:Theme {id: key})
    WITH key, CASE WHEN present IS NULL THEN head(COLLECT {
        MATCH (t:Theme) WHERE key IN t.formerIds RETURN t
        UNION ALL
        MATCH (old:ThemeId {id: key}) MATCH (i:ChainId {id: old.chain})
        MATCH (:Chain {id: i.chain})-[:IN_THEME]->(t) RETURN t
    }) ELSE present END AS n
"""
_SUMS = """
    CALL (n) {
        MATCH (n)<-[:IN_THEME]-(c)
        RETURN count(c) AS chains, sum(c.articleCount) AS articles, min(c.began) AS began,
               max(c.ended) AS ended, round(sum(c.salience), 6) AS salience
    }
    WITH *
"""
_ROW = """n {
    .*, hotness: coalesce(n.hotness, 0.0), formerIds: coalesce(n.formerIds, []),
    chainCount: chains, articleCount: articles, salience: salience, began: began, ended: ended
}"""


def listing(collection: str | None, categories: tuple[str, ...] | None = None) -> Listing:
    match = "MATCH (n:Theme)<-[:IN_THEME]-(c) WITH n, round(sum(c.salience), 6) AS rank"
    themes = Listing(match, Order("rank", descending=True), _ROW, then=_SUMS)
    mostly = """0 < reduce(lead = 0, chain IN [(n)<-[:IN_THEME]-(member) | member] |
        lead + chain.articleCount * CASE WHEN chain.category IN $categories THEN 1 ELSE -1 END)"""
    themes = themes.where(mostly, categories=categories)
    return themes.where("n.collection = $collection", collection=collection)


def by_id(run: Run, keys: Sequence[str]) -> dict[str, Row]:
    """The theme that each id, present or former, resolves to."""
    return keyed(run, f"{NAMED} {_SUMS} WHERE chains > 0 RETURN key, {_ROW} AS row", keys)


def leading_chains(run: Run, keys: Sequence[str]) -> dict[str, str]:
    """For each id of a dissolved theme that leads to no other, the id of its leading chain."""
    return keyed(
        run,
        f"{NAMED} WHERE n IS NULL MATCH (old:ThemeId {{id: key}}) RETURN key, old.chain AS row",
        keys,
    )


def of_chains(run: Run, keys: Sequence[str]) -> dict[str, str]:
    return keyed(run, "MATCH (:Chain {id: key})-[:IN_THEME]->(t) RETURN key, t.id AS row", keys)
