"""Storing developments and their ids.

An id whose development is gone stays as a `:DevelopmentId` with the articles that it had, and
resolves to the development that has most of them now.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from storyline.graph.batches import deleted, for_each, gather
from storyline.graph.connection import Row, Run
from storyline.graph.values import caption, moment, properties, seconds, timed
from storyline.model import fingerprint
from storyline.model.developments import Development, DevelopmentId

# Binds `n` to the development that the id `key`, present or former, resolves to.
RESOLVE = """
    CALL (key) {
        MATCH (n:Development {id: key}) RETURN n
        UNION
        MATCH (former:DevelopmentId {id: key}) UNWIND former.articles AS article
        MATCH (:Article {id: article})-[:REPORTS]->(n) WHERE n.collection = former.collection
        WITH n, count(*) AS shared ORDER BY shared DESC, n.at, n.id LIMIT 1
        RETURN n
    }
"""
_ARTICLES = "COLLECT { MATCH (a)-[:REPORTS]->(d) RETURN a.id ORDER BY a.id }"
_ID = f"[d.id, d.issued, {_ARTICLES}]"
_LEFT = "NOT EXISTS { MATCH (:Article {id: id})-[:IN]->(c) WHERE c.name = $collection }"


class Stored(NamedTuple):
    id: DevelopmentId
    saga: str
    began: int  # in seconds
    ended: int


def resolve(run: Run, ids: Iterable[str]) -> dict[str, str]:
    return dict(gather(run, ids, RESOLVE, "[key, n.id]"))


def former_article(run: Run, ids: Iterable[str]) -> dict[str, str]:
    """For each former id, its earliest article, which stands for it while it has no development."""
    match = """
        MATCH (former:DevelopmentId {id: key})
        CALL (former) {
            UNWIND former.articles AS id MATCH (a:Article {id: id})
            RETURN a ORDER BY a.at, a.id LIMIT 1
        }
    """
    return dict(gather(run, ids, match, "[key, a.id]"))


def issued(run: Run, ids: Iterable[str]) -> set[str]:
    """Those of these ids that a development has, or had."""
    match = """
        WITH key WHERE EXISTS { (:Development {id: key}) } OR EXISTS { (:DevelopmentId {id: key}) }
    """
    return set(gather(run, ids, match, "key"))


def during(run: Run, periods: Iterable[tuple[str, int, int]]) -> list[Stored]:
    """The developments that overlap these periods of sagas."""
    match = """
        MATCH (:Saga {id: key[0]})<-[:IN_SAGA]-(d:Development)
        WHERE d.ended.epochSeconds >= key[1] AND d.began.epochSeconds < key[2]
        WITH DISTINCT key[0] AS saga, d
    """
    value = f"[{_ID}, saga, d.began.epochSeconds, d.ended.epochSeconds]"
    return [Stored(_id(*parts), *rest) for parts, *rest in gather(run, periods, match, value)]


def orphans(run: Run, collection: str) -> list[DevelopmentId]:
    """The developments whose sagas have vanished."""
    [row] = run(
        """
        CALL () { MATCH (d:Development) RETURN count(d) AS developments }
        CALL () { MATCH (:Development)-[r:IN_SAGA]->() RETURN count(r) AS placed }
        RETURN developments - placed AS count
        """
    )
    if row["count"] <= 0:
        return []
    # Neo4j keeps those counts, and sagas that vanish are mostly recent, so this stops early.
    match = """
        MATCH (d:Development) WHERE d.collection = $collection AND d.at IS NOT NULL
          AND NOT (d)-[:IN_SAGA]->()
        WITH d ORDER BY d.collection DESC, d.at DESC LIMIT $count
    """
    [row] = run(f"{match} RETURN collect({_ID}) AS found", collection=collection, **row)
    return [_id(*parts) for parts in row["found"]]


def _id(id: str, issued: int, articles: list[str]) -> DevelopmentId:
    return DevelopmentId(id, issued, frozenset(articles))


def leads(
    run: Run, collection: str, start: datetime, end: datetime, without: Iterable[str]
) -> list[tuple[datetime, str, float]]:
    """The time, outlet and lead of the arrivals at a period's developments, less some of them."""
    match = """
        MATCH (d:Development) WHERE d.collection = key AND $start <= d.at < $end
          AND d.leadOutlets IS NOT NULL
    """
    value = "[d.id, d.at.epochSeconds, d.leadOutlets, d.leadHours]"
    skipped = set(without)
    return [
        (moment(at), outlet, lead)
        for id, at, outlets, hours in gather(run, [collection], match, value, start=start, end=end)
        if id not in skipped
        for outlet, lead in zip(outlets, hours, strict=True)
    ]


