"""Which outlet broke a story, and each other outlet's lag behind it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from storyline.analytics.chains.edition_times import HOUR
from storyline.model import Arrival, Article, Timing

_DAY = timedelta(days=1)


def earliest(article: Article) -> datetime:
    """The earliest that it can have been published; for an undated one, a day before we saw it."""
    return article.at - _DAY if article.timing is Timing.SEEN else article.at


def latest(article: Article) -> datetime:
    """The latest that it can have been published."""
    return article.at + _DAY - timedelta(seconds=1) if article.timing is Timing.DAY else article.at


def untimed(arrival: Arrival) -> Arrival:
    """An arrival for which no place or lag is claimed."""
    return replace(arrival, lag_hours=None, first=False, tied=False)


def arrivals(articles: Iterable[Article]) -> tuple[Arrival, ...]:
    """Each outlet's arrival at a story, earliest first, from its articles in time order.

    An outlet is first when no article is certainly earlier than its first, so times that are
    known only to the day give a tie. An outlet that is first has no lag. Articles with no outlet
    count too: where one of them broke the story, no outlet did.
    """
    by_outlet: defaultdict[str | None, list[Article]] = defaultdict(list)
    for article in articles:
        by_outlet[article.outlet].append(article)
    broken_by = min(latest(article) for group in by_outlet.values() for article in group)
    firsts = {
        o: group[0] for o, group in by_outlet.items() if min(map(earliest, group)) <= broken_by
    }
    # A bare date reads as midnight, which would inflate every lag, so a real time comes before it.
    start = min(firsts.values(), key=lambda a: (a.timing is not Timing.EXACT, a.at)).at
    found = (
        Arrival(
            outlet,
            group[0].id,
            article_count=len(group),
            lag_hours=0.0 if outlet in firsts else max(group[0].at - start, timedelta()) / HOUR,
            first=outlet in firsts,
            tied=outlet in firsts and len(firsts) > 1,
        )
        for outlet, group in by_outlet.items()
        if outlet is not None
    )
    return tuple(sorted(found, key=lambda arrival: (arrival.lag_hours, arrival.outlet)))
