"""Reading the chains and articles that are to be sorted into sagas."""

from collections.abc import Iterable
from datetime import datetime

from storyline.graph.batches import gather
from storyline.graph.chain_documents import CHAIN_PARTS, STORYLESS, documents
from storyline.graph.connection import Run
from storyline.graph.values import moment, seconds
from storyline.model.sagas import Member, Membership, SagaId

type Period = tuple[datetime, datetime]
type Placed = tuple[Member, SagaId | None]

_PLACED = f"[{CHAIN_PARTS}, c.articleCount, head([(c)-[:IN_SAGA]->(s) | [s.id, s.issued]])]"
_START, _STOP = "datetime({epochSeconds: key[0]})", "datetime({epochSeconds: key[1]})"
_ARTICLES = f"MATCH (a:Article) USING INDEX a:Article(at) WHERE {_START} <= a.at < {_STOP}"


def changed_chains(run: Run, collection: str, revisions: range) -> list[str]:
    match = "MATCH (c:Chain) WHERE c.collection = key AND c.revision >= $first"
    return gather(run, [collection], match, "c.id", first=revisions.start)


def chains(run: Run, ids: Iterable[str]) -> dict[str, Placed]:
    """These chains, each with the saga that it is in so far."""
    found = gather(run, ids, "MATCH (c:Chain {id: key})", _PLACED)
    rest = {parts[0]: (size, saga and SagaId(*saga)) for parts, size, saga in found}
    return {
        d.chain: (Member(d.chain, d.began, d.ended, size, d.wording), saga)
        for d in documents(run, [parts for parts, _, _ in found])
        for size, saga in [rest[d.chain]]
    }


def chains_in(run: Run, collection: str, periods: Iterable[Period], least: int = 0) -> set[str]:
    """The chains of at least a size that began or ended in these periods.

    Beginnings are looked at only if some chain outlasts the period, which none does in an update.
    """
    match = f"""
        CALL (key) {{
            MATCH (c:Chain) WHERE c.collection = $collection AND {_START} <= c.ended < {_STOP}
            RETURN c
            UNION ALL
            CALL (key) {{
                MATCH (later:Chain) WHERE later.collection = $collection AND later.ended >= {_STOP}
                RETURN later LIMIT 1
            }}
            MATCH (c:Chain) WHERE c.collection = $collection AND {_START} <= c.began < {_STOP}
            RETURN c
        }}
        WITH c WHERE c.articleCount >= $least
    """
    return set(gather(run, _keys(periods), match, "c.id", collection=collection, least=least))


def lone_articles(run: Run, collection: str, periods: Iterable[Period]) -> list[str]:
    """The articles of these periods that are in no chain, unless a user took them out of one."""
    match = f"""
        WITH key, COLLECT {{
            MATCH (x:Correction {{collection: $collection, kind: 'detach'}}) RETURN x.article
        }} AS detached
        {_ARTICLES} AND NOT a.kind IN {STORYLESS} AND NOT a.id IN detached
          AND $collection IN [(a)-[:IN]->(c) | c.name]
          AND NOT $collection IN [(a)<-[:COVERS]-(c) | c.collection]
    """
    return sorted(gather(run, _keys(periods), match, "a.id", collection=collection))


def articles_in_sagas(run: Run, collection: str, periods: Iterable[Period]) -> dict[str, str]:
    """The saga of each article of these periods that has an edge to one."""
    match = f"{_ARTICLES} MATCH (a)-[:IN_SAGA]->(s) WHERE s.collection = $collection"
    return dict(gather(run, _keys(periods), match, "[a.id, s.id]", collection=collection))


def memberships(run: Run, sagas: Iterable[str]) -> dict[str, list[Membership]]:
    """The chains of each of these sagas that has any."""
    # With `c:Chain`, a plan that was made on a small graph scans all chains for each saga.
    value = """[key, [(s)<-[r:IN_SAGA]-(c) WHERE 'Chain' IN labels(c) | [
        c.id, c.began.epochSeconds, c.ended.epochSeconds, c.articleCount, r.score,
        head([(c)-[:FOLLOWS|RESURGES]->(earlier) | earlier.id])
    ]]]"""
    return {
        saga: [Membership(id, moment(began), moment(end), *rest) for id, began, end, *rest in rows]
        for saga, rows in gather(run, sagas, "MATCH (s:Saga {id: key})", value)
        if rows
    }


def titles(run: Run, sagas: Iterable[str], count: int) -> dict[str, list[tuple[str, str]]]:
    """About `count` titles from each saga's chains, evenly spread, each with its language."""
    match = """
        WITH key, COLLECT {
            MATCH (:Saga {id: key})<-[:IN_SAGA]-(:Chain)-[:COVERS]->(a)
            RETURN DISTINCT a ORDER BY a.at, a.id
        } AS articles
    """
    value = """[key, [n IN range(0, size(articles) - 1, 1 + size(articles) / $count) |
        [articles[n].title, coalesce(articles[n].language, 'en')]
    ]]"""
    return dict(gather(run, sagas, match, value, count=count))


def _keys(periods: Iterable[Period]) -> list[tuple[int, int]]:
    return [(seconds(start), seconds(stop)) for start, stop in periods]
