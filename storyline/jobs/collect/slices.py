"""Cut a large ingest into slices of time, so that it needs no more memory than one slice does."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from storyline.ingest import Reading
from storyline.ingest.spool import Spool
from storyline.model import Article, Edition

SLICE = 28_000  # articles, counted by `size`

_LONG_TEXT = 2_000  # characters that take as much room as one more article
_LISTINGS = 4  # entries in editions that do

type Kept = Callable[[], Reading]  # gives a reading back


def size(reading: Reading) -> int:
    texts = sum(len(article.summary) + len(article.text) for article in reading.articles)
    listings = sum(snapshot.size for edition in reading.editions for snapshot in edition.snapshots)
    return len(reading.articles) + texts // _LONG_TEXT + listings // _LISTINGS


def keeper() -> Callable[[Reading], Kept]:
    """A function that keeps a slice's worth of readings in memory, and the rest on disk."""
    spool = Spool(SLICE)
    return lambda reading: spool.add(reading, size(reading))


def in_slices(readings: Iterable[Reading], keep: Callable[[Reading], Kept]) -> list[list[Kept]]:
    """The readings' parts in slices of as many whole periods as fit, oldest first."""
    slices: list[list[Kept]] = []
    room = 0
    for parts, their_size in _periods(readings, keep, days=7):
        if their_size > room or not slices:
            slices.append([])
            room = SLICE
        slices[-1] += parts
        room -= their_size
    return slices


def _periods(
    readings: Iterable[Reading], keep: Callable[[Reading], Kept], days: int
) -> Iterator[tuple[list[Kept], int]]:
    """Each period's parts and size, in order. One that is over a slice is cut into days."""
    parts: defaultdict[int, list[Kept]] = defaultdict(list)
    sizes: defaultdict[int, int] = defaultdict(int)
    for reading in readings:
        for period, part in _by_period(reading, days):
            parts[period].append(keep(part))
            sizes[period] += size(part)
    for period in sorted(parts):
        if sizes[period] > SLICE and days > 1:
            yield from _periods((load() for load in parts[period]), keep, days=1)
        else:
            yield parts[period], sizes[period]


def _by_period(reading: Reading, days: int) -> Iterator[tuple[int, Reading]]:
    """An article goes with each edition that lists it, or else by its own time."""

    def period_of(at: datetime) -> int:
        return int(at.timestamp()) // (days * 24 * 3600)

    articles: defaultdict[int, list[Article]] = defaultdict(list)
    editions: defaultdict[int, list[Edition]] = defaultdict(list)
    periods: defaultdict[str, set[int]] = defaultdict(set)
    for edition in reading.editions:
        editions[period := period_of(edition.at)].append(edition)
        for id in edition.articles:
            periods[id].add(period)
    for article in reading.articles:
        for period in periods.get(article.id) or [period_of(article.at)]:
            articles[period].append(article)
    bare = replace(reading, skipped=(), warnings=())
    for each in articles.keys() | editions.keys():
        yield each, replace(bare, articles=tuple(articles[each]), editions=tuple(editions[each]))
