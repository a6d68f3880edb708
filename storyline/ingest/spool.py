"""Keep what was read in a temporary file, where it is too much to hold in memory."""

import pickle
import weakref
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import batched, chain
from os import SEEK_END
from tempfile import TemporaryFile, gettempdir
from typing import IO, Any

from storyline.errors import InputError


class Spool:
    """Holds values in memory until their sizes fill `room`, and the rest in a temporary file."""

    def __init__(self, room: int) -> None:
        self._room = room

    def add[T](self, value: T, size: int) -> Callable[[], T]:
        """A function that gives the value back. The file lasts as long as any of these does."""
        self._room -= size
        if self._room >= 0:
            return lambda: value
        try:
            start = self._file.seek(0, SEEK_END)
            pickle.dump(value, self._file)
            self._file.flush()
        except OSError as error:
            raise InputError(
                f"Cannot keep what was read in {gettempdir()} ({error.strerror}); make room there, "
                "or name another folder in TMPDIR."
            ) from error
        return partial(self._load, start)

    def _load(self, start: int) -> Any:
        self._file.seek(start)
        return pickle.load(self._file)

    @cached_property
    def _file(self) -> IO[bytes]:
        file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, _discard, file)
        return file


def spooled[T](items: Iterable[T], batch: int) -> Collection[T]:
    """The items as a tuple if they are one batch at most, and otherwise mostly on disk."""
    spool = Spool(batch)
    kept = [(spool.add(some, len(some)), len(some)) for some in batched(items, batch, strict=False)]
    found = _Batches([load for load, _ in kept], sum(size for _, size in kept))
    return found if len(kept) > 1 else tuple(found)


class _Batches[T](Collection[T]):
    def __init__(self, batches: Iterable[Callable[[], Iterable[T]]], length: int) -> None:
        self._batches = batches
        self._length = length

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(load() for load in self._batches)

    def __len__(self) -> int:
        return self._length

    def __contains__(self, item: object) -> bool:
        return any(each == item for each in self)


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # on a full disk
        file.close()
