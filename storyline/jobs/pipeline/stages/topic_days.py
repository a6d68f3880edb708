"""Keep each stored topic's days current."""

from collections.abc import Iterator

from storyline.graph import definitions, hotness
from storyline.graph.connection import Row, Run
from storyline.jobs.pipeline.stage import CollectionStage
from storyline.model import Dossier, Selection, Topic
from storyline.services.calendar import Calendar
from storyline.services.hotness import Attention

type _TopicDays = tuple[Topic, list[tuple[Row, list[tuple[str, int]]]]]  # days with their drivers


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


def attention_to(run: Run, calendar: Calendar, topic: Topic) -> Attention:
    subject = Dossier(Selection(terms=topic.terms))
    return Attention(run, calendar, subject, topic.rules, topic.metric, topic.window)
