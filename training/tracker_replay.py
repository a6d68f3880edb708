"""Run the tracker over a list of articles, with no database."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

import networkx as nx

from storyline.analytics.tracker import issue_edition
from storyline.analytics.tracker.classifier import Weights
from storyline.model import Article, Edition, Tracking

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def windows(
    articles: Iterable[Article], tracking: Tracking
) -> Iterator[tuple[datetime, list[Article]]]:
    """The start of each period that has an article, in UTC, and the window that it closes."""
    ordered = sorted(articles, key=lambda article: (article.at, article.id))
    times = [article.at for article in ordered]
    for start in sorted({at - (at - _EPOCH) % tracking.cadence for at in times}):
        end = start + tracking.cadence
        yield start, ordered[bisect_left(times, end - tracking.window) : bisect_left(times, end)]


def replay(
    articles: Iterable[Article], tracking: Tracking, weights: Weights | None = None
) -> list[Edition]:
    editions: list[Edition] = []
    for at, window in windows(articles, tracking):
        previous = editions[-1] if editions else None
        editions.append(issue_edition(previous, window, at, tracking, weights))
    return editions


def lineage(editions: Sequence[Edition]) -> nx.DiGraph:
    """Snapshots, as (edition's index, position), linked where consecutive ones share an article."""
    graph = nx.DiGraph()
    before: dict[str, tuple[int, int]] = {}
    for index, edition in enumerate(editions):
        graph.add_nodes_from((index, each.position) for each in edition.snapshots)
        now = {id: (index, each.position) for each in edition.snapshots for id in each.articles}
        graph.add_edges_from((before[id], node) for id, node in now.items() if id in before)
        before = now
    return graph


def latest_chains(editions: Sequence[Edition]) -> dict[str, int]:
    """The number of each listed article's latest chain."""
    components = nx.weakly_connected_components(lineage(editions))
    chain_of = {node: number for number, nodes in enumerate(components) for node in nodes}
    return {
        id: chain_of[index, snapshot.position]
        for index, edition in enumerate(editions)
        for snapshot in edition.snapshots
        for id in snapshot.articles
    }
