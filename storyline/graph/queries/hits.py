"""Find the articles of stories, themes, entities or searches, as (id, epoch seconds, outlet)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from storyline.graph import chain_ids, developments
from storyline.graph.batches import gather
from storyline.graph.connection import Run
from storyline.graph.queries import sagas
from storyline.graph.queries.themes import NAMED, leading_chains

Hit = tuple[str, int, str]

_HIT = "a.id, a.at.epochSeconds, coalesce(a.outlet, '')"
_SEARCH = "CALL db.index.fulltext.queryNodes('articleText', key) YIELD node AS a"


@dataclass(frozen=True)
class Finder:
    run: Run
    collection: str | None
    since: datetime | None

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
        }
        where = " AND ".join(c for c, value in conditions.items() if value) or "true"
        return gather(
            self.run,
            keys,
            f"{match} WITH a WHERE {where}",
            f"[{_HIT}{more}]",
            since=self.since,
            collection=self.collection,
        )


def chains_of(run: Run, collection: str, articles: Iterable[str]) -> list[tuple[str, str]]:
    """Each article with each of its chains in the collection."""
    match = "MATCH (:Article {id: key})<-[:COVERS]-(c) WHERE c.collection = $collection"
    return gather(run, articles, match, "[key, c.id]", collection=collection)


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
