"""Reading the articles of changed sagas, from which developments are found."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from storyline.graph.batches import for_each, gather
from storyline.graph.chain_documents import STORYLESS
from storyline.graph.connection import Run
from storyline.model.developments import Member


class ChangedSaga(NamedTuple):
    id: str
    members: list[tuple[str, int, int]]  # chains and lone articles: a version, a start and an end
    digests: dict[int, str]  # by day, as they were when its developments were last found


def changed(run: Run, collection: str, revisions: range) -> list[ChangedSaga]:
    """The sagas changed in these revisions, oldest first."""
    match = """
        MATCH (s:Saga) WHERE s.collection = key AND s.revision >= $first
        WITH s ORDER BY s.began, s.id
    """
    value = """[
        s.id,
        [(s)<-[:IN_SAGA]-(c:Chain) |
            [c.id + ' ' + c.revision, c.began.epochSeconds, c.ended.epochSeconds]]
        + [(s)<-[:IN_SAGA]-(a:Article) |
            [a.id + a.kind + a.title + a.at.epochSeconds, a.at.epochSeconds, a.at.epochSeconds]],
        coalesce(s.developedDays, []), coalesce(s.developedDigests, [])
    ]"""
    found = gather(run, [collection], match, value, first=revisions.start)
    return [
        ChangedSaga(id, members, dict(zip(days, digests, strict=True)))
        for id, members, days, digests in found
    ]


def near(run: Run, periods: Iterable[tuple[str, int, int]], tracked: bool) -> list[list[Member]]:
    """For each period of a saga, its lone articles and all those of the chains that ran then.

    Round-ups, columns and social posts are left out, and so is an article that another saga
    listed sooner.
    """
    posts = "" if tracked else "AND NOT EXISTS { (a)<-[:CONTAINS {role: 'social'}]-() }"
    headline = """head(COLLECT {
        MATCH (a)<-[:CONTAINS {role: 'lead'}]-(listing)-[:PART_OF]->(c)
        RETURN listing.headline ORDER BY listing.position, listing.at LIMIT 1
    })"""
    value = f"""
        COLLECT {{
            MATCH (s)<-[:IN_SAGA]-(c:Chain)
            WHERE c.ended.epochSeconds >= key[1] AND c.began.epochSeconds < key[2]
            MATCH (c)-[covers:COVERS]->(a) WHERE NOT a.kind IN {STORYLESS} {posts}
              AND NOT EXISTS {{
                MATCH (a)<-[sooner:COVERS]-(other) WHERE sooner.listed < covers.listed
                  AND other.collection = c.collection AND NOT (other)-[:IN_SAGA]->(s)
              }}
            RETURN [a.id, {"a.at" if tracked else "covers.listed"}.epochSeconds, c.id,
                    c.salience / c.articleCount, {"null" if tracked else headline}]
        }} + COLLECT {{
            MATCH (s)<-[:IN_SAGA]-(a:Article)
            WHERE key[1] <= a.at.epochSeconds < key[2] AND NOT a.kind IN {STORYLESS}
            RETURN [a.id, a.at.epochSeconds, null, 0.0, null]
        }}
    """
    found = gather(run, periods, "MATCH (s:Saga {id: key[0]})", value)
    return [[Member(*parts) for parts in members] for members in found]


def main_developments(run: Run, chains: Iterable[str]) -> dict[str, str | None]:
    return dict(gather(run, chains, "MATCH (c:Chain {id: key})", "[key, c.mainDevelopment]"))


def save_digests(run: Run, digests: Mapping[str, Mapping[int, str]]) -> None:
    for_each(
        run,
        ((saga, list(by_day), list(by_day.values())) for saga, by_day in digests.items()),
        "MATCH (s:Saga {id: row[0]}) SET s.developedDays = row[1], s.developedDigests = row[2]",
    )
