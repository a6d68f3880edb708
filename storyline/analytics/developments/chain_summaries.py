"""A chain's headline and who broke it, from its main development."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from storyline.analytics.chains.arrivals import arrivals, untimed
from storyline.model import Article
from storyline.model.developments import ChainSummary, Development, Piece, Role

# A chain is about the first development that has this much of the weight of its heaviest, since
# later ones are its consequences.
MAIN_SHARE = 0.8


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
    enough = MAIN_SHARE * max(part.weight for part in parts.values())
    event = min((e for e in parts if parts[e].weight >= enough), key=lambda e: parts[e].at)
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
