"""Storing the names in articles, the entities they mean, and their sums for chains."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from storyline.graph import entity_totals
from storyline.graph.batches import for_each, gather
from storyline.graph.connection import Row, Run
from storyline.model import EntityType, Mention

# A name as written, its type, the id of its entity, whether its article confirms that, how the
# article introduces it, and the type that the tagger gave it.
Meaning = tuple[str, EntityType, str, bool, str, EntityType]


class Named(NamedTuple):
    """An article's names, and what those that are entities were taken to mean."""

    mentions: tuple[Mention, ...]
    meanings: list[Meaning]


_UNREAD = "MATCH (a:Unread) WHERE any(name IN [(a)-[:IN]->(c) | c.name] WHERE name IN $collections)"
_RESOLVED = "MATCH (c:Resolved) WHERE c.collection IN $collections"
_HOMES = "MATCH (home:Collection) WHERE home.name IN $collections"


def any_pending(run: Run, collections: Sequence[str]) -> bool:
    [row] = run(
        f"""
        RETURN EXISTS {{ {_HOMES} AND home.revision > coalesce(home.entitiesRevision, 0) }}
            OR EXISTS {{ {_UNREAD} }} OR EXISTS {{ {_RESOLVED} }} AS pending
        """,
        collections=collections,
    )
    return bool(row["pending"])


def unread(run: Run, collections: Sequence[str]) -> list[str]:
    """The articles whose names have yet to be recognised."""
    query = f"{_UNREAD} WITH a ORDER BY a.at, a.id RETURN collect(a.id) AS ids"
    return list(run(query, collections=collections)[0]["ids"])


def mark_collection_unread(run: Run, collection: str) -> None:
    run("MATCH (a:Article)-[:IN]->(:Collection {name: $name}) SET a:Unread", name=collection)


def mark_unread(run: Run, entity: str, texts: Sequence[str]) -> None:
    """Have the articles that mention an entity in one of these ways read again."""
    run(
        """
        MATCH (:Entity {id: $entity})<-[m:MENTIONS]-(a) WHERE any(t IN m.texts WHERE t IN $texts)
        SET a:Unread
        """,
        entity=entity,
        texts=texts,
    )


def stories(run: Run, collections: Sequence[str], unread: Sequence[str]) -> dict[str, list[str]]:
    """The articles of each chain that has changed or has an unread article, oldest chain first."""
    [row] = run(
        f"""
        CALL () {{
            {_HOMES} MATCH (c:Chain {{collection: home.name}})
            USING INDEX c:Chain(collection, revision)
            WHERE c.revision > coalesce(home.entitiesRevision, 0) RETURN c
            UNION
            UNWIND $unread AS id MATCH (:Article {{id: id}})<-[:COVERS]-(c)
            WHERE c.collection IN $collections RETURN c
        }}
        WITH c ORDER BY c.began, c.id
        RETURN collect([c.id, [(c)-[:COVERS]->(a) | a.id]]) AS found
        """,
        collections=collections,
        unread=unread,
    )
    return {chain: sorted(articles) for chain, articles in row["found"]}


def mark_resolved(run: Run, chains: Iterable[str]) -> None:
    """Until `finish`, so that a job that is interrupted carries on where it was."""
    for_each(run, chains, "MATCH (c:Chain {id: row}) SET c:Resolved, c.resolved = c.revision")


def resolved(run: Run, collections: Sequence[str]) -> dict[str, list[str]]:
    """The articles of each chain that an interrupted job resolved, unless it has changed since."""
    [row] = run(
        f"""
        {_RESOLVED} AND c.resolved = c.revision AND NOT (c)-[:COVERS]->(:Unread)
        RETURN collect([c.id, [(c)-[:COVERS]->(a) | a.id]]) AS found
        """,
        collections=collections,
    )
    return dict(row["found"])


def finish(run: Run, collections: Sequence[str]) -> None:
    run(f"{_RESOLVED} REMOVE c:Resolved, c.resolved", collections=collections)
    run(f"{_HOMES} SET home.entitiesRevision = home.revision", collections=collections)


def named(run: Run, articles: Iterable[str]) -> dict[str, Named]:
    """What is stored for those of the articles that have been read at some time."""
    found = gather(
        run,
        articles,
        "MATCH (a:Article {id: key}) WHERE a.names IS NOT NULL",
        "[key, a.names, [(a)-[m:MENTIONS]->(e) | [e.id, m.texts, m.types, m.confirmed]]]",
    )
    return {id: _named(json.loads(names), edges) for id, names, edges in found}


def _named(names: list[list[Any]], edges: list[list[Any]]) -> Named:
    mentions = {text: Mention(text, EntityType(type), *rest) for text, type, *rest in names}
    meanings = [
        (text, EntityType(type), entity, confirmed, mentions[text].description, mentions[text].type)
        for entity, *lists in edges
        for text, type, confirmed in zip(*lists, strict=True)
    ]
    return Named(tuple(mentions.values()), meanings)


def articles_of(run: Run, entities: Iterable[str]) -> list[str]:
    return gather(run, entities, "MATCH (:Entity {id: key})<-[:MENTIONS]-(a)", "DISTINCT a.id")


def save_names(run: Run, names: Mapping[str, Sequence[Mention]]) -> None:
    for_each(
        run,
        ((id, json.dumps(list(map(_fields, found)))) for id, found in names.items()),
        "MATCH (a:Article {id: row[0]}) SET a.names = row[1] REMOVE a:Unread",
    )


def _fields(m: Mention) -> tuple[object, ...]:
    """Most mentions have none of the optional fields, which then take no room."""
    optional = m.description, m.within, m.formerly, m.tentative
    return m.text, m.type, m.count, m.relevance, m.sentiment, *(optional if any(optional) else ())


def clear(run: Run, articles: Iterable[str]) -> None:
    for_each(run, articles, "MATCH (:Article {id: row})-[m:MENTIONS]->() DELETE m")


def create(run: Run, edges: Mapping[str, Mapping[str, Row]]) -> None:
    """Store each article's edges, given by entity id."""
    for_each(
        run,
        ((article, list(links.items())) for article, links in edges.items() if links),
        """
        MATCH (a:Article {id: row[0]})
        UNWIND row[1] AS edge
        MATCH (e:Entity {id: edge[0]})
        CREATE (a)-[m:MENTIONS]->(e) SET m = edge[1]
        """,
    )


def roll_up(run: Run, chains: Iterable[str], articles: Iterable[str]) -> None:
    """Sum up the mentions of these chains, and of all chains that have one of these articles.

    An entity's relevance to a chain is the mean over all the chain's articles, with 0 where it is
    not mentioned. Its sentiment is the mean over those that mention it.
    """
    covering = gather(run, articles, "MATCH (:Article {id: key})<-[:COVERS]-(c)", "DISTINCT c.id")
    ids = sorted({*chains, *covering})
    entity_totals.add_chains(run, ids, -1)
    for_each(run, ids, "MATCH (:Chain {id: row})-[old:INVOLVES]->() DELETE old")
    for_each(
        run,
        ids,
        """
        MATCH (c:Chain {id: row})-[:COVERS]->()-[m:MENTIONS]->(e)
        WITH c, e, sum(m.count) AS count, count(m) AS articles,
             sum(m.relevance) AS relevance, avg(m.sentiment) AS sentiment
        CREATE (c)-[:INVOLVES {
            count: count, articleCount: articles, relevance: round(relevance / c.articleCount, 6),
            sentiment: round(sentiment, 6)
        }]->(e)
        """,
    )
    entity_totals.add_chains(run, ids, 1)
