"""Exports of Nexis Uni and Lexis+, as Word documents or as text.

A cover page may come first. Each article then has its title, publication and date on a line each,
a copyright, labelled lines such as "Length:", the heading "Body", and "End of Document".
"""

import re
from itertools import takewhile

from storyline.errors import InputError
from storyline.ingest.archives import office_part
from storyline.ingest.document import Document
from storyline.ingest.formats.splitting import export_text, records
from storyline.ingest.formats.word import word_text
from storyline.ingest.reading import Reading, ReadOptions
from storyline.ingest.tables import read_export
from storyline.ingest.tables.columns import Row
from storyline.ingest.zones import ZONE

_END = re.compile(r"^[^\S\n]*End of Document[^\S\n]*$", re.M)
_COVER = "Client/Matter:"
_PAGE_NUMBER = re.compile(r"Page \d+ of \d+")
_AFTER_HEADING = re.compile(r"Body$|(?:Section|Length|Byline|Load-Date):")
_AFTER_BODY = re.compile(r"(?:Classification|Graphic|Notes)$|Load-Date:")
_DAY = re.compile(
    r"(?:[^\W\d]+,? )?(?:\d\d?\.? (?:de )?[^\W\d]+\.?(?: de)?|[^\W\d]+\.? \d\d?),? ?\d{4}\b"
    r"|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}"
)
_TIME = re.compile(rf"\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?(?: (?:{ZONE}))?", re.I)
_AMERICAN_ZONE = re.compile("Eastern|Central|Mountain|Pacific")
_MONTH_OR_SEASON = re.compile(r"(?!Copyright)[^\W\d]+,? \d{4}")


def read(document: Document, options: ReadOptions) -> Reading:
    is_word = office_part(document.data) is not None
    text = word_text(document) if is_word else export_text(document)
    pieces = records(text, _END)
    if is_word and len(pieces) == 1 and _COVER not in text:
        raise InputError(
            f"{document.source} is a Word document, but not an export of Nexis; "
            "save its news as a table, with a title and a date in each row."
        )
    rows = [_row(line, piece, n == 0) for n, (line, piece) in enumerate(pieces)]
    if not (rows[-1].title or rows[-1].published):  # what follows the last article, or a cover
        rows.pop()
    return read_export(document, options, rows, "Nexis export")


def day_and_time(line: str) -> str:
    """The date that a line starts with, without its weekday and edition. Empty if there is none.

    >>> day_and_time("May 14, 2024 Tuesday 9:30 AM GMT, Late Edition")
    'May 14, 2024 9:30 AM GMT'
    """
    if (day := _DAY.match(line)) is None:
        return line if _MONTH_OR_SEASON.fullmatch(line) else ""
    rest = _AMERICAN_ZONE.sub(lambda zone: f"{zone[0][0]}T", line[day.end() : day.end() + 100])
    time = _TIME.search(rest)
    return f"{day[0]} {time[0]}" if time else day[0]


def _row(line: int, piece: str, is_first: bool) -> Row:
    lines = [" ".join(each.split()) for each in piece.split("\n")]
    lines = [each for each in lines if each and not _PAGE_NUMBER.fullmatch(each)]
    heading = list(takewhile(lambda each: not _AFTER_HEADING.match(each), lines))
    # The last, since a title may start with a date too.
    dated = next((n for n in reversed(range(2, len(heading))) if day_and_time(heading[n])), None)
    if dated is None or heading == lines:
        return Row.of_article(line, lines[0] if heading != lines else "", "", "")
    title = heading[dated - 2] if is_first else " ".join(heading[: dated - 1])
    after = lines[lines.index("Body") + 1 :] if "Body" in lines else []
    body = " ".join(takewhile(lambda each: not _AFTER_BODY.match(each), after))
    return Row.of_article(line, title, day_and_time(heading[dated]), heading[dated - 1], body)
