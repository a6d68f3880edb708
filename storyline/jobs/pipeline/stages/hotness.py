"""Keep the stored hotness current: topics' days, and today's entities, themes and stories."""

from collections.abc import Iterator

from storyline.analytics.days import bounds
from storyline.analytics.hotness.calibrated import FEWEST_ARTICLES
from storyline.analytics.hotness.metrics import judge
from storyline.analytics.hotness.peaks import is_fading
from storyline.analytics.hotness.shares import tallies
from storyline.graph import definitions, hotness
from storyline.graph.connection import Row, Run
from storyline.jobs.pipeline.stage import CollectionStage, WatermarkStage
from storyline.model import WINDOW, Dossier, Metric, Rules, Selection, Topic
from storyline.services.calendar import Calendar
from storyline.services.hotness import Attention
from storyline.services.subjects import scope

_MOST_CANDIDATES = 200
_DAYS_READ = 56  # so that an update costs the same on any length of history


type _TopicDays = tuple[Topic, list[tuple[Row, list[tuple[str, int]]]]]  # days with their drivers
type _Heat = list[tuple[str, str, Row]]  # each node's label, id and figures


class TopicDays(CollectionStage[list[str], _TopicDays]):
    def pending(self) -> list[str]:
        return hotness.stale_topics(self.read, self.name)

    def compute(self, work: list[str]) -> Iterator[_TopicDays]:
        calendar = Calendar.load(self.read, self.collection)
        for name in work:
            topic = definitions.named(self.read, Topic, self.name, name)
            attention = attention_to(self.read, calendar, topic)
            days = []
            for row in attention.rows():
                drivers = attention.drivers([row["day"]]) if row["hot"] else []
                counts = [(driver.id, len(driver.articles)) for driver in drivers]
                days.append((row | {"day": row["day"].isoformat()}, counts))
            yield topic, days

    def store(self, run: Run, result: _TopicDays) -> None:
        topic, days = result
        hotness.save_days(run, self.name, topic.name, days)
        if (edited := definitions.named(run, Topic, self.name, topic.name)) != topic:
            definitions.save(run, self.name, edited.name, edited)  # which leaves it pending


class HotNow(WatermarkStage[_Heat]):
    watermark = "heat"

    def compute(self, work: range) -> Iterator[_Heat]:
        yield _heat(self.read, Calendar.load(self.read, self.collection))

    def store(self, run: Run, result: _Heat) -> None:
        hotness.save_heat(run, self.name, result)


def attention_to(run: Run, calendar: Calendar, topic: Topic) -> Attention:
    subject = Dossier(Selection(terms=topic.terms))
    return Attention(run, calendar, subject, topic.rules, topic.metric, topic.window)


def _heat(run: Run, calendar: Calendar) -> _Heat:
    """Share over limit on the latest day, or the one before while that has under half its news."""
    days = calendar.days[-_DAYS_READ:]
    sizes = [sum(day.counts.values()) for day in days[-2:]]
    if calendar.open_day and 2 * sizes[-1] < sizes[0]:
        days = days[:-1]
    if len(days) <= WINDOW:
        return []
    name, zone = calendar.collection.name, calendar.collection.timezone
    spans = {count.day: bounds(count.day, zone) for count in days}
    subjects = hotness.busiest(run, name, spans[days[-1].day], FEWEST_ARTICLES, _MOST_CANDIDATES)
    found = []
    for label, id, counts in hotness.counts_of_each(run, scope(run, name), spans, subjects):
        shares = tallies(counts, days, Rules().fewest_per_outlet)
        verdicts = judge(shares, Metric.CALIBRATED, WINDOW)
        for verdict in verdicts[-1:]:
            tally = verdict.tally
            if verdict.limit and tally.day == days[-1].day:
                figures = {"day": tally.day, "count": tally.count, "share": tally.share}
                heat = {"limit": verdict.limit, "hotness": tally.share / verdict.limit}
                traits = {"fading": is_fading(verdicts), "category": subjects[label, id]}
                found.append((label, id, figures | heat | traits))
    return found
