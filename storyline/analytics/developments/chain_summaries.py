"""A chain's headline and who broke it, from its main development."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from heapq import nlargest
from math import sqrt

from storyline.analytics.chains.arrivals import arrivals, untimed
from storyline.analytics.developments.titles import plainness
from storyline.analytics.text.words import terms
from storyline.model import Article
from storyline.model.developments import ChainSummary, Development, Piece, Role

KEY_TERMS = 4  # of a headline, so that a long one gains nothing


def summarise(
    articles: Sequence[Article],
    events: Mapping[int, Sequence[Piece]],
    ids: Mapping[int, str],
    develop: Callable[[Sequence[Piece]], Development],
) -> ChainSummary:
    """`events` has the chain's part of each event, and `ids` names those that are developments.

    Only the chain's articles count. An outlet with no report of the main development has no lag.
    """
    everyone = arrivals(articles)
    parts = {
        event: develop(pieces)
        for event, pieces in events.items()
        if any(piece.role is Role.REPORT for piece in pieces)
    }
    if not parts:
        return ChainSummary(None, None, articles[0].id, tuple(map(untimed, everyone)))
    by_id = {article.id: article for article in articles}
    uses = Counter(term for article in articles for term in _title_terms(article))

    def score(part: Development) -> float:
        """Its weight, by how plain its headline is and how much it says of what the chain says."""
        headline = by_id[part.headline_article]
        typical = nlargest(KEY_TERMS, (uses[term] for term in _title_terms(headline)))
        return part.weight * plainness(headline) * sqrt(sum(typical))

    event = max(parts, key=lambda event: score(parts[event]))
    main = parts[event]
    timed = {arrival.outlet: arrival for arrival in main.arrivals}
    return ChainSummary(
        ids.get(event),
        main.headline,
        main.first_report,
        tuple(
            replace(timed.get(each.outlet) or untimed(each), article_count=each.article_count)
            for each in everyone
        ),
    )


def _title_terms(article: Article) -> set[str]:
    return set(terms(article.title, article.language or "en"))
