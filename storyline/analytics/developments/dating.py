"""Make a development of an event's articles: its time, first report, lags and weight."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from datetime import timedelta
from math import log2

from storyline.analytics.chains.arrivals import arrivals, untimed
from storyline.analytics.developments.clocks import SUSPECT_HOURS, Clocks, leads
from storyline.analytics.developments.silences import Gaps, crosses_gap
from storyline.model import Arrival, Article, Timing
from storyline.model.developments import Development, Piece, Role

# What five outlets report within an hour, one or two did not have to themselves three hours
# before. Their clocks are wrong, or they gave an older article a new title.
RUSH, RUSH_SPAN = 5, timedelta(hours=1)
RUSH_AHEAD, RUSH_LEAD = 2, timedelta(hours=3)


def reports_of(pieces: Sequence[Piece], articles: Mapping[str, Article]) -> list[Article]:
    return [articles[piece.article] for piece in pieces if piece.role is Role.REPORT]


def source_count(reports: Sequence[Article]) -> int:
    """Their outlets. An article with no outlet counts as one."""
    return len({article.outlet or article.id for article in reports})


def develop(
    saga: str, pieces: Sequence[Piece], articles: Mapping[str, Article], clocks: Clocks, gaps: Gaps
) -> Development:
    """Its weight is `outlets with a report + log₂(1 + all its other articles)`."""
    reports = reports_of(pieces, articles)
    wrong = clocks.wrong(reports[0].at)
    credible = _from_first_credible(reports, wrong)
    first, headline = credible[0], max(pieces, key=lambda piece: piece.headline_score).article
    doubtful = {*wrong, *(article.outlet for article in reports[: -len(credible)])}
    # Among wrong clocks alone, nobody is known to have been first.
    comparable = source_count(reports) == 1 or any(a.outlet not in wrong for a in reports)
    timed = {arrival.outlet: arrival for arrival in arrivals(credible) if comparable}

    def checked(arrival: Arrival) -> Arrival:
        known = timed.get(arrival.outlet)
        if known and (
            known.first
            or not (
                known.outlet in doubtful
                or crosses_gap(gaps, known.outlet, first.at, articles[known.article].at)
            )
        ):
            return replace(known, article_count=arrival.article_count)
        return untimed(arrival)

    sources = source_count(reports)
    return Development(
        saga,
        None,
        first.at,
        articles[pieces[0].article].at,
        articles[pieces[-1].article].at,
        articles[headline].title,
        headline,
        first.id,
        round(sources + log2(1 + len(pieces) - sources), 3),
        tuple(pieces),
        tuple(map(checked, arrivals(reports))),
        leads(reports),
    )


def _from_first_credible(reports: Sequence[Article], wrong: Set[str]) -> Sequence[Article]:
    """The reports from the first whose time can be believed, despite the `wrong` clocks."""
    trusted = next((article for article in reports if article.outlet not in wrong), reports[0])
    beyond_doubt = trusted.at - reports[0].at > timedelta(hours=SUSPECT_HOURS[1])
    start = reports[0] if beyond_doubt else trusted
    reports = reports[reports.index(start) :]
    firsts = list({a.outlet: a for a in reversed(reports) if a.timing is Timing.EXACT}.values())
    firsts.sort(key=lambda article: article.at)
    for ahead in range(1, min(RUSH_AHEAD, len(firsts) - RUSH) + 1):
        before, began, ended = firsts[ahead - 1], firsts[ahead], firsts[ahead + RUSH - 1]
        if began.at - before.at >= RUSH_LEAD and ended.at - began.at <= RUSH_SPAN:
            return reports[reports.index(began) :]
    return reports
