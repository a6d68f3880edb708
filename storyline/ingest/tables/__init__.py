"""Turn a table's rows into articles or editions, whatever its file format."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from storyline.ingest.document import Document
from storyline.ingest.reading import Reading, ReadOptions, Skip
from storyline.ingest.spool import spooled
from storyline.ingest.tables.article_table import read_articles
from storyline.ingest.tables.columns import Row
from storyline.ingest.tables.ranked_table import is_ranked, read_ranked

_ROWS_IN_MEMORY = 2_000


def read_export(
    document: Document, options: ReadOptions, rows: Sequence[Row], format: str
) -> Reading:
    """Read the rows that were found in an export which is not itself a table."""
    return replace(read_articles(document, options, rows), format=format)


def read_table(
    document: Document, options: ReadOptions, rows: Iterable[Row], malformed: Sequence[Skip]
) -> Reading:
    """Read rows as front pages or as articles.

    `malformed` are the lines that gave no row. It may grow as `rows` are taken.
    """
    rows = spooled(rows, _ROWS_IN_MEMORY)
    reading = (read_ranked if is_ranked(rows) else read_articles)(document, options, rows)
    skipped = sorted((*malformed, *reading.skipped), key=lambda skip: skip.line or 0)
    return replace(reading, skipped=tuple(skipped))
