"""Clearing away damage that making everything again would trip over, or never reach."""

from storyline.graph.connection import Run

_STATEMENTS = (
    # The tracker rewrites only the editions that come out with another digest.
    "MATCH (e:Edition)-[:IN]->(:Collection {name: $collection, tracked: true}) SET e.digest = '?'",
    """
    MATCH (s:Snapshot) WHERE NOT (s)-[:ON]->() OR NOT (s)-[:CONTAINS]->() DETACH DELETE s
    """,
    "MATCH (c:Chain {collection: $collection}) WHERE NOT ()-[:PART_OF]->(c) DETACH DELETE c",
    """
    MATCH (a:Article)-[:IN]->(:Collection {name: $collection})
    WHERE [(a)-[:PUBLISHED_BY]->(o) | o.name] <> [name IN [a.outlet] WHERE name IS NOT NULL]
    CALL (a) { MATCH (a)-[old:PUBLISHED_BY]->() DELETE old }
    WITH a WHERE a.outlet IS NOT NULL
    MERGE (o:Outlet {name: a.outlet}) ON CREATE SET o.caption = a.outlet
    CREATE (a)-[:PUBLISHED_BY]->(o)
    """,
    "MATCH (e:Entity) SET e:Unsummed",
)


def prepare(run: Run, collection: str) -> None:
    for statement in _STATEMENTS:
        run(statement, collection=collection)
