"""Measure a subject: its articles by day and outlet, its hot days, and the chains behind them."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection as Many
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property
from threading import Lock

from storyline.analytics.days import bounds, day_of
from storyline.analytics.hotness import feed_gaps, shares, topics
from storyline.analytics.hotness.episodes import Episode, episodes
from storyline.analytics.hotness.metrics import judge
from storyline.graph import articles, collections, days
from storyline.graph.connection import Row, Run
from storyline.graph.queries import chains, hits
from storyline.graph.queries.hits import Hit
from storyline.model import Collection, DayCount, Dossier, Metric, Rules, Selection
from storyline.services.subjects import finder, select

DRIVERS = 3
_SAMPLE_ON_TOPIC, _SAMPLE_OF_ALL = 1000, 4000


@dataclass(frozen=True)
class Calendar:
    """A collection's days that have news."""

    collection: Collection
    days: list[DayCount]

    @classmethod
    def load(cls, run: Run, collection: Collection) -> Calendar:
        return cls(collection, days.load(run, collection.name))

    @cached_property
    def open_day(self) -> date | None:
        return feed_gaps.unfinished(self.days, day_of(datetime.now(UTC), self.collection.timezone))

    @cached_property
    def gaps(self) -> set[tuple[str, date]]:
        return feed_gaps.gaps(self.days, self.open_day)

    @cached_property
    def _starts(self) -> list[float]:
        return [bounds(day.day, self.collection.timezone)[0].timestamp() for day in self.days]

    def dated(self, found: Iterable[Hit]) -> Iterable[tuple[date, Hit]]:
        for hit in found:
            if index := bisect_right(self._starts, hit[1]):
                yield self.days[index - 1].day, hit

    def counts(self, found: Iterable[Hit]) -> Counter[tuple[date, str]]:
        return Counter((day, hit[2]) for day, hit in self.dated(found))


def calendars(run: Run, keys: Iterable[str]) -> dict[str, Calendar]:
    return {name: Calendar.load(run, collections.named(run, name)) for name in keys}


class Attention:
    """A subject's days and episodes. The chains behind them are looked up when first asked for."""

    def __init__(
        self,
        run: Run,
        calendar: Calendar,
        subject: Dossier,
        rules: Rules,
        metric: Metric,
        window: int,
    ) -> None:
        self._run = run
        self._looking_up = Lock()
        self.calendar, self.metric, self.window = calendar, metric, window
        self.hits = select(finder(run, calendar.collection.name), subject, rules)
        counts = calendar.counts(self.hits)
        tallies = shares.tallies(counts, calendar.days, rules.fewest_per_outlet, rules.panel)
        self.verdicts = judge(tallies, metric, window)
        self.episodes = episodes(self.verdicts)
        self.episode_of = {day: episode for episode in self.episodes for day in episode.days}

    def rows(self) -> list[Row]:
        return [
            {
                "day": (day := verdict.tally.day),
                "count": verdict.tally.count,
                "total": verdict.tally.total,
                "share": verdict.tally.share,
                "limit": verdict.limit,
                "hot": verdict.hot,
                "derived": verdict.hot and self.episode_of[day].origin is not None,
                "unfinished": day == self.calendar.open_day,
            }
            for verdict in self.verdicts
        ]

    def drivers(self, hot_days: Iterable[date]) -> list[tuple[str, int]]:
        """The chains with most of these days' articles on the subject, and how many each has."""
        with self._looking_up:
            counts = sum((self._chains[day] for day in hot_days), Counter[str]())
        return sorted(counts.items(), key=lambda each: (-each[1], each[0]))[:DRIVERS]

    def same_story(self, episode: Episode) -> bool | None:
        """Whether its main driver also drove its origin, or is a later life of a chain that did."""
        if episode.origin is None:
            return None
        first = [id for id, _ in self.drivers(episode.origin.days)]
        lives = chains.lives(self._run, first, earlier=False).values()
        related = {*first, *(life["chainId"] for revivals in lives for life in revivals)}
        return any(id in related for id, _ in self.drivers(episode.days)[:1])

    @cached_property
    def _chains(self) -> defaultdict[date, Counter[str]]:
        hot = {hit[0]: day for day, hit in self.calendar.dated(self.hits) if day in self.episode_of}
        found = defaultdict[date, Counter[str]](Counter)
        for article, chain in hits.chains_of(self._run, self.calendar.collection.name, hot):
            found[hot[article]][chain] += 1
        return found


def suggest_terms(
    run: Run, collection: str, terms: tuple[str, ...], rules: Rules, count: int
) -> list[tuple[str, int, float]]:
    def texts(ids: Many[str]) -> list[str]:
        return [f"{a.title} {a.summary}" for a in articles.by_id(run, ids).values()]

    ids = {
        hit[0] for hit in select(finder(run, collection), Dossier(Selection(terms=terms)), rules)
    }
    others = [id for id in hits.sample_ids(run, collection, _SAMPLE_OF_ALL) if id not in ids]
    on_topic = texts(sorted(ids)[:_SAMPLE_ON_TOPIC])
    return topics.suggestions(on_topic, texts(others), topics.phrases(terms), count)
