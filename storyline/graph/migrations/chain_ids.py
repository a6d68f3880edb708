"""Give each chain id its articles, and bring back the ids and corrections that had lapsed.

Each theme also gets the chain that its id is to follow.
"""

from storyline.graph.connection import Run
from storyline.graph.corrections import MARK_STALE
from storyline.graph.themes import LEADING_CHAIN

_STATEMENTS = (
    # A lapsed id whose article is in a chain after all becomes a former id of that chain.
    """
    MATCH (i:ChainId) WHERE i.articles IS NULL AND i.chain IS NULL
    CALL (i) {
        MATCH (:Article {id: i.article})<-[covers:COVERS]-(c) WHERE c.collection = i.collection
        RETURN c ORDER BY abs(covers.listed.epochSeconds - i.at.epochSeconds), c.id LIMIT 1
    }
    MATCH (collection:Collection {name: i.collection})
    SET i.chain = c.id, i.issued = collection.revision + 1
    WITH c, collect(i.id) AS ids SET c.formerIds = c.formerIds + ids
    """,
    # Only the anchor is known of a former id. So it is of an id that a user merged, since its
    # chain has the other side's articles too.
    """
    WITH COLLECT { MATCH (x:Correction {kind: 'merge'}) UNWIND [x.one, x.other] AS id RETURN id }
        AS merged
    MATCH (i:ChainId) WHERE i.articles IS NULL
    SET i.articles = COLLECT {
        MATCH (:Chain {id: i.id})-[:COVERS]->(a) WHERE NOT i.id IN merged AND a.id <> i.article
        RETURN a.id
    } + i.article
    """,
    """
    MATCH (i:ChainId) WHERE i.chain IS NULL
    MATCH (a:Article {id: i.article}) MERGE (i)-[:AWAITS]->(a)
    """,
    f"""
    MATCH (x:Correction)
    WHERE EXISTS {{ MATCH (i:ChainId)-[:AWAITS]->() WHERE i.id IN [x.one, x.other] }}
        OR x.kind = 'move' AND NOT EXISTS {{
            MATCH (:Article {{id: x.article}})<-[:COVERS]-(c) WHERE c.collection = x.collection
        }}
    {MARK_STALE}
    """,
    f"MATCH (t:Theme) SET t.leadingChain = {LEADING_CHAIN}",
    # What an interrupted removal had noted down.
    "MATCH (note:Survivor) DELETE note",
)


def migrate(run: Run) -> None:
    for statement in _STATEMENTS:
        run(statement)
