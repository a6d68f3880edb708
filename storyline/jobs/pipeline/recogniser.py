"""Has the workers recognise names, while this process tracks and Neo4j writes."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from storyline.analytics.entities import recognise
from storyline.jobs.pipeline.workers import Workers
from storyline.model import Article, Mention

Names = tuple[Mention, ...]


class Recogniser:
    def __init__(self, workers: Workers, pipeline: str | None) -> None:
        self._workers = workers
        self._recognise = partial(recognise, pipeline=pipeline)
        self._started: dict[Article, Callable[[], Names]] = {}

    def start(self, articles: Iterable[Article]) -> None:
        """Begin on articles whose names will be asked for."""
        waiting = sorted((a for a in articles if a not in self._started), key=lambda a: a.at)
        results = self._workers.start(self._recognise, waiting, lambda _: 1)
        self._started.update(zip(waiting, results, strict=True))

    def names(self, articles: Collection[Article]) -> dict[str, Names]:
        """The mentions, by id, of articles that have been started."""
        return {article.id: self._started.pop(article)() for article in articles}
