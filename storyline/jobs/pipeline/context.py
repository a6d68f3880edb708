"""What the steps of one job share: the write lock, the writer thread, workers and a cache."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any

from storyline.graph import articles
from storyline.graph.connection import Graph, Run
from storyline.jobs.batching import in_batches, transaction_size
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
        self._batch = transaction_size(graph.is_served())
        self._writer = writer
        self._writing: Future[Any] | None = None

    def articles(self, ids: Iterable[str]) -> dict[str, Article]:
        """The articles with these ids, each fetched at most once in a job."""
        ids = list(ids)
        if missing := [id for id in ids if id not in self.known]:
            self.known.update(articles.by_id(self.read, missing))
        return {id: self.known[id] for id in ids}

    def batches[T](self, items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
        """Each is one transaction's worth."""
        return in_batches(items, size, self._batch)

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
        before = self._writing
        if before and before.done():
            before.result()

        def after_the_last() -> T:
            if before:
                before.result()
            return write()

        self._writing = self._writer.submit(after_the_last)
        return self._writing

    def wait(self) -> None:
        if self._writing:
            self._writing.result()


@contextmanager
def open_context(
    graph: Graph, progress: Progress = silent, workers: Workers | None = None
) -> Iterator[JobContext]:
    """`workers` are for a job that opens several contexts in turn."""
    progress("Waiting for another writer", 0, 1)
    with graph.writing(), ExitStack() as stack:
        writer = ThreadPoolExecutor(1)
        stack.callback(writer.shutdown, cancel_futures=True)
        workers = workers or stack.enter_context(Workers(graph.settings.scheduler))
        context = JobContext(graph, writer, workers, progress)
        yield context
        context.wait()
