"""A job's writes, which run in order on one thread. A small job's share transactions."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Lock, RLock
from typing import Any

from storyline.graph.connection import Graph, Row, Run, Transaction, sees_uncommitted
from storyline.jobs.batching import is_small_job


class Writer:
    """Writes share a transaction until they prove to be large. From then on each has its own."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._thread = ThreadPoolExecutor(1)
        self._queueing = Lock()
        self._last: Future[None] | None = None
        self._closed = False

        self._in_use = RLock()  # of the transaction
        self._open = ExitStack()
        self._transaction: Transaction | None = None
        self._small = True
        self._uncommitted = False  # whether the transaction holds a finished write

        self._counting = Lock()
        self._turn = ExitStack()
        self._turn_users = 0

    def write(self, store: Callable[[Run], None]) -> Future[None]:
        """Queue statements that are stored together or not at all. None runs after a failure."""
        return self._queue(lambda: self._store(store))

    def expect_much(self) -> None:
        """Commit each write from now on."""
        self._small = False

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        """It sees every write that has finished, and nothing of one that is under way."""
        if not sees_uncommitted(query):
            if self._uncommitted:
                self.commit()
        elif self._uncommitted:
            with self._in_use:
                if self._transaction:
                    return self._transaction(query, **parameters)
        if self._closed:
            raise CancelledError
        return self._graph.read_between_commits(query, **parameters)

    def wait(self) -> None:
        if self._last:
            self._last.result()

    def after_queued(self, callback: Callable[[], None]) -> None:
        """Call this once the writes that are queued now have ended, however they end."""
        self._queue(lambda: None).add_done_callback(lambda _: callback())

    def commit(self) -> None:
        self._queue(self._commit).result()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Keep jobs on other collections from writing. This job's threads share the turn."""
        with self._counting:
            if self._closed:
                raise CancelledError
            if not self._turn_users:
                self._turn.enter_context(self._graph.turn())
            self._turn_users += 1
        try:
            yield
        finally:
            with self._counting:
                self._turn_users -= 1
                if not self._turn_users:
                    self._turn.close()

    def __enter__(self) -> Writer:
        return self

    def __exit__(self, *error: Any) -> None:
        """What has not been committed is rolled back."""
        self._closed = True
        self._thread.shutdown(cancel_futures=True)
        with self._in_use, self._turn:
            self._transaction = None
            self._open.__exit__(CancelledError, CancelledError(), None)

    def _queue(self, task: Callable[[], None]) -> Future[None]:
        def after(before: Future[None] | None) -> None:
            if before:
                before.result()
            task()

        with self._queueing:
            if self._last and self._last.done():
                self._last.result()
            self._last = self._thread.submit(after, self._last)
            return self._last

    def _store(self, store: Callable[[Run], None]) -> None:
        with self._in_use:
            if not self._transaction:
                self._open.enter_context(self.turn())
                self._transaction = self._open.enter_context(self._graph.transaction())
            store(self._transaction)
            if not is_small_job(self._transaction.changes):
                self.expect_much()
            if self._small:
                self._uncommitted = True
            else:
                self._commit()

    def _commit(self) -> None:
        with self._in_use:
            self._transaction = None
            self._open.close()
            self._uncommitted = False
