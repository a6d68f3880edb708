"""Whole JSON documents: JSON Feed, RSS in JSON, APIs' responses, and arrays of records."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from storyline.errors import InputError
from storyline.ingest import limits
from storyline.ingest.document import Document
from storyline.ingest.formats import clusters
from storyline.ingest.nesting import object_lines
from storyline.ingest.reading import Reading, ReadOptions, Skip
from storyline.ingest.tables import read_table
from storyline.ingest.tables.records import rows_of
from storyline.ingest.text import without_preamble
lazy from storyline.ingest.formats.json_feed import read_feed

# The keys that lead to a response's records, as in `articles.results` and `data.children`.
_LISTS = (
    *("response", "articles", "items", "stories", "results", "data", "docs", "value", "records"),
    *("hits", "entries", "children"),
)
_ODD_ESCAPE = re.compile(r"""\\(?:[\\']|(?!u[0-9a-fA-F]{4}|["/bfnrt]))""")
_SPACE = re.compile(r"[\s,\ufeff]*")
_MONGO_SHELL = re.compile(r'(?<=:)\s*(?:ObjectId|ISODate|NumberLong)\(("[^"]*"|\d+)\)')


class _Object(dict[str, Any]):
    line = 0


def decoder(**more: Any) -> json.JSONDecoder:
    """Numbers stay as written, as in a CSV cell. Raw control characters are cleaned later."""
    return json.JSONDecoder(
        strict=False, parse_int=str, parse_float=str, parse_constant=lambda _: "", **more
    )


def with_valid_escapes(text: str) -> str:
    """GDELT leaves backslashes unescaped, and hand-written JSON escapes apostrophes."""
    return _ODD_ESCAPE.sub(lambda escape: "'" if escape[0] == "\\'" else "\\\\", text)


def holds_records(value: Mapping[str, Any]) -> bool:
    """Whether an object is a feed or a response, and not itself a record.

    GDELT answers `{}` when nothing matches.
    """
    return not value or _list_in(value) is not None or _is_feed(value) or _is_error(value)


def read(document: Document, options: ReadOptions) -> Reading:
    records: list[Any] = []
    for value in _values(document):
        if isinstance(value, dict):
            if _is_feed(value):
                return read_feed(document, options, value)
            if _is_error(value):
                said = Skip(document.source, None, "an API's error", str(value["message"]))
                raise InputError(f"{said}; run that query again.")
        records += _records_in(value)
    objects = [(record.line, record) for record in records if isinstance(record, _Object)]
    skipped = [
        Skip(document.source, None, "not a JSON object", str(record))
        for record in records
        if not isinstance(record, _Object)
    ]
    if objects and clusters.is_cluster(objects[0][1]):
        return clusters.read_records(document, objects, skipped)
    reading = read_table(document, options, rows_of(document, options, objects), skipped)
    return replace(reading, format=reading.format if reading.editions else "JSON export")


def _records_in(value: Any) -> Iterator[Any]:
    """The records of a response, or of an array of records or of responses."""
    for each in value if isinstance(value, list) else [value] if value != {} else []:
        is_response = isinstance(each, dict) and (each is value or "title" not in each)
        found = _list_in(each) if is_response else None
        for record in [each] if found is None else found:
            if not (isinstance(record, dict) and record.keys() == {"kind", "data"}):
                yield record
            elif record["kind"] == "t3":  # a post on Reddit, and not a comment
                yield record["data"]


def _is_feed(value: Mapping[str, Any]) -> bool:
    return "jsonfeed.org" in str(value.get("version")) or isinstance(value.get("rss"), dict)


def _is_error(value: Mapping[str, Any]) -> bool:
    return value.get("status") == "error" and "message" in value


def _list_in(value: Mapping[str, Any]) -> list[Any] | None:
    """The records of a response. An object that has a URL of its own is a record."""
    if "url" in value or "link" in value:
        return None
    for inner in map(value.get, _LISTS):
        if isinstance(found := _list_in(inner) if isinstance(inner, dict) else inner, list):
            return found
    return None


def _values(document: Document) -> Iterator[Any]:
    """Each JSON value in turn, as when pages of results are saved end to end."""
    text = document.text(limits.JSON_BYTES, " for one JSON document (JSON Lines has no such limit)")
    text = with_valid_escapes(without_preamble(text).rstrip().removesuffix("```"))
    if "ObjectId(" in text:
        text = _MONGO_SHELL.sub(r"\1", text)
    lines = iter(object_lines(document.source, text))

    def located(pairs: list[tuple[str, Any]]) -> _Object:
        found = _Object(pairs)
        found.line = next(lines, 0)
        return found

    decode, offset = decoder(object_pairs_hook=located).raw_decode, 0
    while (space := _SPACE.match(text, offset)) and space.end() < len(text):
        try:
            value, offset = decode(text, space.end())
        except json.JSONDecodeError as error:
            raise InputError(
                f"{document.source}, line {error.lineno}: the JSON is damaged or cut short "
                f"({error.msg.removesuffix(' at')}); correct it and try again."
            ) from None
        yield value
