"""Excel workbooks. Every sheet that has the needed columns is read."""

import io
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any

import openpyxl

from storyline.errors import InputError
from storyline.ingest import limits
from storyline.ingest.archives import unzipped_size
from storyline.ingest.document import Document
from storyline.ingest.reading import Reading, ReadOptions
from storyline.ingest.tables import read_table
from storyline.ingest.tables.columns import HEADER_WITHIN, Row, has_needed_columns, missing_columns
from storyline.ingest.tables.records import cell, rows_of

_COLUMNS = 500


def read(document: Document, options: ReadOptions) -> Reading:
    if unzipped_size(document.source, document.data) > limits.WORKBOOK_BYTES:
        raise limits.too_large(document.source, limits.WORKBOOK_BYTES, " for an unpacked workbook")
    rows: list[Row] = []
    likeliest: list[str] = []
    found = False
    for sheet in _sheets(document):
        for _, names in islice(sheet, HEADER_WITHIN):
            if has_needed_columns(names, options):
                records = ((n, _record(names, cells)) for n, cells in sheet if cells != names)
                rows += rows_of(document, options, records)
                found = True
                break
            likeliest = max(likeliest, list(filter(None, names)), key=len)
    if not found:
        raise missing_columns(document.source, likeliest, options)
    return read_table(document, options, rows, [])


def _record(names: list[str], cells: list[str]) -> dict[str, str]:
    """Of two columns with one name, the first counts."""
    return dict(reversed(list(zip(names, cells + [""] * len(names), strict=False))))


def _sheets(document: Document) -> Iterator[Iterator[tuple[int, list[str]]]]:
    """Each sheet's rows that are not empty, with their numbers."""
    damaged = InputError(f"{document.source} is a damaged workbook; save it again, or as CSV.")

    def rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
        sheet.reset_dimensions()  # other programs often state them wrongly
        try:
            for number, row in enumerate(islice(sheet.iter_rows(), limits.SHEET_ROWS), 1):
                if any(cells := [_written(each) for each in row[:_COLUMNS]]):
                    yield number, cells
        except Exception as error:  # openpyxl passes on whatever its parsers raise
            raise damaged from error

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(document.data), read_only=True, data_only=True)
    except Exception as error:
        raise damaged from error
    return map(rows, book.worksheets)


def _written(excel_cell: Any) -> str:
    """Excel has no dates without times; only a cell's format says that midnight means none."""
    value = excel_cell.value
    is_midnight = isinstance(value, datetime) and value.time() == time()
    if is_midnight and "h" not in excel_cell.number_format.lower():
        value = value.date()
    return cell(value).strip()
