"""Measure a subject: its hot days, their peaks, and the stories behind each day."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from threading import Lock

from storyline.analytics.days import bounds
from storyline.analytics.hotness import shares, topics
from storyline.analytics.hotness.drivers import Driver, drivers, typical_title
from storyline.analytics.hotness.episodes import Episode, episodes, peak_days
from storyline.analytics.hotness.metrics import judge
from storyline.graph import articles
from storyline.graph.connection import Row, Run
from storyline.graph.queries import chains, hits
from storyline.model import Dossier, Metric, Rules, Selection
from storyline.services.calendar import Calendar
from storyline.services.subjects import finder, rule_for, select

_SAMPLE_ON_TOPIC, _SAMPLE_OF_ALL = 1000, 4000


class Attention:
    """A subject's days and episodes. The stories behind them are looked up when first asked for."""

    def __init__(
        self,
        run: Run,
        calendar: Calendar,
        subject: Dossier,
        rules: Rules,
        metric: Metric,
        window: int,
        known: Mapping[date, int] = {},
    ) -> None:
        """`known` are the counts of all days up to some day, whose articles are then not read."""
        self._run = run
        self.calendar, self.metric, self.window = calendar, metric, window
        self.rule = rule_for(subject, rules)
        days = calendar.days_in(run, rules.categories)
        counting = shares.counted(days, rules.fewest_per_outlet, rules.panel)
        since = bounds(max(known), calendar.collection.timezone)[1] if known else None
        found = select(finder(run, calendar.collection.name, since), subject, rules)
        self._articles = defaultdict[date, list[str]](list)  # those that count, on each day
        for day, (id, _, outlet) in calendar.dated(found):
            if outlet in counting[day]:
                self._articles[day].append(id)
        tallies = shares.tallies(calendar.counts(found), days, rules.fewest_per_outlet, rules.panel)
        tallies = [replace(each, count=known.get(each.day, each.count)) for each in tallies]
        self.verdicts = judge(tallies, metric, window)
        self.episodes = episodes(self.verdicts)
        self.episode_of = {day: episode for episode in self.episodes for day in episode.days}
        self._looking_up = Lock()
        self._placed: dict[str, hits.Placed] = {}
        self._looked_up: set[date] = set()

    def rows(self) -> list[Row]:
        peaks = peak_days(self.verdicts)
        return [
            {
                "day": (day := verdict.tally.day),
                "count": verdict.tally.count,
                "total": verdict.tally.total,
                "share": verdict.tally.share,
                "limit": verdict.limit,
                "hot": verdict.hot,
                "peak": day in peaks,
                "derived": verdict.hot and self.episode_of[day].origin is not None,
                "unfinished": day == self.calendar.open_day,
            }
            for verdict in self.verdicts
        ]

    def drivers(self, days: Iterable[date]) -> list[Driver]:
        """The chains with most of these days' articles on the subject."""
        found = (each for day in days for each in self._on(day).items())
        return drivers((id, chain) for id, article in found for chain in article.chains)

    def developments(self, day: date) -> list[Driver]:
        """The developments with most of a day's articles, of those that had happened by its end."""
        end = bounds(day, self.calendar.collection.timezone)[1].timestamp()
        return drivers(
            (id, development)
            for id, article in self._on(day).items()
            for development, _, at in article.developments
            if at < end
        )

    def headline(self, day: date, among: Sequence[str] | None = None) -> str | None:
        """A title from this very day, for some of its articles or for its main story.

        A development's headline is used if one of those articles has it.
        """
        found = self._on(day)
        if among is None:
            main = self.developments(day) or self.drivers([day])
            among = main[0].articles if main else list(found)
        chosen = [found[id] for id in among if id in found]
        headlines = {headline for each in chosen for _, headline, _ in each.developments}
        stating = [each for each in chosen if each.title in headlines]
        told = stating if len(headlines) == 1 and stating else chosen
        return typical_title([(each.title, each.kind) for each in told]) if told else None

    def same_story(self, episode: Episode) -> bool | None:
        """Whether its main driver also drove its origin, or is a later life of a chain that did."""
        if episode.origin is None:
            return None
        first = [driver.id for driver in self.drivers(episode.origin.days)]
        lives = chains.lives(self._run, first, earlier=False).values()
        related = {*first, *(life["chainId"] for revivals in lives for life in revivals)}
        return any(driver.id in related for driver in self.drivers(episode.days)[:1])

    def _on(self, day: date) -> dict[str, hits.Placed]:
        """A day's articles. The hot days are read in one query, and all the others in another."""
        with self._looking_up:
            if self._articles.get(day) and day not in self._looked_up:
                is_hot = day in self.episode_of
                alike = [each for each in self._articles if (each in self.episode_of) == is_hot]
                ids = (id for each in alike for id in self._articles[each])
                self._placed |= hits.placed(self._run, self.calendar.collection.name, ids)
                self._looked_up.update(alike)
            return {
                id: self._placed[id] for id in self._articles.get(day, ()) if id in self._placed
            }


def suggest_terms(
    run: Run, collection: str, terms: tuple[str, ...], rules: Rules, count: int
) -> list[tuple[str, int, float]]:
    def texts(ids: Collection[str]) -> list[str]:
        return [f"{a.title} {a.summary}" for a in articles.by_id(run, ids).values()]

    ids = {
        hit[0] for hit in select(finder(run, collection), Dossier(Selection(terms=terms)), rules)
    }
    others = [id for id in hits.sample_ids(run, collection, _SAMPLE_OF_ALL) if id not in ids]
    on_topic = texts(sorted(ids)[:_SAMPLE_ON_TOPIC])
    return topics.suggestions(on_topic, texts(others), topics.phrases(terms), count)
