"""Cutting work into batches of about one size."""

from collections.abc import Callable, Iterable, Iterator

# Listed articles in one transaction: enough to make light of its fixed costs, and few enough for
# a small heap.
_BATCH = 12_000
# Queries wait for each commit to end, so where a server answers them, commits are kept short.
_SERVED_BATCH = 1_500


def transaction_size(served: bool) -> int:
    return min(_BATCH, _SERVED_BATCH) if served else _BATCH


def is_small_job(changes: int) -> bool:
    """Whether this many changes to nodes, edges and properties may share one transaction."""
    return changes < 10 * _BATCH


def in_batches[T](items: Iterable[T], size: Callable[[T], int], full: int) -> Iterator[list[T]]:
    """A batch ends with the item that fills it."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= full:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
