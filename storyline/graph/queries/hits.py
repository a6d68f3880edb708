"""Find the articles of stories, themes, entities or searches, as (id, epoch seconds, outlet)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from storyline.graph import chain_ids, developments
from storyline.graph.batches import gather
from storyline.graph.connection import Run
from storyline.graph.queries import sagas
from storyline.graph.queries.listing import Span
from storyline.graph.queries.themes import NAMED, leading_chains

Hit = tuple[str, int, str]

_HIT = "a.id, a.at.epochSeconds, coalesce(a.outlet, '')"
_SEARCH = "CALL db.index.fulltext.queryNodes('articleText', key) YIELD node AS a"


@dataclass(frozen=True)
class Finder:
    run: Run
    collection: str | None
    since: datetime | None
    categories: Sequence[str] | None = None

    def of_chains(self, ids: Iterable[str]) -> list[Hit]:
        return self._find(ids, chain_ids.ARTICLES)

    def of_sagas(self, ids: Sequence[str]) -> list[Hit]:
        found = self._find(ids, f"{sagas.NAMED} {sagas.ARTICLES}")
        return found + self.of_chains(sagas.leading_chains(self.run, ids).values()) if ids else []

    def of_developments(self, ids: Sequence[str]) -> list[Hit]:
        return self._find(ids, f"{developments.RESOLVE} MATCH (n)<-[:REPORTS]-(a)")

    def of_themes(self, ids: Sequence[str]) -> list[Hit]:
        found = self._find(ids, f"{NAMED} MATCH (n)<-[:IN_THEME]-()-[:COVERS]->(a)")
        return found + self.of_chains(leading_chains(self.run, ids).values()) if ids else []

    def of_entities(self, ids: Iterable[str], titles_only: bool) -> list[Hit]:
        in_title = " WHERE any(text IN m.texts WHERE a.title CONTAINS text)" * titles_only
        return self._find(ids, f"MATCH (:Entity {{id: key}})<-[m:MENTIONS]-(a){in_title}")

    def with_ids(self, ids: Iterable[str]) -> list[Hit]:
        return self._find(ids, "MATCH (a:Article {id: key})")

    def matching(self, searches: Iterable[str]) -> list[Hit]:
        return self._find(searches, _SEARCH)

    def matching_with_terms(self, searches: Iterable[str]) -> list[tuple[str, int, str, str, str]]:
        """Hits with the index terms of their titles and summaries."""
        return self._find(searches, _SEARCH, ", a.titleTerms, a.summaryTerms")

    def _find(self, keys: Iterable[str], match: str, more: str = "") -> list[Any]:
        conditions = {
            "a.at >= $since": self.since,
            "$collection IN [(a)-[:IN]->(c) | c.name]": self.collection,
            "a.category IN $categories": self.categories is not None,
        }
        where = " AND ".join(c for c, value in conditions.items() if value) or "true"
        return gather(
            self.run,
            keys,
            f"{match} WITH a WHERE {where}",
            f"[{_HIT}{more}]",
            since=self.since,
            categories=self.categories,
            collection=self.collection,
        )


def chains_of(run: Run, collection: str, articles: Iterable[str]) -> list[tuple[str, str]]:
    """Each article with each of its chains in the collection."""
    match = "MATCH (:Article {id: key})<-[:COVERS]-(c) WHERE c.collection = $collection"
    return gather(run, articles, match, "[key, c.id]", collection=collection)


def of_each_saga(
    run: Run, collection: str, span: Span, categories: Sequence[str] | None, fewest: int
) -> dict[str, list[Hit]]:
    """The articles, in a period and in these categories, of each saga that has at least `fewest`.

    They are only counted, so their ids are left empty.
    """
    found = gather(
        run,
        [collection],
        f"""
        MATCH (s:Saga) WHERE s.collection = key AND s.ended >= $start AND s.began < $end
            AND s.articleCount >= $fewest AND ($categories IS NULL OR s.category IN $categories)
        {sagas.ARTICLES}
        WITH s, a WHERE $start <= a.at < $end AND ($categories IS NULL OR a.category IN $categories)
        WITH s, collect(['', a.at.epochSeconds, coalesce(a.outlet, '')]) AS hits
        WHERE size(hits) >= $fewest
        """,
        "[s.id, hits]",
        start=span[0] or datetime.min.replace(tzinfo=UTC),
        end=span[1] or datetime.max.replace(tzinfo=UTC),
        categories=categories,
        fewest=fewest,
    )
    return dict(found)


class Placed(NamedTuple):
    """An article with the stories that it is part of."""

    title: str
    kind: str
    chains: list[str]
    developments: list[tuple[str, str, int]]  # each one's id, headline and epoch seconds


def placed(run: Run, collection: str, articles: Iterable[str]) -> dict[str, Placed]:
    found = gather(
        run,
        articles,
        "MATCH (a:Article {id: key})",
        """[
            key, a.title, a.kind, [(a)<-[:COVERS]-(c) WHERE c.collection = $collection | c.id],
            [(a)-[:REPORTS]->(d) WHERE d.collection = $collection |
             [d.id, d.headline, d.at.epochSeconds]]
        ]""",
        collection=collection,
    )
    return {id: Placed(*row) for id, *row in found}


def titles(run: Run, articles: Iterable[str]) -> dict[str, tuple[str, str]]:
    """The title and language of each article that is not a digest or a recurring piece."""
    match = "MATCH (a:Article {id: key}) WHERE NOT a.kind IN ['digest', 'recurring']"
    value = "[key, [a.title, coalesce(a.language, 'en')]]"
    return dict(gather(run, articles, match, value))


def sample_ids(run: Run, collection: str, count: int) -> list[str]:
    """Some of a collection's articles, at random, since their ids are hashes."""
    [row] = run(
        """
        MATCH (a:Article) WHERE a.id IS NOT NULL AND $collection IN [(a)-[:IN]->(c) | c.name]
        WITH a.id AS id ORDER BY id LIMIT $count RETURN collect(id) AS ids
        """,
        collection=collection,
        count=count,
    )
    return list(row["ids"])
