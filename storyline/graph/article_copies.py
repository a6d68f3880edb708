"""Moving a collection from an article that it shares with others to a copy of its own."""

from collections.abc import Mapping

from storyline.graph.batches import for_each
from storyline.graph.connection import Run

_PAIR = "MATCH (old:Article {id: row[0]}) MATCH (copy:Article {id: row[1]})"


def _replaced(ids: str) -> str:
    return f"[id IN {ids} | CASE id WHEN row[0] THEN row[1] ELSE id END]"


# All else that names an article is made again from the editions, which are marked stale.
_STATEMENTS = (
    "MATCH (:Article {id: row[0]})-[r:IN]->(:Collection {name: $collection}) DELETE r",
    f"""
    {_PAIR} MATCH (old)<-[r:CONTAINS]-(s)-[:ON]->(e {{collection: $collection}})
    CREATE (s)-[moved:CONTAINS]->(copy) SET moved = properties(r), e.stale = true DELETE r
    """,
    f"""
    {_PAIR} CALL (old) {{
        MATCH (old)<-[:COVERS]-(c) UNWIND c.formerIds + c.id AS id
        MATCH (i:ChainId {{id: id}}) RETURN i
        UNION MATCH (old)<-[:AWAITS]-(i) RETURN i
    }}
    WITH * WHERE i.collection = $collection
    SET i.articles = {_replaced("i.articles")}, i.article = replace(i.article, row[0], row[1])
    """,
    f"""
    {_PAIR} MATCH (old)<-[r:AWAITS]-(i {{collection: $collection}})
    CREATE (i)-[:AWAITS]->(copy) DELETE r
    """,
    f"""
    {_PAIR} MATCH (old)<-[r:COVERS]-(c {{collection: $collection}})
    CREATE (c)-[moved:COVERS]->(copy) SET moved = properties(r) DELETE r
    """,
    f"""
    {_PAIR} MATCH (old)-[r:IN_SAGA]->(s {{collection: $collection}})
    CREATE (copy)-[:IN_SAGA]->(s) SET s.stale = true DELETE r
    """,
    f"""
    {_PAIR} MATCH (old)-[r:REPORTS]->(d {{collection: $collection}})
    CREATE (copy)-[moved:REPORTS]->(d) SET moved = properties(r) DELETE r
    """,
    f"""
    MATCH (i:DevelopmentId {{collection: $collection}}) WHERE row[0] IN i.articles
    SET i.articles = {_replaced("i.articles")}
    """,
    """
    MATCH (x:Correction {collection: $collection, article: row[0]}) SET x.article = row[1]
    """,
    "MATCH (x:Correction {collection: $collection, beside: row[0]}) SET x.beside = row[1]",
    f"""
    MATCH (a:Alert {{collection: $collection}}) WHERE row[0] IN a.articleIds
    SET a.articleIds = {_replaced("a.articleIds")}
    """,
    """
    MATCH (n:Dossier {collection: $collection})
    SET n.definition = replace(n.definition, row[0], row[1])
    """,
    """
    MATCH (f:Follow {collection: $collection}) SET f.seen = replace(f.seen, row[0], row[1])
    """,
    """
    MATCH (e:Edition)-[:IN]->(:Collection {name: $collection}) WHERE e.uncorrected CONTAINS row[0]
    SET e.uncorrected = replace(e.uncorrected, row[0], row[1]), e.stale = true
    """,
)


def move_to_copies(run: Run, collection: str, copies: Mapping[str, str]) -> None:
    """Point all that the collection stores at the copies, given by their originals' ids."""
    for statement in _STATEMENTS:
        for_each(run, copies.items(), statement, collection=collection)
