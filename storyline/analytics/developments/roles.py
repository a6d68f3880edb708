"""Within a cluster, find the title that states what happened, and the articles that report it."""

from collections.abc import Sequence

import numpy as np

from storyline.analytics.developments.clustering import clusters
from storyline.analytics.developments.similarity import (
    Floats,
    Text,
    hours_of,
    texts_of,
)
from storyline.analytics.developments.titles import (
    in_future_tense,
    is_background,
    looks_ahead,
    plainness,
)
from storyline.model import Article
from storyline.model.developments import Piece, Role

ECHO_HOURS = 8
LATENESS = 0.7
CORE = 5  # the best titles, which stand for the event
# How like the core an article must be to count as a report, where 1 is the core's likeness to
# itself. The longer before the headline it came, the more likely it is about something else.
LIKENESS_EARLY, LIKENESS_NEAR, LIKENESS_AFTER = 0.7, 0.55, 0.35
NEAR_HOURS = 1.5


def pieces_of_each(
    sagas: list[tuple[list[Article], list[Article]]],
) -> list[list[tuple[Piece, ...]]]:
    """The pieces of each event that has a report, given each saga's articles and their context."""
    texts = iter(texts_of([article for saga in sagas for part in saga for article in part]))
    found = []
    for saga in sagas:
        articles, context = ([next(texts) for _ in part] for part in saga)
        found.append([event for each in clusters(articles, context) if (event := pieces(*each))])
    return found


def pieces(texts: Sequence[Text], alike: Floats) -> tuple[Piece, ...]:
    """The part that each article of a cluster plays. Empty if none of them is a report."""
    roles = [_role_by_title(text.article) for text in texts]
    if Role.REPORT not in roles:
        return ()
    if len(texts) == 1:
        return (Piece(texts[0].article.id, Role.REPORT, 1),)
    scores = _headline_scores(texts, alike) * [role is Role.REPORT for role in roles]
    core = [row for row in np.argsort(-scores, kind="stable")[:CORE].tolist() if scores[row]]
    best = core[0]
    others = alike[:, core] * (np.arange(len(texts))[:, None] != core)
    likeness = others.sum(axis=1) / np.count_nonzero(others, axis=1).clip(1)
    likeness /= max(likeness[core].mean(), 1e-6)
    hours = hours_of(texts)
    announced = in_future_tense(texts[best].article.title)
    for row, text in enumerate(texts):
        if roles[row] is not Role.REPORT or row == best:
            continue
        if hours[best] - hours[row] > NEAR_HOURS:
            foretold = in_future_tense(text.article.title) and not announced
            if foretold or likeness[row] < LIKENESS_EARLY:
                roles[row] = Role.PREVIEW
        elif likeness[row] < (LIKENESS_NEAR if row < best else LIKENESS_AFTER):
            roles[row] = Role.BACKGROUND
    return tuple(
        Piece(text.article.id, role, round(score, 4) * (role is Role.REPORT))
        for text, role, score in zip(texts, roles, (scores / scores[best]).tolist(), strict=True)
    )


def _role_by_title(article: Article) -> Role:
    if is_background(article):
        return Role.BACKGROUND
    return Role.PREVIEW if looks_ahead(article.title) else Role.REPORT


def _headline_scores(texts: Sequence[Text], alike: Floats) -> Floats:
    """A good headline is plain, early, and echoed by other outlets at about the same time."""
    hours = hours_of(texts)
    echoes = alike * np.exp(-abs(hours[:, None] - hours) / ECHO_HOURS)
    np.fill_diagonal(echoes, 0)
    outlets = np.array([text.article.outlet or text.article.id for text in texts])
    order = np.argsort(outlets, kind="stable")
    _, starts = np.unique(outlets[order], return_index=True)
    support = np.maximum.reduceat(echoes[:, order], starts, axis=1).sum(axis=1)
    earliness = np.exp(-LATENESS * np.searchsorted(hours, hours) / (len(texts) + 3))
    return np.asarray((support + 0.01) * earliness * [plainness(text.article) for text in texts])
