"""ProQuest's "text only" export: records of labelled fields, between lines of underscores."""

import re

from storyline.ingest.document import Document
from storyline.ingest.formats.splitting import export_text, records
from storyline.ingest.reading import Reading, ReadOptions
from storyline.ingest.tables import read_export
from storyline.ingest.tables.columns import Row

_RULE = re.compile(r"^_{50,}[^\S\n]*$", re.M)
_LABEL = re.compile(
    r"^(Abstract|Author|Company / organization|Copyright|Credit|Database|Document URL|Document type"
    r"|Full text|ISSN|Language of publication|Last updated|Links|Location|Pages|People"
    r"|(?:Place|Country) of publication|ProQuest document ID|Publisher|Section|Source type|Subject"
    r"|Publication (?:date|info|subject|title|year)|Title|URL|Volume|Issue|Year|First page)"
    r"(?: \(\w+\))?:",
    re.M | re.I,
)
_NUMBERING = re.compile(r"\A\s*Document \d+ of \d+")


def read(document: Document, options: ReadOptions) -> Reading:
    found = (_row(*record) for record in records(export_text(document), _RULE))
    return read_export(document, options, list(filter(None, found)), "ProQuest export")


def _row(line: int, record: str) -> Row | None:
    """None for the table of contents and the closing notice."""
    heading, *rest = _LABEL.split(_NUMBERING.sub("", record))
    # The bibliographic fields follow the text, so they outlast any line of it that looks like one.
    fields = {label.lower(): value for label, value in zip(rest[::2], rest[1::2], strict=True)}
    if fields.keys().isdisjoint(("publication date", "publication info", "proquest document id")):
        return None
    abstract = fields.get("abstract", "").strip()
    return Row.of_article(
        line,
        _first_line(fields.get("title") or heading),
        _first_line(fields.get("publication date", "")),
        _first_line(fields.get("publication title", "")).partition(";")[0],
        abstract.removeprefix("None available.") or fields.get("full text", ""),
        _first_line(fields.get("document url", "")),
    )


def _first_line(value: str) -> str:
    return value.strip().partition("\n")[0]
