"""A table, and its writers for CSV, JSON and JSON Lines. Each returns the number of rows."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any
from unicodedata import normalize


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Iterable[dict[str, Any]]
    chart: str | None = None  # the chart that draws it as HTML, if there is one
    query: dict[str, Any] | None = None  # the query that produced it, for the manifest

    def records(self) -> Iterator[dict[str, Any]]:
        """The rows, each with only the table's columns."""
        return ({column: row[column] for column in self.columns} for row in self.rows)


def file_stem(*parts: object) -> str:
    """A name of ASCII letters and digits, which mean nothing to a header or a file system.

    >>> file_stem("articles", None, "Erdoğan's visit", 2023)
    'articles-erdogan-s-visit-2023'
    """
    texts = (
        normalize("NFKD", str(part)).encode("ascii", "ignore").lower() for part in parts if part
    )
    return b"-".join(
        word for text in texts for word in re.findall(b"[a-z0-9]+", text[:50])
    ).decode()[:150]


def write_csv(table: Table, file: IO[str], dialect: str = "excel") -> int:
    out = csv.writer(file, dialect)
    out.writerow(table.columns)
    count = 0
    for record in table.records():
        out.writerow(map(_escape_formula, record.values()))
        count += 1
    return count


def _escape_formula(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    risky = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if risky else cell


def write_json_lines(table: Table, file: IO[str]) -> int:
    count = 0
    for record in table.records():
        file.write(json.dumps(record, ensure_ascii=False) + "\n")
        count += 1
    return count


def write_json(table: Table, file: IO[str]) -> int:
    lines = [json.dumps(record, ensure_ascii=False) for record in table.records()]
    file.write("[\n" + ",\n".join(lines) + "\n]\n")
    return len(lines)
