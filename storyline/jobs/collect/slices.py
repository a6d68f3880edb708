"""Cut a large ingest into slices of time, so that it needs no more memory than one slice does."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from os import SEEK_END
from tempfile import TemporaryFile, gettempdir
from typing import IO

from storyline.errors import InputError
from storyline.ingest import Reading
from storyline.model import Article, Edition

SLICE = 28_000  # articles, counted by `size`

_LONG_TEXT = 2_000  # characters that take as much room as one more article
_LISTINGS = 4  # entries in editions that do

type Kept = Callable[[], Reading]  # gives a reading back


def size(reading: Reading) -> int:
    texts = sum(len(article.summary) + len(article.text) for article in reading.articles)
    listings = sum(snapshot.size for edition in reading.editions for snapshot in edition.snapshots)
    return len(reading.articles) + texts // _LONG_TEXT + listings // _LISTINGS


class Spool:
    """Holds the first readings in memory, and the rest in a temporary file."""

    def __init__(self) -> None:
        self._room = SLICE
        self._file: IO[bytes] | None = None

    def add(self, reading: Reading) -> Kept:
        self._room -= size(reading)
        if self._room >= 0:
            return lambda: reading
        try:
            file = self._file = self._file or TemporaryFile()  # noqa: SIM115
            start = file.seek(0, SEEK_END)
            pickle.dump(reading, file)
            file.flush()
        except OSError as error:
            raise InputError(
                f"Cannot keep what was read in {gettempdir()} ({error.strerror}); make room there, "
                "or name another folder in TMPDIR."
            ) from error

        def load() -> Reading:
            file.seek(start)
            loaded: Reading = pickle.load(file)
            return loaded

        return load

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # on a full disk
                self._file.close()


def in_slices(readings: Iterable[Reading], spool: Spool) -> list[list[Kept]]:
    """The readings' parts in slices of as many whole weeks as fit, oldest first."""
    parts: defaultdict[int, list[Kept]] = defaultdict(list)
    sizes: defaultdict[int, int] = defaultdict(int)
    for reading in readings:
        for week, part in _by_week(reading):
            parts[week].append(spool.add(part))
            sizes[week] += size(part)
    slices: list[list[Kept]] = []
    room = 0
    for week in sorted(parts):
        if sizes[week] > room or not slices:
            slices.append([])
            room = SLICE
        slices[-1] += parts[week]
        room -= sizes[week]
    return slices


def _by_week(reading: Reading) -> Iterator[tuple[int, Reading]]:
    """An article goes with each edition that lists it, or else by its own time."""
    articles: defaultdict[int, list[Article]] = defaultdict(list)
    editions: defaultdict[int, list[Edition]] = defaultdict(list)
    weeks: defaultdict[str, set[int]] = defaultdict(set)
    for edition in reading.editions:
        editions[week := _week(edition.at)].append(edition)
        for id in edition.articles:
            weeks[id].add(week)
    for article in reading.articles:
        for week in weeks.get(article.id) or [_week(article.at)]:
            articles[week].append(article)
    bare = replace(reading, skipped=(), warnings=())
    for week in articles.keys() | editions.keys():
        yield week, replace(bare, articles=tuple(articles[week]), editions=tuple(editions[week]))


def _week(at: datetime) -> int:
    return int(at.timestamp()) // (7 * 24 * 3600)
