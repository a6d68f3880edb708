"""Where text is analysed in bulk: in local processes, or on a Dask cluster."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from importlib import metadata
from threading import Lock

lazy from loky import ProcessPoolExecutor, cpu_count

from storyline import __version__
from storyline.errors import InputError, StorylineError
from storyline.graph.server import processes
from storyline.jobs.batching import in_batches
from storyline.settings import Settings

# In articles.
_CHUNK = 1000
_WORTH_SENDING = 3000

# Each takes 600 MB. With the built-in tagger, Neo4j cannot keep up with more than one.
_MOST_PROCESSES = 4
_CONNECTING = 10  # seconds


class Workers(ExitStack):
    """They start when there is first enough to do, and stop when this closes."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        most = _MOST_PROCESSES if settings.entity_pipeline else 1
        self._pool = _cluster(settings.scheduler) if settings.scheduler else _local(most)
        self._executor: Executor | None = None
        self._submitting = Lock()

    def start[T, R](
        self,
        analyse: Callable[[list[T]], list[R]],
        items: Sequence[T],
        articles_in: Callable[[T], int],
    ) -> list[Callable[[], R]]:
        """For each item, a function that waits for its result. A few are analysed here instead.

        `analyse` must give each item a result that depends on that item alone.
        """
        send = sum(map(articles_in, items)) >= _WORTH_SENDING
        waiting: list[Callable[[], R]] = []
        for chunk in in_batches(items, articles_in, _CHUNK):
            work = partial(analyse, chunk)
            results = self._send(work) if send else cache(work)
            waiting += (partial(_one_of, results, index) for index in range(len(chunk)))
        return waiting

    def _send[R](self, work: Callable[[], R]) -> Callable[[], R]:
        with self._submitting, _losses_explained():
            self._executor = self._executor or self.enter_context(self._pool)
            return _losses_explained()(self._executor.submit(work).result)


def _one_of[R](results: Callable[[], list[R]], index: int) -> R:
    return results()[index]


@contextmanager
def _losses_explained() -> Iterator[None]:
    try:
        yield
    except (BrokenExecutor, CancelledError) as error:
        raise StorylineError(
            "A worker that analyses text was lost, perhaps for want of memory; run this again."
        ) from error


@contextmanager
def _local(most: int) -> Iterator[Executor]:
    # Unlike the standard library's, loky's processes do not run a user's script again.
    pool = ProcessPoolExecutor(
        min(max(cpu_count() - 1, 1), most),
        initializer=partial(_serve, os.getpid()),
        env={
            # The other cores are busy too, so numpy's threads would only get in each other's way.
            "OPENBLAS_NUM_THREADS": "1",
            # loky takes 300 MB of growth for a leak, and restarts the worker. Ours level off just
            # above that, once their word caches are full and scikit-learn is loaded.
            "LOKY_MAX_MEMORY_LEAK_SIZE": "1e9",
        },
    )
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _serve(parent: int) -> None:
    # Ctrl-C reaches the whole process group, and is the parent's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    processes.exit_with(parent)
    if hasattr(os, "nice"):
        os.nice(10)  # queries and Neo4j's commits come first


@contextmanager
def _cluster(scheduler: str) -> Iterator[Executor]:
    try:
        from distributed import Client

        client = Client(scheduler, timeout=_CONNECTING, set_as_default=False)
    except ImportError:
        raise InputError("A scheduler needs Dask; install Storyline's extra `dask`.") from None
    except OSError, ValueError:
        raise InputError(
            f"No Dask scheduler answers at {scheduler}; give an address like tcp://host:8786."
        ) from None
    with client:
        try:
            found = set(client.run(metadata.version, "storyline").values())
        except ImportError:
            found = {"none"}
        if others := found - {__version__}:
            raise InputError(
                f"Each Dask worker needs Storyline {__version__}, and one has {min(others)}."
            )
        yield client.get_executor(pure=False)
