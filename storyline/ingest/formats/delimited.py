"""CSV, with commas, semicolons, tabs or bars."""

import csv
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from storyline.errors import InputError
from storyline.ingest import limits
from storyline.ingest.document import Document
from storyline.ingest.reading import Reading, ReadOptions, Skip, place
from storyline.ingest.tables import read_table
from storyline.ingest.tables.columns import (
    HEADER_WITHIN,
    Row,
    cell_picker,
    find_columns,
    has_needed_columns,
    missing_columns,
)

_SEPARATORS = ",;\t|"


def read(document: Document, options: ReadOptions) -> Reading:
    skipped: list[Skip] = []
    return read_table(document, options, _rows(document, options, skipped), skipped)


def _rows(document: Document, options: ReadOptions, skipped: list[Skip]) -> Iterator[Row]:
    header_line, separator, header = _header(document, options)
    width, pick = len(header), cell_picker(header, options)
    for line, cells in _records(islice(document.lines(), header_line, None), separator, width):
        if cells is None:
            skipped.append(Skip(document.source, line, "unbalanced quotes"))
        elif len(cells) > width and (extra := "".join(cells[width:]).strip()):
            skipped.append(Skip(document.source, line, "more cells than the header", extra))
        elif cells != header and "".join(cells).strip():  # joined files repeat their header
            cells += [""] * (width + 1 - len(cells))  # the last stands in for absent columns
            yield Row(line, *pick(cells))


def table_with(
    document: Document, columns: Collection[str]
) -> tuple[list[str], Iterator[tuple[int, list[str] | None]]] | None:
    """The header, in lower case, and the records of a table that has these columns."""
    for number, separator, names in _headers(document):
        header = [name.strip().lower() for name in names]
        if set(columns) <= set(header):
            return header, _records(islice(document.lines(), number, None), separator, len(header))
    return None


def _headers(document: Document) -> Iterator[tuple[int, str, list[str]]]:
    """Each way to read each of the first lines as a header, the one with most columns first."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
    for number, line in islice(document.lines(), HEADER_WITHIN):
        splits = [(number, separator, _split(line, separator)) for separator in _SEPARATORS]
        if any(len(names) > limits.COLUMNS for _, _, names in splits):
            raise InputError(
                f"{place(document.source, number)} is over the limit of {limits.COLUMNS:,} "
                "columns; keep only those that are needed."
            )
        yield from sorted(splits, key=lambda split: -len(split[2]))


def _header(document: Document, options: ReadOptions) -> tuple[int, str, list[str]]:
    """The first line that names the needed columns under one of the separators."""
    likeliest: list[str] = []
    for number, separator, names in _headers(document):
        if has_needed_columns(names, options):
            return number, separator, names
        likeliest = max(likeliest, names, key=_header_likeness)
    if "\n" not in document.head.strip() and not _header_likeness(likeliest)[0]:
        said = Skip(document.source, None, "one line of text", document.head)
        raise InputError(f"{said}, perhaps a service's error, and no news; get it again.")
    raise missing_columns(document.source, likeliest, options)


def _header_likeness(names: list[str]) -> tuple[int, int]:
    return sum(index is not None for index in find_columns(names)), min(len(names), 3)


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _records(
    lines: Iterator[tuple[int, str]], separator: str, width: int
) -> Iterator[tuple[int, list[str] | None]]:
    """Each record with its first line. A stray quote spoils its own line and no other."""
    taken: list[tuple[int, str]] = []

    def supply(again: list[tuple[int, str]]) -> Iterator[str]:
        for line in chain(again, lines):
            taken.append(line)
            yield line[1]

    again: list[tuple[int, str]] = []
    while True:
        try:
            for cells in _strictly(supply(again), separator):
                yield taken[0][0], cells
                taken.clear()
            return
        except csv.Error:
            # A swallowed line that ran on would fail in the same place, so only the last may.
            alone, again = taken[:-1] or taken[:], taken[1:][-1:]
            taken.clear()
        for number, text in alone:
            try:
                yield number, next(_strictly([text], separator))
            except csv.Error:
                yield number, _with_literal_quotes(text, separator, width)


def _strictly(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _with_literal_quotes(line: str, separator: str, width: int) -> list[str] | None:
    """Read a typed line such as `"No" vote wins,2024-05-01`, if its cells fit the header."""
    if line.count('"') % 2:
        return None
    for cells in (line.rstrip("\n").split(separator), _split(line, separator)):
        if len(cells) == width and not any(cell.strip().endswith('"') for cell in cells):
            return cells
    return None
