"""Lay clusters out as a front page: their order, their leads and their headlines."""

import re

import numpy as np
from scipy.sparse import csr_array, vstack

from storyline.analytics.tracker.arrays import Floats, Indices, Mask, sparse_dots
from storyline.analytics.tracker.window import Window
from storyline.model import Article, Kind, Snapshot

FULL_PAGE = 30
FURTHER_ARTICLE = 0.1  # what an outlet's other articles add, beside its newest

_EXPLAINER = re.compile(
    r"\?|(?:^|: )(?:what|why|how|who|where|here|watch|maps?|photos|video|timeline|analysis)\b",
    re.IGNORECASE,
)


def lay_out(window: Window, labels: Indices, shown: Mask) -> tuple[Snapshot, ...]:
    """The clusters of two or more by prominence, then the newest lone articles, up to a full page.

    Within a snapshot the articles run from the most representative, which leads.
    """
    clusters: dict[int, list[int]] = {}
    order = np.argsort(-_representativeness(window, labels).round(6), kind="stable")
    order = order[shown[order]]
    for row, label in zip(order.tolist(), labels[order].tolist(), strict=True):
        clusters.setdefault(label, []).append(row)
    freshness = (0.5**window.age).tolist()

    def prominence(rows: list[int]) -> tuple[float, int]:
        """Each outlet counts as the freshness of its newest article, which halves in a day."""
        newest = {window.articles[row].outlet or row: freshness[row] for row in sorted(rows)}
        outlets = sum(newest.values())
        further = sum(freshness[row] for row in rows) - outlets
        return outlets + FURTHER_ARTICLE * further, max(rows)

    page = sorted((rows for rows in clusters.values() if len(rows) > 1), key=prominence)[::-1]
    lone = sorted((rows for rows in clusters.values() if len(rows) == 1), reverse=True)
    page += lone[: max(0, FULL_PAGE - len(page))]
    return tuple(
        _snapshot(position, [window.articles[row] for row in rows])
        for position, rows in enumerate(page)
    )


def _snapshot(position: int, articles: list[Article]) -> Snapshot:
    lead, *more = articles
    return Snapshot(position, lead.title, lead.id, tuple(article.id for article in more))


def _representativeness(window: Window, labels: Indices) -> Floats:
    """Centrality × recency × fitness to lead.

    An article is central when it means what its cluster's recent articles mean, and its title has
    the terms that their titles have.
    """
    rows = np.arange(len(window))
    recency = 0.8**window.age
    titles = window.titles.sign()
    members = csr_array((recency.astype(np.float32), (labels, rows)))
    meaning = np.vecdot(window.meaning, (members @ window.meaning)[labels])
    # The root lets terms that many titles have count beside the two or three that all of them have.
    stacked = vstack([titles, (members @ titles).sqrt()], format="csr")
    # A plain sum would always pick the longest title, and a cosine the barest.
    lengths = np.maximum(np.diff(titles.indptr), 6)
    wording = sparse_dots(stacked, rows, len(rows) + labels) / np.sqrt(lengths)
    fitness = np.array([_fitness_to_lead(article) for article in window.articles])
    return np.asarray(np.sqrt(meaning.clip(0.01) * wording.clip(0.01)) * recency * fitness)


def _fitness_to_lead(article: Article) -> float:
    """A plain report whose title says what happened makes the best headline."""
    if article.kind is not Kind.REPORT:
        return 0.4
    return 0.75 if _EXPLAINER.search(article.title) or len(article.title) > 120 else 1.0
