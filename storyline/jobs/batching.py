"""Cutting work into batches of about one size."""

from collections.abc import Callable, Iterable, Iterator

# Listed articles in one transaction: enough to make light of its fixed costs, and few enough for
# a small heap.
_BATCH = 3_000


def in_batches[T](
    items: Iterable[T], size: Callable[[T], int], full: int | None = None
) -> Iterator[list[T]]:
    """A batch ends with the item that fills it. By default it is one transaction's worth."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= (full or _BATCH):
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
