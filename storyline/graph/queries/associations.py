"""Queries for related entities, paths between entities, and rising entities."""

from collections.abc import Sequence

from storyline.graph.batches import keyed
from storyline.graph.connection import Row, Run
from storyline.graph.queries.entities import ENTITY

_CANDIDATES = 300  # of the entities that share most chains, to be weighed against chance
_HUB_SHARE, _SMALLEST_HUB = 0.01, 10  # of all chains; in chains
_CENTRAL = 0.2, 0.05, 0  # the least relevance of each entity to each chain on a path, in turn
_LONGEST_PATH = 6  # in chains
BASELINE_DAYS = 7


def related(
    run: Run, keys: Sequence[str], collection: str | None, type: str | None, count: int
) -> dict[str, list[Row]]:
    """The entities that share chains with each, by `shared × ln(lift)`.

    Lift is the shared chains over those expected if the two were independent.
    """
    if collection:
        within = "WHERE c.collection = $collection"
        their_chains = f"COUNT {{ (n)<-[:INVOLVES]-(c) {within} }}"
        everything = f"COUNT {{ (c:Chain) {within} AND c.revision >= 0 }}"
    else:
        within, their_chains, everything = (
            "",
            "coalesce(n.chainCount, shared)",
            "COUNT { (:Chain) }",
        )
    return keyed(
        run,
        f"""
        MATCH (e:Entity {{id: key}})
        WITH key, e, {everything} AS total,
             COLLECT {{ MATCH (e)<-[:INVOLVES]-(c) {within} RETURN c }} AS chains
        CALL (e, chains, total) {{
            UNWIND chains AS c
            MATCH (c)-[:INVOLVES]->(n)
            WITH n, count(*) AS shared ORDER BY shared DESC
            WHERE n <> e AND NOT n.hidden AND ($type IS NULL OR n.type = $type)
            WITH n, shared LIMIT {_CANDIDATES} + $count
            WITH n, shared, toFloat(shared) * total / (size(chains) * {their_chains}) AS lift
            WITH n, shared, lift, shared * log(lift) AS score ORDER BY score DESC, n.id LIMIT $count
            RETURN collect({{
                entity: n {{{ENTITY}}}, chainCount: shared, lift: lift, score: score
            }}) AS row
        }}
        RETURN key, row
        """,
        keys,
        collection=collection,
        type=type,
        count=count,
    )


def path(run: Run, start: str, end: str, collection: str | None, avoid_hubs: bool) -> list[str]:
    """The ids along a shortest path: an entity, a chain that it is in, another entity, and so on.

    A huge story mentions almost everyone, so paths on which each entity is central come first.
    """
    [row] = run("MATCH (c:Chain) RETURN count(c) AS total")
    hub = max(_SMALLEST_HUB, _HUB_SHARE * row["total"]) if avoid_hubs else row["total"]
    for relevance in _CENTRAL:
        rows = run(
            f"""
            MATCH (a:Entity {{id: $start}}) MATCH (b:Entity {{id: $end}})
            MATCH p = shortestPath((a)-[:INVOLVES*..{2 * _LONGEST_PATH}]-(b))
            WHERE all(r IN relationships(p) WHERE r.relevance >= $relevance)
              AND all(n IN nodes(p) WHERE n = a OR n = b OR CASE
                  WHEN n:Chain THEN $collection IS NULL OR n.collection = $collection
                  ELSE n.chainCount <= $hub AND NOT n.hidden
              END)
            RETURN [n IN nodes(p) | n.id] AS ids
            """,
            start=start,
            end=end,
            collection=collection,
            hub=hub,
            relevance=relevance,
        )
        if rows:
            return list(rows[0]["ids"])
    return []


def rising(
    run: Run,
    collection: str | None,
    hours: int,
    type: str | None,
    count: int,
    categories: tuple[str, ...] | None = None,
) -> list[Row]:
    """The entities mentioned most beyond their usual share in the latest `hours` of news.

    With `expected` from their share of the week before, the score is
    `(count − expected) / sqrt(expected + 1)`. A rise is of two articles and a quarter, at least.
    """
    within = "AND $collection IN [(a)-[:IN]->(c) | c.name]" if collection else ""
    rows = run(
        f"""
        MATCH (a:Article) WHERE a.at IS NOT NULL {within}
        WITH a.at AS now ORDER BY a.at DESC LIMIT 1
        WITH now, now - duration({{hours: $hours}}) AS cut
        MATCH (a:Article) USING INDEX a:Article(at)
        WHERE cut - duration({{days: {BASELINE_DAYS}}}) < a.at <= now {within}
          AND ($categories IS NULL OR a.category IN $categories)
        WITH collect(CASE WHEN a.at > cut THEN a END) AS recent,
             collect(CASE WHEN a.at <= cut THEN a END) AS earlier
        WITH recent, earlier,
             CASE earlier WHEN [] THEN 0 ELSE toFloat(size(recent)) / size(earlier) END AS scale
        CALL (recent, earlier) {{
            UNWIND recent AS a MATCH (a)-[:MENTIONS]->(n) RETURN n, count(*) AS now, 0 AS before
            UNION ALL
            UNWIND earlier AS a MATCH (a)-[:MENTIONS]->(n) RETURN n, 0 AS now, count(*) AS before
        }}
        WITH n, sum(now) AS count, toFloat(sum(before * scale)) AS expected
        WHERE count >= expected + 2 AND count >= 1.25 * expected
          AND NOT n.hidden AND ($type IS NULL OR n.type = $type)
        WITH n, count, expected, (count - expected) / sqrt(expected + 1) AS score
        ORDER BY score DESC, n.id LIMIT $count
        RETURN {{entity: n {{{ENTITY}}}, count: count, expected: expected, score: score}} AS row
        """,
        collection=collection,
        hours=hours,
        categories=categories,
        type=type,
        count=count,
    )
    return [row["row"] for row in rows]
