"""Each entity's salience and counts.

Its salience is the sum of its chains', each times the entity's relevance to it. An update adds
only the difference, so that it does not read a well-known name's whole history. The terms are
rounded, which keeps that sum exact. An entity that is flagged `Unsummed` is summed afresh.
"""

from collections.abc import Iterable, Mapping

from storyline.graph.batches import for_each
from storyline.graph.connection import Run


def _term(salience: str = "c.salience") -> str:
    return f"round({salience} * r.relevance, 6)"


_ADD = """
    SET e.salience = round(coalesce(e.salience, 0.0) + salience, 6),
        e.chainCount = coalesce(e.chainCount, 0) + chains
"""


def reweigh(run: Run, saliences: Mapping[str, float | None]) -> None:
    """Call this before chains get these saliences. None is for one that is to be deleted."""
    for_each(
        run,
        saliences.items(),
        f"""
        MATCH (c:Chain {{id: row[0]}}) WHERE row[1] IS NULL OR row[1] <> c.salience
        MATCH (c)-[r:INVOLVES]->(e)
        WITH e, sum({_term("coalesce(row[1], 0.0)")} - {_term()}) AS salience,
             count(row[1]) - count(r) AS chains
        {_ADD}
        """,
    )


def add_chains(run: Run, chains: Iterable[str], sign: int) -> None:
    """Add these chains' `INVOLVES` edges to the totals or, with a sign of -1, take them off."""
    for_each(
        run,
        chains,
        f"""
        MATCH (c:Chain {{id: row}})-[r:INVOLVES]->(e)
        WITH e, $sign * sum({_term()}) AS salience, $sign * count(r) AS chains {_ADD}
        """,
        sign=sign,
    )


def count_articles(run: Run, entities: Iterable[str]) -> None:
    statement = "MATCH (e:Entity {id: row}) SET e.articleCount = COUNT { (e)<-[:MENTIONS]-() }"
    for_each(run, entities, statement)


def count_unsummed(run: Run) -> int:
    return int(run("MATCH (e:Unsummed) RETURN count(e) AS count")[0]["count"])


def sum_up(run: Run, limit: int) -> None:
    """Work out the totals of some of the entities that are flagged as `Unsummed`."""
    run(
        f"""
        MATCH (e:Unsummed) WITH e LIMIT $limit
        CALL (e) {{
            MATCH (e)<-[r:INVOLVES]-(c) RETURN count(c) AS chains, sum({_term()}) AS salience
        }}
        SET e.chainCount = chains, e.salience = round(salience, 6),
            e.articleCount = COUNT {{ (e)<-[:MENTIONS]-() }}
        REMOVE e:Unsummed
        """,
        limit=limit,
    )
