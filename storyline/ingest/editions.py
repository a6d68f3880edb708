"""Turning the clusters shown on a page into an edition."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from storyline.ingest import limits
from storyline.model import Article, Edition, Snapshot


class Cluster(NamedTuple):
    """A cluster as shown, repeats and all. Its articles carry the titles shown at the time."""

    articles: Sequence[Article]  # the lead comes first
    social: Sequence[Article] = ()
    parent: int | None = None  # the index of an earlier cluster


def make_edition(at: datetime, clusters: Sequence[Cluster]) -> Edition:
    """Give each article to one cluster, drop the clusters left empty, and number the rest.

    A repeated article stays where it leads; failing that with a child rather than its parent;
    failing that where it first appears. A cluster that loses its lead is led by its next article.
    """
    owner = _owners(clusters)
    snapshots: list[Snapshot] = []
    positions: dict[int | None, int | None] = {None: None}
    for index, cluster in enumerate(clusters):
        parent = positions[cluster.parent]
        kept = _take(cluster.articles, index, owner)
        social = _take(cluster.social, index, owner)
        if not kept and not social:
            positions[index] = parent  # its children move up
            continue
        lead = (kept or social).pop(0)
        positions[index] = position = len(snapshots)
        snapshots.append(Snapshot(position, lead.title, lead.id, _ids(kept), _ids(social), parent))
    return Edition(at.replace(microsecond=0), tuple(snapshots))


def with_articles(edition: Edition, articles: Mapping[str, Article]) -> Edition:
    """The edition with each id replaced by that of its entry in `articles`. Headlines stay."""
    if all(articles[id].id == id for id in edition.articles):
        return edition
    clusters = [
        Cluster(
            [replace(articles[s.lead], title=s.headline), *(articles[id] for id in s.more)],
            [articles[id] for id in s.social],
            s.parent,
        )
        for s in edition.snapshots
    ]
    return make_edition(edition.at, clusters)


def _take(articles: Sequence[Article], index: int, owner: dict[str, int]) -> list[Article]:
    """The articles that `owner` gives to this cluster, each once."""
    taken = []
    for article in articles:
        if owner.get(article.id) == index:
            del owner[article.id]
            taken.append(article)
    return taken


def _ids(articles: Sequence[Article]) -> tuple[str, ...]:
    return tuple(article.id for article in articles)


def _owners(clusters: Sequence[Cluster]) -> dict[str, int]:
    leaders: dict[str, int] = {}
    owner: dict[str, int] = {}
    for index, cluster in enumerate(clusters):
        leaders.setdefault(cluster.articles[0].id, index)
        for article in (*cluster.articles[1:], *cluster.social):
            first = owner.setdefault(article.id, index)
            if _descends_from(clusters, index, first):
                owner[article.id] = index
    return owner | leaders


def _descends_from(clusters: Sequence[Cluster], index: int | None, ancestor: int) -> bool:
    for _ in range(limits.NESTING):  # a table can make each cluster the child of the last
        if index is None or index <= ancestor:
            break
        index = clusters[index].parent
    return index == ancestor
