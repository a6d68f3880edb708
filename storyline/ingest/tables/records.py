"""Convert records with named values, as in JSON, Parquet and workbooks, to table rows."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time
from typing import Any

from storyline.ingest.document import Document
from storyline.ingest.reading import ReadOptions
from storyline.ingest.tables.columns import Row, cell_picker, has_needed_columns, missing_columns

_WRAPPED_VALUE_KEYS = (
    *("url", "href", "name", "$date", "rendered", "main", "content"),
    *("htmlUrl", "site_url", "uri", "title"),  # feed readers' and Event Registry's sources
)


def rows_of(
    document: Document, options: ReadOptions, records: Iterable[tuple[int, Mapping[str, Any]]]
) -> Iterator[Row]:
    """A row for each record, which comes with its line. Records need not have the same keys."""
    pickers: dict[tuple[str, ...], Any] = {}
    for line, record in records:
        if "maintext" in record and not record.get("description"):  # news-please has both keys
            record = {**record, "description": record["maintext"]}
        if (keys := tuple(record)) not in pickers:
            pickers[keys] = cell_picker(keys, options)
        values = pickers[keys]((*record.values(), ""))
        yield Row(line, *[v if isinstance(v, str) else cell(v) for v in values])
    names = list(dict.fromkeys(key for keys in pickers for key in keys))
    if pickers and not has_needed_columns(names, options):
        raise missing_columns(document.source, names, options)


def cell(value: object) -> str:
    """A value as it would be written. Exports wrap some, as in `"source": {"name": "The Post"}`."""
    match value:
        case dict():
            inner = map(value.get, _WRAPPED_VALUE_KEYS)
            return next((text for text in inner if text and isinstance(text, str)), "")
        case [dict() | str() as first, *_]:
            return cell(first)
        case date() | time():
            return value.isoformat()
        case float() if value.is_integer():
            return str(int(value))
        case str() | int() | float() if value == value:  # not NaN
            return str(value)
        case bytes():
            return value.decode(errors="replace")
    return ""
