"""Issue an edition from the previous one and the window's articles."""

from collections.abc import Sequence
from datetime import datetime

import numpy as np

from storyline.analytics.tracker.arrays import Indices
from storyline.analytics.tracker.classifier import Scorer, Weights, make_scorer, shipped_weights
from storyline.analytics.tracker.cores import coreless, regroup_coreless
from storyline.analytics.tracker.joining import attach, join
from storyline.analytics.tracker.merge_guards import with_guards
from storyline.analytics.tracker.ranking import lay_out
from storyline.analytics.tracker.small_clusters import place_small_clusters
from storyline.analytics.tracker.splitting import split
from storyline.analytics.tracker.window import Window, build_window
from storyline.model import Article, Edition, Kind, Tracking

UNLISTED = (Kind.DIGEST, Kind.RECURRING)


def issue_edition(
    previous: Edition | None,
    window: Sequence[Article],
    at: datetime,
    tracking: Tracking,
    weights: Weights | None = None,
) -> Edition:
    """The edition for the period that starts at `at`, given the articles of its trailing window.

    The previous edition's clusters carry on, less the articles that have left the window. Other
    articles join them or each other, and whole clusters merge or split on strong evidence. A
    cluster with no core is left out. The result depends on the arguments alone, and not on the
    order of `window`. `weights` replace the shipped ones, for training.
    """
    articles = [article for article in window if article.kind not in UNLISTED]
    if not articles:
        return Edition(at, ())
    articles.sort(key=lambda article: (article.at.timestamp(), article.id))
    surveyed = build_window(articles, tracking.window)
    scorer = make_scorer(weights or shipped_weights(), tracking.granularity)
    labels = _cluster(surveyed, _carry_over(previous, articles), scorer)
    return Edition(at, lay_out(surveyed, labels, ~coreless(surveyed, labels)))


def _carry_over(previous: Edition | None, articles: Sequence[Article]) -> Indices:
    """For each article, the row of its previous cluster's first member; -1 if it was not listed.

    That member is a live blog only where the cluster has nothing else.
    """
    row_of = {article.id: row for row, article in enumerate(articles)}
    origins = np.full(len(articles), -1)
    for snapshot in previous.snapshots if previous else ():
        if rows := [row_of[id] for id in snapshot.articles if id in row_of]:
            origins[rows] = min(rows, key=lambda row: (articles[row].kind is Kind.LIVE, row))
    return origins


def _cluster(window: Window, origins: Indices, scorer: Scorer) -> Indices:
    """The label of each article's cluster."""
    rows, live, carried = np.arange(len(window)), window.live, origins >= 0
    from_live = live[window.ties.first]

    # A live blog covers whatever happens next, so clusters are formed as if it were not there.
    start = np.where(carried & ~live, origins, rows)
    ties = window.ties.where(~from_live)
    guarded = with_guards(scorer, carried)
    labels = join(window, start, ties, carried, guarded)
    labels = place_small_clusters(window, labels, ties, carried, scorer)
    labels = regroup_coreless(window, labels, start, ties, carried, guarded)

    # To merge and split at once would shuffle articles between clusters.
    merged = labels[carried & ~live & (labels != origins)]
    labels = split(
        window, labels, ties, carried, carried & ~live & ~np.isin(labels, merged), scorer
    )

    of_new_blogs = window.ties.where(from_live & ~carried[window.ties.first])
    labels = attach(window, labels, of_new_blogs, scorer)
    return np.where(carried & live, labels[origins], labels)
