"""Tables as files."""

import csv
import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO

from storyline.errors import InputError
from storyline.exports.tables import Table


def _delimited(dialect: str, table: Table, file: IO[str]) -> int:
    out = csv.writer(file, dialect)
    out.writerow(table.columns)
    count = 0
    for row in table.rows:
        out.writerow([_as_text(row[column]) for column in table.columns])
        count += 1
    return count


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    risky = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if risky else cell


def _objects(table: Table) -> Iterator[str]:
    for row in table.rows:
        yield json.dumps({column: row[column] for column in table.columns}, ensure_ascii=False)


def _json_lines(table: Table, file: IO[str]) -> int:
    count = 0
    for line in _objects(table):
        file.write(line + "\n")
        count += 1
    return count


def _json(table: Table, file: IO[str]) -> int:
    lines = list(_objects(table))
    file.write("[\n" + ",\n".join(lines) + "\n]\n")
    return len(lines)


def _chart(table: Table, file: IO[str]) -> int:
    if not table.chart:
        raise InputError("Only hotness and sweeps can be drawn; write this table as .csv.")
    from storyline.exports import charts

    rows = list(table.rows)
    file.write({"hotness": charts.hotness_chart, "sweep": charts.sweep_chart}[table.chart](rows))
    return len(rows)


WRITERS: dict[str, Callable[[Table, IO[str]], int]] = {
    ".csv": partial(_delimited, "excel"),
    ".tsv": partial(_delimited, "excel-tab"),
    ".jsonl": _json_lines,
    ".json": _json,
    ".html": _chart,
}
