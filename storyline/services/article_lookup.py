"""Find the article that a user names by id or URL."""

from collections.abc import Iterable

from storyline.graph import articles
from storyline.graph.connection import Run
from storyline.model import Article
lazy from storyline.ingest import article_id
lazy from storyline.ingest.urls import parse_link
lazy from storyline.ingest.versions import marks


def base_id(reference: str) -> str:
    return article_id(reference) if "/" in reference else reference


def locate(run: Run, reference: str) -> dict[str, str]:
    """The id of the article in each collection that has it, the closest match first."""
    key, link = base_id(reference), parse_link(reference)

    def distance(article: Article) -> tuple[object, ...]:
        marked = link and any(marks(version) == dict(link.marks) for version in article.history)
        return not marked, article.id != key, article.at, article.id

    homes = articles.with_variants(run, [key])
    found: dict[str, str] = {}
    for article in sorted(homes, key=distance):
        for collection in sorted(homes[article]):
            found.setdefault(collection, article.id)
    return found


def locate_each(run: Run, keys: Iterable[str]) -> dict[str, dict[str, str]]:
    return {reference: locate(run, reference) for reference in keys}
