"""What the steps of one job share: the write lock, the writer thread, workers and a cache."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from storyline.graph import articles
from storyline.graph.connection import Graph, Run
from storyline.jobs.pipeline.recogniser import Recogniser
from storyline.jobs.pipeline.workers import Workers
from storyline.jobs.progress import Progress, silent
from storyline.model import Article


class JobContext:
    def __init__(
        self, graph: Graph, writer: ThreadPoolExecutor, workers: Workers, progress: Progress
    ) -> None:
        self.graph = graph
        self.read = graph.read_between_commits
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
            self.known.update(articles.by_id(self.read, missing))
        return {id: self.known[id] for id in ids}

    def reporting[T](self, step: str, items: Sequence[T]) -> Iterator[T]:
        """The items, with progress reported before each."""
        for done, item in enumerate(items):
            self.progress(step, done, len(items))
            yield item

    def write(self, store: Callable[[Run], None]) -> Future[None]:
        """Run one transaction in the background."""

        def in_transaction() -> None:
            with self.graph.transaction() as run:
                store(run)

        return self.in_background(in_transaction)

    def in_background[T](self, write: Callable[[], T]) -> Future[T]:
        """Run on the writer thread. Writes run one at a time, and none after one has failed."""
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
