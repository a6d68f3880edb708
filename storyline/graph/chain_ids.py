"""The record of every chain id ever issued.

While no chain has any of an id's articles, it has an `AWAITS` edge to each of them.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime

from storyline.errors import NotFoundError
from storyline.graph.batches import for_each, gather, keyed
from storyline.graph.connection import Run
from storyline.graph.values import moment, properties, seconds, timed
from storyline.model import ChainId

# The articles `a` of whatever the id `key` resolves to.
ARTICLES = """
    MATCH (i:ChainId {id: key})
    CALL (i) {
        MATCH (:Chain {id: i.chain})-[:COVERS]->(a) RETURN a
        UNION ALL
        MATCH (i)-[:AWAITS]->(a) RETURN a
    }
"""


def named(run: Run, ids: Iterable[str]) -> list[ChainId]:
    return _find(run, ids, "MATCH (i:ChainId {id: key})")


def anchored_at(run: Run, collection: str, times: Iterable[datetime]) -> list[ChainId]:
    match = "MATCH (i:ChainId {collection: $collection, at: datetime({epochSeconds: key})})"
    return _find(run, map(seconds, times), match, collection=collection)


def anchored_on(run: Run, collection: str, articles: Iterable[str]) -> list[ChainId]:
    """The ids that have one of these articles as their anchor, or that await one."""
    match = """
        CALL (key) {
            MATCH (i:ChainId {article: key}) USING INDEX i:ChainId(article) RETURN i
            UNION ALL
            MATCH (:Article {id: key})<-[:AWAITS]-(i) RETURN i
        }
        WITH DISTINCT i WHERE i.collection = $collection
    """
    return _find(run, articles, match, collection=collection)


def _find(run: Run, keys: Iterable[object], match: str, **parameters: str) -> list[ChainId]:
    value = "[i.id, i.article, i.at.epochSeconds, i.issued, i.chain, i.articles]"
    return [
        ChainId(id, article, moment(at), issued, chain, frozenset(articles))
        for id, article, at, issued, chain, articles in gather(
            run, keys, match, value, **parameters
        )
    ]


def save(run: Run, collection: str, ids: Iterable[ChainId]) -> None:
    for_each(
        run,
        (
            properties(i)
            | {"collection": collection, "caption": i.id, "articles": sorted(i.articles)}
            for i in ids
        ),
        f"""
        MERGE (i:ChainId {{id: row.id}}) SET i = {timed("row", "at")}
        WITH i CALL (i) {{ MATCH (i)-[old:AWAITS]->() DELETE old }}
        WITH i WHERE i.chain IS NULL
        UNWIND i.articles AS id MATCH (a:Article {{id: id}}) CREATE (i)-[:AWAITS]->(a)
        """,
    )


def resolve(run: Run, id: str) -> tuple[str, str]:
    """An id's collection, and the present id of its chain: itself, while it has none."""
    rows = run(
        "MATCH (i:ChainId {id: $id}) "
        "RETURN i.collection AS collection, coalesce(i.chain, i.id) AS id",
        id=id,
    )
    if not rows:
        raise NotFoundError(f'There is no chain "{id}"; `storyline top` lists some.')
    return rows[0]["collection"], rows[0]["id"]


def awaited_article(run: Run, keys: Sequence[str]) -> dict[str, str]:
    """For each id that has no chain, the article that it resolves to: its anchor if it can."""
    return keyed(
        run,
        """
        MATCH (i:ChainId {id: key})-[:AWAITS]->(a)
        WITH key, a ORDER BY a.id <> i.article, a.at, a.id
        RETURN key, collect(a.id)[0] AS row
        """,
        keys,
    )
