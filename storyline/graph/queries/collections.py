"""Queries for collections' settings and users' corrections."""

from storyline.graph.connection import Row, Run
from storyline.graph.values import native


def overview(run: Run) -> list[Row]:
    """Every collection, the one that changed last first."""
    rows = run(
        "MATCH (c:Collection) RETURN properties(c) AS row ORDER BY c.revision DESC, c.name",
    )
    return [native(row["row"]) for row in rows]


def corrections(run: Run, collection: str | None = None, id: str | None = None) -> list[Row]:
    rows = run(
        """
        MATCH (x:Correction)
        WHERE x.collection = coalesce($collection, x.collection) AND x.id = coalesce($id, x.id)
        RETURN x {.*, articleId: x.article, chainId: coalesce(x.one, x.chain, head(COLLECT {
            MATCH (a:Article {id: x.article})<-[covers:COVERS]-(c) WHERE c.collection = x.collection
            RETURN c.id ORDER BY covers.listed DESC
        }))} AS row
        ORDER BY x.made, x.id
        """,
        collection=collection,
        id=id,
    )
    return [native(row["row"]) for row in rows]
