"""Finding what a removal takes, and deleting it."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime

from storyline.graph.batches import for_each, gather
from storyline.graph.connection import Run
from storyline.graph.values import moment, seconds

# What users define within a collection, and what that raises.
DEFINED = "Source", "Topic", "Dossier", "Follow", "Alert", "Correction"

_CUT = "datetime({epochSeconds: $cut})"
_WHOLE = "all"


def unfinished(run: Run) -> dict[str, date | None]:
    """The collections from which a removal has begun: of news before a day, or of all."""
    rows = run(
        "MATCH (c:Collection) WHERE c.removing IS NOT NULL "
        "RETURN c.name AS name, c.removing AS day ORDER BY name"
    )
    return {r["name"]: None if r["day"] == _WHOLE else date.fromisoformat(r["day"]) for r in rows}


def begin(run: Run, collection: str, before: date | None) -> None:
    run(
        "MATCH (c:Collection {name: $collection}) SET c.removing = $day",
        collection=collection,
        day=before.isoformat() if before else _WHOLE,
    )


def finish(run: Run) -> None:
    """Delete the collections that have been emptied, and what is left with no article."""
    run("MATCH (c:Collection {removing: $whole}) DETACH DELETE c", whole=_WHOLE)
    run("MATCH (c:Collection) REMOVE c.removing")
    run("MATCH (o:Outlet) WHERE NOT (o)--() DELETE o")
    run("MATCH (old:ThemeId) WHERE NOT EXISTS { (:ChainId {id: old.chain}) } DELETE old")
    run(
        "MATCH (old:SagaId) WHERE old.saga IS NULL AND NOT EXISTS { (:ChainId {id: old.chain}) } "
        "DELETE old"
    )
    run(
        """
        MATCH (old:EntityId) WHERE NOT EXISTS { (:Entity {id: coalesce(old.mergedInto, old.id)}) }
            AND NOT EXISTS { (:Follow {target: old.id}) }
            AND NOT EXISTS { MATCH (d:Dossier) WHERE d.definition CONTAINS old.id }
        DELETE old
        """
    )


def old_articles(run: Run, collection: str, cut: datetime) -> dict[str, list[str]]:
    """The articles that leave a collection, each with the other collections that have it.

    The tracker goes by articles' own times. An aggregator's article stays while a page lists it.
    """
    [row] = run(
        f"""
        MATCH (c:Collection {{name: $collection}})
        WITH c, COLLECT {{
            MATCH (e:Edition)-[:IN]->(c) WHERE e.at >= {_CUT} AND e.uncorrected IS NOT NULL
            MATCH (x:Correction {{collection: c.name}}) WHERE e.uncorrected CONTAINS x.article
            RETURN DISTINCT x.article
        }} AS unlisted
        MATCH (a:Article)-[:IN]->(c)
        CALL (a, c) {{
            MATCH (a)<-[:CONTAINS]-()-[:ON]->(e) WHERE NOT c.tracked AND e.collection = c.name
            RETURN max(e.at) AS listed
        }}
        WITH * WHERE coalesce(listed, a.at) < {_CUT} AND (c.tracked OR NOT a.id IN unlisted)
        WITH a, c ORDER BY a.at
        RETURN collect([a.id, [(a)-[:IN]->(other) WHERE other <> c | other.name]]) AS found
        """,
        collection=collection,
        cut=seconds(cut),
    )
    return dict(row["found"])


def old_editions(run: Run, collection: str, cut: datetime) -> dict[datetime, int]:
    """The editions before a time, with their numbers of articles."""
    rows = run(
        f"""
        MATCH (e:Edition) WHERE e.collection = $collection AND e.at < {_CUT}
        RETURN e.at.epochSeconds AS at, e.articleCount AS articles ORDER BY at
        """,
        collection=collection,
        cut=seconds(cut),
    )
    return {moment(row["at"]): row["articles"] for row in rows}


def old_chains(run: Run, collection: str, cut: datetime) -> tuple[int, dict[str, int]]:
    """How many chains end before a time, and the sizes of those that only begin before it."""
    [row] = run(
        f"""
        MATCH (c:Chain) WHERE c.collection = $collection AND c.began < {_CUT}
        RETURN count(CASE WHEN c.ended < {_CUT} THEN 1 END) AS gone,
               collect(CASE WHEN c.ended >= {_CUT} THEN [c.id, c.articleCount] END) AS shortened
        """,
        collection=collection,
        cut=seconds(cut),
    )
    return row["gone"], dict(row["shortened"])


def members(run: Run, collection: str, articles: Iterable[str]) -> set[str]:
    match = "MATCH (:Article {id: key})-[:IN]->(c) WHERE c.name = $collection"
    return set(gather(run, articles, match, "key", collection=collection))


def count_defined(run: Run, collection: str) -> dict[str, int]:
    query = "MATCH (n:{} {{collection: $collection}}) RETURN count(n) AS count".format
    return {label: run(query(label), collection=collection)[0]["count"] for label in DEFINED}


def delete_defined(run: Run, collection: str) -> None:
    """Corrections are left to go with their articles."""
    for label in DEFINED[:-1]:
        run(
            f"MATCH (n:{label} {{collection: $collection}}) "
            "OPTIONAL MATCH (n)-[:MEASURED]->(day) DETACH DELETE n, day",
            collection=collection,
        )


def delete_alerts(run: Run, collection: str, cut: datetime) -> None:
    run(
        f"MATCH (n:Alert {{collection: $collection}}) WHERE n.raised < {_CUT} DELETE n",
        collection=collection,
        cut=seconds(cut),
    )


def moves_of(run: Run, collection: str) -> list[tuple[str, str, str | None, list[str]]]:
    """Each move's id, article and companion, and the other articles of the companion's chain."""
    rows = run(
        """
        MATCH (x:Correction {collection: $collection}) WHERE x.article IS NOT NULL
        RETURN [x.id, x.article, x.beside, COLLECT {
            MATCH (:Article {id: x.beside})<-[:COVERS]-(c) WHERE c.collection = $collection
            MATCH (c)-[:COVERS]->(a)
            WHERE NOT EXISTS { (:Correction {collection: $collection, article: a.id}) }
            RETURN a.id ORDER BY a.at, a.id
        }] AS move
        """,
        collection=collection,
    )
    return [tuple(row["move"]) for row in rows]


def release(run: Run, collection: str, articles: Iterable[str]) -> None:
    for_each(
        run,
        articles,
        "MATCH (a:Article {id: row})-[r:IN]->(c) WHERE c.name = $collection DELETE r SET a:Leaving",
        collection=collection,
    )


def forget_ids(run: Run, collection: str, limit: int) -> int:
    """Delete some of the ids that have lost all their articles, and merges of them; count them."""
    [row] = run(
        """
        MATCH (i:ChainId) WHERE i.collection = $collection AND i.at IS NOT NULL AND i.chain IS NULL
            AND NOT EXISTS { (i)-[:AWAITS]->()-[:IN]->(c) WHERE c.name = $collection }
        WITH i LIMIT $limit
        WITH i, i.id AS id DETACH DELETE i
        WITH collect(id) AS ids
        CALL (ids) { MATCH (x:Correction) WHERE x.one IN ids OR x.other IN ids DELETE x }
        CALL (ids) { MATCH (x:Correction {kind: 'retitle'}) WHERE x.chain IN ids DELETE x }
        RETURN size(ids) AS count
        """,
        collection=collection,
        limit=limit,
    )
    return int(row["count"])


def released(run: Run) -> Mapping[str, bool]:
    """The articles that have left a collection, and whether each is now in none."""
    [row] = run("MATCH (a:Leaving) RETURN collect([a.id, NOT EXISTS { (a)-[:IN]->() }]) AS found")
    return dict(row["found"])


def delete_articles(run: Run, gone: Iterable[str], kept: Iterable[str]) -> None:
    for_each(run, gone, "MATCH (a:Article {id: row}) DETACH DELETE a")
    for_each(run, kept, "MATCH (a:Article {id: row}) REMOVE a:Leaving")


def prune_alerts(run: Run) -> None:
    run(
        "MATCH (n:Alert) "
        "SET n.articleIds = [id IN n.articleIds WHERE EXISTS { (:Article {id: id}) }]"
    )
