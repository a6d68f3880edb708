"""Text exports of LexisNexis Academic, which Nexis Uni replaced.

Each article follows a line such as "1 of 10 DOCUMENTS". Its paragraphs are the publication, the
date, the title, labelled fields such as "LENGTH:", the body, and more fields.
"""

import re
from itertools import takewhile

from storyline.ingest.document import Document
from storyline.ingest.formats.nexis import day_and_time
from storyline.ingest.formats.splitting import export_text, records
from storyline.ingest.reading import Reading, ReadOptions
from storyline.ingest.tables import read_export
from storyline.ingest.tables.columns import Row

_START = re.compile(r"^[^\S\n]*(?:\d+ of \d+ DOCUMENTS?|Dokument \d+ von \d+) *$", re.M)
_FIELD = re.compile(r"(?:BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|AUTOR|RUBRIK|LÄNGE):")
_AFTER_BODY = re.compile(
    r"(?:LOAD-DATE|LANGUAGE|GRAPHIC|URL|PUBLICATION-TYPE|UPDATE|SPRACHE):|Copyright \d{4}"
)


def read(document: Document, options: ReadOptions) -> Reading:
    rows = [_row(*record) for record in records(export_text(document), _START)[1:]]
    return read_export(document, options, rows, "LexisNexis export")


def _row(line: int, record: str) -> Row:
    pieces = (" ".join(each.split()) for each in re.split(r"\n[^\S\n]*\n", record))
    paragraphs = list(filter(None, pieces))
    dated = next((n for n in range(1, len(paragraphs[:5])) if day_and_time(paragraphs[n])), None)
    if dated is None:
        return Row.of_article(line, "", "", "")
    rest = list(takewhile(lambda each: not _AFTER_BODY.match(each), paragraphs[dated + 1 :]))
    labelled = (each for each in rest if each.startswith("HEADLINE:"))
    title = next(labelled, rest[0] if rest and not _FIELD.match(rest[0]) else "")
    body = " ".join(each for each in rest if each != title and not _FIELD.match(each))
    return Row.of_article(
        line,
        title.removeprefix("HEADLINE:"),
        day_and_time(paragraphs[dated]),
        paragraphs[dated - 1],
        body.removeprefix("BODY:"),
    )
