"""Who is in a saga, summed from its chains."""

from collections.abc import Sequence

from storyline.graph.batches import keyed
from storyline.graph.connection import Row, Run
from storyline.graph.queries.entities import ENTITY


def of_sagas(run: Run, keys: Sequence[str], type: str | None, count: int) -> dict[str, list[Row]]:
    """Each saga's entities. Relevance and sentiment are means over its chains' articles."""
    return keyed(
        run,
        f"""
        CALL (key) {{
            MATCH (:Saga {{id: key}})<-[:IN_SAGA]-(c:Chain)
            WITH collect(c) AS chains, sum(c.articleCount) AS articles
            UNWIND chains AS c
            MATCH (c)-[r:INVOLVES]->(n)
            WITH n, sum(r.count) AS count,
                 sum(r.relevance * c.articleCount / articles) AS relevance,
                 sum(r.sentiment * r.articleCount) / sum(r.articleCount) AS sentiment
            WHERE NOT n.hidden AND ($type IS NULL OR n.type = $type)
            WITH * ORDER BY relevance DESC, n.id LIMIT $count
            RETURN collect({{
                count: count, relevance: relevance, sentiment: sentiment, entity: n {{{ENTITY}}}
            }}) AS row
        }}
        RETURN key, row
        """,
        keys,
        type=type,
        count=count,
    )
