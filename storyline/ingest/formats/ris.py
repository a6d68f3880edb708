"""RIS, the citation format in which ProQuest, other databases and Zotero export."""

import re

from storyline.ingest.document import Document
from storyline.ingest.formats.splitting import export_text, records
from storyline.ingest.reading import Reading, ReadOptions
from storyline.ingest.tables import read_export
from storyline.ingest.tables.columns import Row

_START = re.compile(r"^TY {1,2}[-–]", re.M)
_TAG = re.compile(r"^([A-Z][A-Z\d]) {1,2}[-–]", re.M)
_DAY = re.compile(r"\d{4}/\d\d?/\d\d?")  # what follows it is free text


def read(document: Document, options: ReadOptions) -> Reading:
    rows = [_row(*record) for record in records(export_text(document), _START)[1:]]
    return read_export(document, options, rows, "RIS export")


def _row(line: int, record: str) -> Row:
    _, *rest = _TAG.split(record)
    fields = dict(reversed(list(zip(rest[::2], map(str.strip, rest[1::2]), strict=True))))

    def first(*tags: str) -> str:
        return next(filter(None, map(fields.get, tags)), "")

    day = _DAY.search(" ".join(map(first, ("Y1", "DA", "PY"))))
    return Row.of_article(
        line,
        first("TI", "T1"),
        day[0] if day else first("DA", "Y1", "PY"),
        first("JF", "T2", "JO", "PB"),
        first("AB", "N2").removeprefix("None available."),
        first("UR").partition("\n")[0],
    )
