"""AG's corpus of news articles (Antonio Gulli): its XML file, and its dump of the database."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from storyline.ingest import limits
from storyline.ingest.document import Document
from storyline.ingest.reading import Reading, ReadOptions, Skip
from storyline.ingest.tables import read_table
from storyline.ingest.tables.records import rows_of

_FIELDS = ("source", "url", "title", "image", "category", "description", "rank", "pubdate", "video")
_WANTED = ("source", "url", "title", "description", "pubdate")  # its rank is no place on a page
_ELEMENT = re.compile(rf"<({'|'.join(_WANTED)})>([^<]*)")
_TAB = re.compile(r"(?<!\\)\t")
# Its entities lost their ampersands to a space, and its line breaks became backslashes.
_BROKEN_ENTITY = re.compile(r" (#\d{2,4}|quot|amp|lt|gt);")

Records = Iterator[tuple[int, Mapping[str, str]]]


def read(document: Document, options: ReadOptions) -> Reading:
    skipped: list[Skip] = []
    records = _elements(document) if document.head.startswith("<") else _dump(document, skipped)
    unescaped = (
        (line, {key: _unescaped(record.get(key, ""), key) for key in _WANTED})
        for line, record in records
    )
    reading = read_table(document, options, rows_of(document, ReadOptions(), unescaped), skipped)
    return replace(reading, format="file of AG's corpus")


def _unescaped(value: str, key: str) -> str:
    if value == r"\N":
        return ""
    if key == "url":
        return value.replace("&amp;", "&")
    return _BROKEN_ENTITY.sub(r"&\1;", value).replace("\\$", "$").replace("\\", " ")


def _elements(document: Document) -> Records:
    """The XML has no element for an article: its fields just follow each other under the root."""
    record: dict[str, str] = {}
    for number, line in _joined(document, lambda text: text.rstrip().endswith(">")):
        for name, value in _ELEMENT.findall(line):
            record[name] = value
            if name == "pubdate":
                yield number, record
                record = {}


def _dump(document: Document, skipped: list[Skip]) -> Records:
    for number, line in _joined(document, lambda text: not text.endswith("\\\n")):
        cells = _TAB.split(line.rstrip("\n"))
        if len(cells) in (len(_FIELDS) - 1, len(_FIELDS)):
            yield number, dict(zip(_FIELDS, cells, strict=False))
        elif line.strip():
            skipped.append(Skip(document.source, number, "not the corpus's columns", line))


def _joined(document: Document, ends: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
    """Lines, with those that a value runs across joined, each with the number of its first."""
    held: list[str] = []
    size = number = 0
    for number, line in document.lines():
        held.append(line)
        size += len(line)
        if ends(line) or size > limits.ROW_CHARACTERS:
            yield number - len(held) + 1, "".join(held)
            held, size = [], 0
    if held:
        yield number - len(held) + 1, "".join(held)