def retire(run: Run, ids: Iterable[str]) -> None:
    for_each(
        run,
        ids,
        f"""
        MATCH (d:Development {{id: row}})
        MERGE (former:DevelopmentId {{id: row}})
        SET former.collection = d.collection, former.caption = row, former.issued = d.issued,
            former.articles = {_ARTICLES}
        {deleted("d")}
        """,
    )


def save(run: Run, collection: str, revision: int, found: Mapping[str, Development]) -> None:
    """Store developments by id. One that is as it was keeps its edges and its revision."""
    rows = {id: _properties(development) for id, development in found.items()}
    match = "MATCH (d:Development {id: key}) WHERE (d)-[:IN_SAGA]->()"
    stored = dict(gather(run, rows, match, "[key, d.digest]"))
    changed = {id: found[id] for id, row in rows.items() if stored.get(id) != row["digest"]}
    for_each(
        run,
        (
            (
                id,
                rows[id],
                d.saga,
                [(p.article, p.role.value, p.headline_score) for p in d.pieces],
                [(arrival.pop("outlet"), arrival) for arrival in map(properties, d.arrivals)],
            )
            for id, d in changed.items()
        ),
        f"""
        MATCH (saga:Saga {{id: row[2]}})
        OPTIONAL MATCH (former:DevelopmentId {{id: row[0]}})
        MERGE (d:Development {{id: row[0]}})
        ON CREATE SET d.collection = $collection, d.issued = coalesce(former.issued, $revision)
        {deleted("former")}
        WITH d, saga, row, row[1] AS fields
        SET d += {timed("fields", "at", "began", "ended")}, d.revision = $revision
        WITH d, saga, row
        CALL (d) {{ MATCH (d)-[old]-() DELETE old }}
        CREATE (d)-[:IN_SAGA]->(saga)
        WITH d, row
        CALL (d, row) {{
            UNWIND row[3] AS piece MATCH (a:Article {{id: piece[0]}})
            CREATE (a)-[:REPORTS {{role: piece[1], headlineScore: piece[2]}}]->(d)
        }}
        CALL (d, row) {{
            UNWIND row[4] AS arrival MATCH (o:Outlet {{name: arrival[0]}})
            CREATE (d)-[reported:REPORTED_BY]->(o) SET reported = arrival[1]
        }}
        """,
        collection=collection,
        revision=revision,
    )


def _properties(development: Development) -> Row:
    return {
        "at": seconds(development.at),
        "began": seconds(development.began),
        "ended": seconds(development.ended),
        "headline": development.headline,
        "caption": caption(development.headline),
        "headlineArticle": development.headline_article,
        "firstReport": development.first_report,
        "chain": development.chain,
        "weight": development.weight,
        "articleCount": len(development.pieces),
        "outletCount": len(development.arrivals),
        "leadOutlets": list(development.leads) or None,
        "leadHours": list(development.leads.values()) or None,
        "digest": fingerprint(repr(development)),
    }


def forget_ids(run: Run, collection: str) -> None:
    """Delete the former ids whose articles have all left the collection."""
    run(
        f"""
        MATCH (former:DevelopmentId {{collection: $collection}})
        WHERE all(id IN former.articles WHERE {_LEFT}) DELETE former
        """,
        collection=collection,
    )


def mark_all(run: Run, collection: str) -> None:
    """Have every development found and written again."""
    run("MATCH (d:Development {collection: $collection}) REMOVE d.digest", collection=collection)
    run(
        "MATCH (s:Saga {collection: $collection}) REMOVE s.developedDays, s.developedDigests",
        collection=collection,
    )
