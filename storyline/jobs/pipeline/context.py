"""What the steps of one job share: the lock, a writer thread, workers and known articles."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from storyline.graph import articles
from storyline.graph.connection import Graph
from storyline.jobs.pipeline.recogniser import Recogniser
from storyline.jobs.pipeline.workers import Workers
from storyline.model import Article

# Told what is being done, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


def silent(step: str, done: int, total: int) -> None:
    """Report no progress."""


class JobContext:
    def __init__(
        self, graph: Graph, writer: ThreadPoolExecutor, workers: Workers, progress: Progress
    ) -> None:
        self.graph = graph
        self.progress = progress
        self.workers = workers
        self.recogniser = Recogniser(workers, graph.settings.entity_pipeline)
        self.known: dict[str, Article] = {}
        self._writer = writer
        self._writing: Future[Any] | None = None

    def articles(self, ids: Iterable[str]) -> dict[str, Article]:
        """The articles with these ids, each fetched at most once in a job."""
        ids = list(ids)
        if missing := [id for id in ids if id not in self.known]:
            self.known.update(articles.by_id(self.graph.read, missing))
        return {id: self.known[id] for id in ids}

    def in_background[T](self, write: Callable[[], T]) -> Future[T]:
        """Let Neo4j work while we do. Writes run in order, and none starts after one has failed."""
        self.wait()
        self._writing = self._writer.submit(write)
        return self._writing

    def wait(self) -> None:
        if self._writing:
            self._writing.result()


@contextmanager
def open_context(graph: Graph, progress: Progress = silent) -> Iterator[JobContext]:
    progress("Waiting for another writer", 0, 1)
    with (
        graph.writing(),
        ThreadPoolExecutor(1) as writer,
        Workers(graph.settings.scheduler) as workers,
    ):
        context = JobContext(graph, writer, workers, progress)
        yield context
        context.wait()
