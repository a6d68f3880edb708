"""Count each outlet's articles on the days whose news has changed."""

from collections.abc import Iterator
from datetime import date

from storyline.analytics.days import bounds, day_of
from storyline.analytics.hotness.feed_gaps import count_day
from storyline.graph import articles, categories, days
from storyline.graph.connection import Run
from storyline.jobs.pipeline.stage import CollectionStage
from storyline.model import Collection, DayCount


class DayCounts(CollectionStage[list[date], list[DayCount]]):
    def pending(self) -> list[date]:
        return days.stale(self.read, self.name)

    def compute(self, work: list[date]) -> Iterator[list[DayCount]]:
        spans = {day: bounds(day, self.collection.timezone) for day in work}
        published = days.articles(self.read, self.name, spans)
        yield [count_day(day, span, published[day]) for day, span in spans.items()]

    def store(self, run: Run, result: list[DayCount]) -> None:
        days.save(run, self.name, result)
        spans = {count.day: bounds(count.day, self.collection.timezone) for count in result}
        categories.save_of_days(run, self.name, spans)

    @staticmethod
    def reset(run: Run, collection: Collection) -> None:
        times = articles.times_with_articles(run, collection.name)
        days.mark_all(run, collection.name)
        days.mark(run, collection.name, {day_of(at, collection.timezone) for at in times})
