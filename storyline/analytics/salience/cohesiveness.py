"""Cohesiveness: the similarity of a snapshot's articles to its lead article."""

from collections.abc import Mapping
from functools import lru_cache

lazy import numpy as np

from storyline.analytics.text.words import terms, tfidf
from storyline.model import Article, Edition


def cohesiveness(edition: Edition, articles: Mapping[str, Article]) -> list[float]:
    """For each snapshot, the mean TF-IDF cosine of its lead with each of its other articles.

    Terms are the stems of title and summary without stop words, and IDF comes from the edition's
    articles. Social posts are left out, and a lone article scores 0.
    """
    if not any(snapshot.more for snapshot in edition.snapshots):
        return [0.0] * len(edition.snapshots)

    page = [articles[id] for each in edition.snapshots for id in (each.lead, *each.more)]
    vectors = tfidf([_terms(article.title, article.body) for article in page])
    sizes = np.array([1 + len(snapshot.more) for snapshot in edition.snapshots])
    leads = np.cumsum(sizes) - sizes
    cosines = vectors.multiply(vectors[np.repeat(leads, sizes)]).sum(axis=1, dtype=np.float64)
    cosines[leads] = 0
    means = np.add.reduceat(cosines, leads) / np.maximum(sizes - 1, 1)
    return [float(mean) for mean in means.clip(0, 1)]


@lru_cache(maxsize=1 << 13)  # an article is listed in several editions
def _terms(title: str, body: str) -> tuple[str, ...]:
    return tuple(terms(f"{title} {body}"))
