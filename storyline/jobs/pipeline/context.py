"""What the steps of one job share: its locks, its writer, workers and a cache of articles."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import ExitStack, contextmanager

from storyline.graph import articles, collections
from storyline.graph.connection import Graph
from storyline.jobs.batching import in_batches, transaction_size
from storyline.jobs.pipeline.recogniser import Recogniser
from storyline.jobs.pipeline.workers import Workers
from storyline.jobs.pipeline.writer import Writer
from storyline.jobs.progress import Progress, silent
from storyline.model import Article, Collection


class JobContext:
    def __init__(
        self,
        graph: Graph,
        writer: Writer,
        workers: Workers,
        progress: Progress,
        locked: Set[str] | None,
    ) -> None:
        self.graph = graph
        self.writer = writer
        self.read = writer.read
        self.progress = progress
        self.workers = workers
        self.recogniser = Recogniser(workers, graph.settings.entity_pipeline)
        self.known: dict[str, Article] = {}
        self._locked = locked
        self._batch = transaction_size(graph.is_served())

    def collections(self) -> list[Collection]:
        """Those that this job may change."""
        known = collections.all_collections(self.read).values()
        return [each for each in known if self._locked is None or each.name in self._locked]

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


@contextmanager
def open_context(
    graph: Graph,
    progress: Progress = silent,
    workers: Workers | None = None,
    only: Set[str] | None = None,
) -> Iterator[JobContext]:
    """Lock the whole graph, or `only` some collections.

    `workers` are for a job that opens several contexts in turn.
    """
    progress("Waiting for another writer", 0, 1)
    with graph.writing(only), Writer(graph) as writer, ExitStack() as stack:
        workers = workers or stack.enter_context(Workers(graph.settings))
        yield JobContext(graph, writer, workers, progress, only)
        writer.commit()
