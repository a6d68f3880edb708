"""Keep each stored topic's days current. Only the days from the first change on are counted."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from itertools import takewhile
from typing import NamedTuple

from storyline.analytics.days import day_of
from storyline.graph import definitions, topic_days
from storyline.graph.connection import Row, Run
from storyline.jobs.pipeline.stage import CollectionStage
from storyline.model import Dossier, Selection, Topic
from storyline.services.calendar import Calendar
from storyline.services.hotness import Attention


class _Days(NamedTuple):
    topic: Topic
    since: date
    days: list[tuple[Row, list[tuple[str, int]]]]  # with their drivers


class TopicDays(CollectionStage[list[str], _Days]):
    reads_shared_nodes = True

    def pending(self) -> list[str]:
        return topic_days.stale_topics(self.read, self.name)

    def compute(self, work: list[str]) -> Iterator[_Days]:
        calendar = Calendar.load(self.read, self.collection)
        for name in work:
            topic = definitions.named(self.read, Topic, self.name, name)
            settled = self._settled(calendar, name)
            counts = {day: figures["count"] for day, figures in settled.items()}
            attention = attention_to(self.read, calendar, topic, counts)
            days: list[tuple[Row, list[tuple[str, int]]]] = []
            for row in attention.rows():
                if not (stored := settled.get(row["day"])):
                    drivers = attention.drivers([row["day"]]) if row["hot"] else []
                    sizes = [(driver.id, len(driver.articles)) for driver in drivers]
                    days.append((row | {"driverCount": len(drivers)}, sizes))
                elif stored | row != stored | {"day": row["day"]}:  # as when it becomes a peak
                    days.append((stored | row, []))
            yield _Days(topic, max(settled) + timedelta(1) if settled else date.min, days)

    def store(self, run: Run, result: _Days) -> None:
        topic = result.topic
        topic_days.save(run, self.name, topic.name, result.since, result.days)
        if (edited := definitions.named(run, Topic, self.name, topic.name)) != topic:
            definitions.save(run, self.name, edited.name, edited)  # which leaves it pending

    def _settled(self, calendar: Calendar, topic: str) -> dict[date, Row]:
        """The stored days before the first that has changed. Later news does not bear on them."""
        stored = topic_days.intact(self.read, self.name, topic)
        unchanged = {day.day for day in calendar.days if stored.get(day.day)}
        if rechained := topic_days.earliest_rechained(self.read, self.name, topic):
            first = day_of(rechained, self.collection.timezone)
            unchanged = {day for day in unchanged if day < first}
        return {day: stored[day] or {} for day in takewhile(unchanged.__contains__, sorted(stored))}


def attention_to(
    run: Run, calendar: Calendar, topic: Topic, known: Mapping[date, int] = {}
) -> Attention:
    subject = Dossier(Selection(terms=topic.terms))
    return Attention(run, calendar, subject, topic.rules, topic.metric, topic.window, known)
