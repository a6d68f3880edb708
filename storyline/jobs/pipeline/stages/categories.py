"""Give articles their categories, and stories the category of most of their articles."""

from collections.abc import Iterator
from datetime import date

from storyline.analytics.days import bounds
from storyline.graph import categories, days
from storyline.graph.connection import Run
from storyline.jobs.pipeline.stage import CollectionStage, WatermarkStage
from storyline.model import Article
lazy from storyline.analytics.categories.classifier import categorise


class ArticleCategories(CollectionStage[list[date], dict[str, str]]):
    """It works on the days whose news has changed, which stay marked until `DayCounts` has run."""

    def pending(self) -> list[date]:
        return days.stale(self.read, self.name)

    def compute(self, work: list[date]) -> Iterator[dict[str, str]]:
        spans = (bounds(day, self.collection.timezone) for day in work)
        stored = categories.stored(self.read, self.name, spans)
        articles = list(self.context.articles(stored).values())
        coming = self.context.workers.start(_categories, articles, lambda _: 1)
        batches = list(self.context.batches(zip(stored, coming, strict=True), lambda _: 1))
        for batch in self.context.reporting(f"Categorising {self.name}", batches):
            yield {id: category for id, result in batch if (category := result()) != stored[id]}

    def store(self, run: Run, result: dict[str, str]) -> None:
        categories.save(run, result)


class StoryCategories(WatermarkStage[range]):
    """Neo4j does the counting, so the result is only the revisions to count."""

    watermark = "categories"

    def compute(self, work: range) -> Iterator[range]:
        yield work

    def store(self, run: Run, result: range) -> None:
        categories.save_of_stories(run, self.name, result)


def _categories(articles: list[Article]) -> list[str]:
    return [category.value for category in categorise(articles)]
