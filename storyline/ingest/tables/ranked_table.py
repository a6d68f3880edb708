"""A table of front pages: each row is a link, with the time and position at which it was shown."""

import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from pathlib import Path
from urllib.parse import urlsplit

from storyline.ingest.articles import make_article
from storyline.ingest.dates import Dates, Moment
from storyline.ingest.document import Document
from storyline.ingest.editions import Cluster, make_edition
from storyline.ingest.reading import Reading, ReadOptions, Skip, UnusableError, collection_name
from storyline.ingest.tables.columns import Row
from storyline.ingest.text import plain
from storyline.ingest.urls import parse_link
from storyline.model import Article, Timing

_POSITION = re.compile(r"\s*#?(\d{1,9}(?:[.,]\d+)?(?:e\+?0?\d)?)(?:\.|st|nd|rd|th)?\s*", re.I)
_EXTENSIONS = re.compile(r"(?:\.(?:csv|tsv|tab|txt|jsonl?|ndjson|gz))+$", re.I)
_DATE_IN_NAME = re.compile(
    r"(?<!\d)(?:(?:19|20)\d\d(?:[-_.]?\d\d){0,2}|\d\d?[-_.]\d\d?[-_.](?:19|20)?\d\d)"
    r"(?:[t_ -]?\d\d(?:[-_.:h]?\d\d){0,2}z?)?(?!\d)|\(\d+\)"
)


def is_ranked(rows: Collection[Row]) -> bool:
    """Search results have a rank too, but each row has its own time of publication."""
    sample = list(islice(rows, 1000))
    ranked = [row for row in sample if row.position.strip()]
    if 2 * len(ranked) <= len(sample):
        return False
    if any(row.captured or row.date or row.time for row in ranked):
        return True
    return 2 * len({row.published for row in ranked}) <= len(ranked)


def read_ranked(document: Document, options: ReadOptions, rows: Collection[Row]) -> Reading:
    pages, skipped = _pages(document.source, options, rows)
    shown: dict[tuple[str, str], Article] = {}  # most rows repeat the page before
    editions = []
    for at in sorted(pages):
        slots = []
        for _, row in sorted(pages.pop(at), key=itemgetter(0)):
            article = shown.get((row.url, row.title))
            if article is None:
                try:
                    article = shown[row.url, row.title] = _article(row, at)
                except UnusableError as problem:
                    skipped.append(problem.at(document.source, row.line))
                    continue
            slots.append((row, article))
        if slots:
            editions.append(make_edition(at, _clusters(slots)))
    return Reading(
        document.source,
        "ranked table",
        _collection(document),
        tuple(shown.values()),
        tuple(editions),
        tuple(skipped),
    )


def _pages(
    source: str, options: ReadOptions, rows: Collection[Row]
) -> tuple[dict[datetime, list[tuple[float, Row]]], list[Skip]]:
    dates = Dates(source, options, (row.page_time for row in rows))
    times: dict[str, datetime] = {}
    pages, skipped = defaultdict(list), []
    for row in rows:
        written = row.page_time
        try:
            if written not in times:
                times[written] = dates.read(written, row.line).utc
            if (position := read_position(row.position)) is None:
                raise UnusableError("unreadable position", row.position)
            # Most rows repeat the page before, so equal cells share their memory.
            pages[times[written]].append((position, Row(row.line, *map(sys.intern, row[1:]))))
        except UnusableError as problem:
            skipped.append(problem.at(source, row.line))
    return pages, skipped


@lru_cache(maxsize=1024)
def read_position(cell: str) -> float | None:
    number = _POSITION.fullmatch(cell)
    return float(number[1].replace(",", ".")) if number else None


def _article(row: Row, at: datetime) -> Article:
    seen = Moment(at, Timing.SEEN)
    return make_article(row.title, parse_link(row.url), seen, row.summary, outlet=row.outlet)


def _has_value(cell: str) -> bool:
    """Taking "NA" for a name would join all the rows that have no cluster."""
    return cell.strip().lower() not in ("", "-", "-1", "na", "n/a", "#n/a", "nan", "none", "null")


def _label(cell: str) -> float | str:
    """A cluster's name, however typed. Data frames write 3 as 3.0 in a column that has gaps."""
    number = read_position(cell)
    if number is not None:
        return number
    return unicodedata.normalize("NFKC", plain(cell)).casefold().rstrip(".")


def _clusters(slots: Sequence[tuple[Row, Article]]) -> list[Cluster]:
    """Group one page's rows. A parent is named by its cluster, or else by its position."""
    if not any(row.cluster or row.parent for row, _ in slots):
        return [Cluster((article,)) for _, article in slots]
    members: dict[object, list[Article]] = {}
    parents: dict[object, float | str] = {}
    at_position: dict[object, object] = {}
    for row, article in slots:
        key: object = _label(row.cluster) if _has_value(row.cluster) else ("alone", row.line)
        members.setdefault(key, []).append(article)
        at_position.setdefault(_label(row.position), key)
        if _has_value(row.parent):
            parents.setdefault(key, _label(row.parent))
    parent_of = {
        k: name if name in members else at_position.get(name) for k, name in parents.items()
    }
    index = {key: n for n, key in enumerate(_parents_first(list(members), parent_of))}
    clusters = []
    for key, n in index.items():
        parent = index.get(parent_of.get(key), n)
        clusters.append(Cluster(members[key], (), parent if parent < n else None))
    return clusters


def _parents_first(keys: list[object], parent_of: dict[object, object]) -> list[object]:
    """Keep the order, but hold a child back until its parent is placed. A loop goes last."""
    placed: dict[object, None] = {}
    waiting = defaultdict(list)
    for key in keys:
        parent = parent_of.get(key)
        if parent not in (None, key) and parent not in placed:
            waiting[parent].append(key)
            continue
        ready = [key]
        while ready:
            placed[next_key := ready.pop()] = None
            ready += reversed(waiting.pop(next_key, []))
    return list(placed | dict.fromkeys(keys))


def _collection(document: Document) -> str:
    """The file's name without dates, so that a file a day makes one collection."""
    if document.address:
        address = urlsplit(document.source)
        path = Path(address.hostname or "", address.path.lstrip("/"))
    else:
        path = Path(document.source).absolute()
    for name in (_EXTENSIONS.sub("", path.name), *(folder.name for folder in path.parents)):
        undated = collection_name(_DATE_IN_NAME.sub(" ", name.casefold()))
        if re.search(r"[^\d-]", undated):
            return undated
    return "front-page"
