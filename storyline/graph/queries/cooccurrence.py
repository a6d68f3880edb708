"""Queries for the entity network: which entities occur in the same chains."""

from collections.abc import Sequence

from storyline.graph.batches import keyed
from storyline.graph.connection import Row, Run
from storyline.graph.queries import chains
from storyline.graph.queries.listing import Span

_OF_ENTITY = chains.of_entities(chains.ORDERS["salience"])


def companions(
    run: Run, entity: str, collection: str | None, during: Span, count: int
) -> list[Row]:
    """An entity, and those that matter most in the chains where it does.

    A huge story mentions almost everyone, so a chain counts by both entities' relevance to it.
    An entity that is in many chains counts for less.
    """
    listing = chains.narrowed(_OF_ENTITY, collection, during)
    return run(
        f"""
        WITH $entity AS key {listing.cypher}
        MATCH (n)-[other:INVOLVES]->(e) WHERE e.id = $entity OR NOT e.hidden
        WITH e, sum(parts[0].relevance * other.relevance) / log(2 + e.chainCount) AS score
        RETURN e.id AS id, e.name AS name, toUpper(e.type) AS type
        ORDER BY e.id = $entity DESC, round(score, 9) DESC, e.id LIMIT $count
        """,
        entity=entity,
        count=count,
        **listing.values(),
    )


def parts(
    run: Run, keys: Sequence[str], collection: str | None, during: Span, shared_with: str | None
) -> dict[str, Row]:
    """Each entity's chains with its relevance to each, and its totals over them."""
    among = chains.involving(run, shared_with) if shared_with else None
    listing = chains.narrowed(_OF_ENTITY, collection, during, among=among)
    return keyed(
        run,
        f"""
        CALL (key) {{
            {listing.cypher}
            WITH n, parts[0] AS part ORDER BY n.id
            RETURN {{
                chains: collect(n.id), relevances: collect(part.relevance),
                articleCount: sum(part.articleCount), salience: sum(n.salience * part.relevance),
                began: min(n.began), ended: max(n.ended)
            }} AS row
        }}
        RETURN key, row
        """,
        keys,
        **listing.values(),
    )
