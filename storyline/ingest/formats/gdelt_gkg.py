"""GDELT's Global Knowledge Graph 2, whose last column has held pages' titles since 2019."""

import csv
import re
from collections.abc import Iterator

from storyline.errors import InputError
from storyline.ingest import limits
from storyline.ingest.document import Document
from storyline.ingest.formats.delimited import table_with
from storyline.ingest.reading import Reading, ReadOptions
from storyline.ingest.tables import read_export
from storyline.ingest.tables.columns import Row

_RECORD_ID = re.compile(r'"?\d{14}-T?\d+"?([\t,;])')
_TITLE = re.compile(r"<PAGE_TITLE>([^<]*)")
_PUBLISHED = re.compile(r"<PAGE_PRECISEPUBTIMESTAMP>(\d{14})<")


def read(document: Document, options: ReadOptions) -> Reading:
    rows = list(_with_header(document) or _as_published(document))
    if not any(row.title for row in rows):
        raise InputError(
            f"{document.source} is a GDELT GKG file with no page titles; use one from October "
            "2019 or later, with its Extras column."
        )
    return read_export(document, options, rows, "GDELT GKG file")


def _as_published(document: Document) -> Iterator[Row]:
    """The time comes from the record's id, which a spreadsheet does not round as a number."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
    for number, line in document.lines():
        if record := _RECORD_ID.match(line):
            # GDELT itself quotes nothing, so a quote in its own files is part of a value.
            resaved = record[1] != "\t" or line.rstrip().endswith('"')
            cells = next(csv.reader([line], delimiter=record[1])) if resaved else line.split("\t")
            yield _row(number, cells[0][:14], "".join(cells[4:5]), " ".join(cells[26:]))


def _with_header(document: Document) -> list[Row]:
    """Some of the columns, as BigQuery exports them."""
    if "documentidentifier" not in document.head.lower():
        return []
    header, records = table_with(document, ("documentidentifier", "extras")) or ([], iter(()))
    named = ((n, dict(zip(header, cells or (), strict=False))) for n, cells in records)
    return [
        _row(n, each.get("gkgrecordid", each.get("date", ""))[:14], url, each.get("extras", ""))
        for n, each in named
        if (url := each.get("documentidentifier"))
    ]


def _row(line: int, seen: str, url: str, extras: str) -> Row:
    title, published = _TITLE.search(extras), _PUBLISHED.search(extras)
    at = published[1] if published else seen
    return Row.of_article(line, title[1] if title else "", f"{at[:8]}T{at[8:]}Z", "", url=url)
