"""Within a cluster, find the title that states what happened, and the articles that report it."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

import numpy as np

from storyline.analytics.developments.classifier import features, report_odds
from storyline.analytics.developments.clustering import clusters
from storyline.analytics.developments.similarity import Floats, Text, hours_of, texts_of
from storyline.analytics.developments.titles import foretells, is_background, looks_ahead, plainness
from storyline.model import Article, Kind
from storyline.model.developments import Piece, Role

ECHO_HOURS = 8
LATENESS = 0.7
FOREIGN = 0.3  # of its score, that a title in another language keeps
# The log-odds at which an article counts as a report. One from before the headline could date the
# development and win the scoop, so it needs more.
ODDS_BEFORE, ODDS_AFTER = 0.5, -0.5
NEAR = timedelta(hours=1.5)  # this soon before the headline, "to resign" reports an announcement


def pieces_of_each(
    sagas: list[tuple[list[Article], list[Article]]],
) -> list[list[tuple[Piece, ...]]]:
    """The pieces of each event that has a report, given each saga's articles and their context."""
    texts = iter(texts_of([article for saga in sagas for part in saga for article in part]))
    found = []
    for saga in sagas:
        articles, context = ([next(texts) for _ in part] for part in saga)
        languages = Counter(text.article.language for text in (*context, *articles))
        language = max(languages, key=languages.__getitem__, default=None)
        events = (pieces(*each, language) for each in clusters(articles, context))
        found.append([event for event in events if event])
    return found


def pieces(texts: Sequence[Text], alike: Floats, language: str | None) -> tuple[Piece, ...]:
    """The part that each article of a cluster plays. Empty if none of them is a report.

    Titles in the saga's main `language` are preferred, so that its timeline reads in one.
    """
    foreign = [FOREIGN if text.article.language != language else 1 for text in texts]
    scores = headline_scores(texts, alike) * np.array(foreign, np.float32)
    if not (ranked := ranking(scores)):
        return ()
    best = ranked[0]
    odds = report_odds(features(texts, alike, ranked)) if len(texts) > 1 else [0]
    headline = texts[best].article

    def piece(row: int, article: Article) -> Piece:
        # A live blog is retitled as news comes in, so its time says nothing of when it had this.
        if is_background(article) or (article.kind is Kind.LIVE and row < best):
            return Piece(article.id, Role.BACKGROUND, 0)
        if headline.at - article.at > NEAR and foretells(article.title, headline.title):
            return Piece(article.id, Role.PREVIEW, 0)
        if row == best or odds[row] >= (ODDS_BEFORE if row < best else ODDS_AFTER):
            return Piece(article.id, Role.REPORT, round(float(scores[row] / scores[best]), 4))
        return Piece(article.id, Role.PREVIEW if row < best else Role.BACKGROUND, 0)

    return tuple(piece(row, text.article) for row, text in enumerate(texts))


def ranking(scores: Floats) -> list[int]:
    """The rows that could give the headline, the best first."""
    return [row for row in np.argsort(-scores, kind="stable").tolist() if scores[row]]


def headline_scores(texts: Sequence[Text], alike: Floats) -> Floats:
    """A good headline is plain, early, and echoed by other outlets at about the same time."""
    fitness = [
        0 if is_background(a) or looks_ahead(a.title) else plainness(a)
        for a in (text.article for text in texts)
    ]
    if len(texts) == 1:
        return np.array(fitness, np.float32)
    hours = hours_of(texts)
    echoes = alike * np.exp(-abs(hours[:, None] - hours) / ECHO_HOURS)
    np.fill_diagonal(echoes, 0)
    outlets = np.array([text.article.outlet or text.article.id for text in texts])
    order = np.argsort(outlets, kind="stable")
    _, starts = np.unique(outlets[order], return_index=True)
    support = np.maximum.reduceat(echoes[:, order], starts, axis=1).sum(axis=1)
    earliness = np.exp(-LATENESS * np.searchsorted(hours, hours) / (len(texts) + 3))
    return np.asarray((support + 0.01) * earliness * fitness)
