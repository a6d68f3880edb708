"""The small files that users write by hand: term lists, lists of days, and judges' sheets."""

import re
from collections.abc import Iterator
from datetime import date

from storyline.errors import InputError
from storyline.ingest.dates import Dates
from storyline.ingest.document import load
from storyline.ingest.formats.delimited import table_with
from storyline.ingest.reading import ReadOptions, Skip, UnusableError, place
from storyline.ingest.tables.columns import HEADER_WITHIN
from storyline.ingest.tables.ranked_table import read_position
from storyline.ingest.text import plain
from storyline.model import Judgement

_TERMS = re.compile(r"terms?|keywords?", re.I)
_DAYS = re.compile(r"(?:hot[ _])?(?:days?|dates?)", re.I)
_RANK_COLUMN = re.compile(r"\b(?:rank|judge)", re.I)


def read_terms(source: str) -> list[str]:
    """Terms on lines of their own or with separators between, or in a column headed "term"."""
    rows = [cells for _, cells in _rows(source, "[,;\t]")]
    if len(rows) > 1 and (column := _headed(rows[0], _TERMS)) is not None:
        rows = [cells[column : column + 1] for cells in rows[1:]]
    return [term for cells in rows for cell in cells if (term := plain(cell))]


def read_days(source: str, day_first: bool | None = None) -> set[date]:
    """One date a line, or a column headed "date" or "day"."""
    # A comma may be part of a date, as in "Feb 6, 2023", so only a header shows it to separate.
    entries = [(number, cells[0]) for number, cells in _rows(source, "[;\t]")]
    rows = _rows(source, "[,;\t|]")
    for start, (header_line, header) in enumerate(rows[:HEADER_WITHIN], 1):
        if (column := _headed(header, _DAYS)) is not None:
            in_column = [(n, "".join(cells[column : column + 1])) for n, cells in rows[start:]]
            below = [entry for entry in entries if entry[0] > header_line]
            entries = in_column if len(header) > 1 else below
            break
    entries = [(number, text.rstrip(",")) for number, text in entries if text.strip(",")]
    dates = Dates(source, ReadOptions(day_first=day_first), [text for _, text in entries])
    days = set()
    for number, text in entries:
        try:
            days.add(dates.read(text, number).at.date())
        except UnusableError as problem:
            raise InputError(f"{problem.at(source, number)}; put one date on each line.") from None
    if not days:
        raise InputError(f"{source} has no dates; put one on each line.")
    return days


def _rows(source: str, separators: str) -> list[tuple[int, list[str]]]:
    """The cells of each line that is not empty or a # comment. Quotes may hold separators."""
    cell = re.compile(rf' *(?:"([^"]*)" *|(.*?))(?:{separators}|$)')
    rows = (
        (number, [(quoted or bare).strip() for quoted, bare in cell.findall(line.strip("\n"))[:-1]])
        for number, line in load(source).lines()
        if not line.lstrip().startswith(("#", "```", "sep="))
    )
    return [(number, cells) for number, cells in rows if any(cells)]


def _headed(cells: list[str], heading: re.Pattern[str]) -> int | None:
    return next((index for index, cell in enumerate(cells) if heading.fullmatch(cell)), None)


def read_sheet(source: str) -> Iterator[Judgement]:
    """The ranks on a sheet. Each column whose name has "rank" or "judge" in it is one judge's."""
    table = table_with(load(source), ("edition", "chain"))
    if table is None:
        raise InputError(
            f'{source} has no "edition" and "chain" columns; start from `storyline judge sheet`.'
        )
    header, records = table
    page, chain = (header.index(name) for name in ("edition", "chain"))
    judges = [i for i, name in enumerate(header) if _RANK_COLUMN.search(name.replace("_", " "))]
    for line, cells in records:
        if cells is None:
            raise InputError(f"{place(source, line)} has unbalanced quotes; save it again as CSV.")
        cells = [cell.strip() for cell in cells] + [""] * len(header)
        for judge in judges if cells[chain].lower() not in ("", "chain") else ():
            rank = read_position(cells[judge])
            if cells[judge] and rank is None:
                bad = Skip(source, line, "not a rank", cells[judge])
                raise InputError(f"{bad}; use 1 for the most important story.")
            yield Judgement(f"{source}:{judge}", cells[page].lower(), cells[chain].lower(), rank)
