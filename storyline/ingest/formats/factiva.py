"""Factiva's articles, saved as a web page, with or without the indexing codes."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from storyline.ingest.document import Document
from storyline.ingest.formats.splitting import export_text, records
from storyline.ingest.reading import Reading, ReadOptions
from storyline.ingest.tables import read_export
from storyline.ingest.tables.columns import Row
from storyline.ingest.text import PlainText

_START = re.compile(r"""class=["']article [a-z]{2,4}Article\b[^<>]*>""")
_WORD_COUNT = re.compile(r"\d[\d,. ]*[^\W\d]+")
_TIME = re.compile(r"\d\d?:\d\d")
_LONGEST = 30_000  # characters of an article's markup, which is far more than its summary takes


def read(document: Document, options: ReadOptions) -> Reading:
    rows = [_row(*record) for record in records(export_text(document), _START)[1:]]
    return read_export(document, options, rows, "Factiva export")


def _row(line: int, markup: str) -> Row:
    tree = LexborHTMLParser(markup[:_LONGEST])
    fields = _coded_fields(tree) or _fields_in_order(tree)
    headline = _text(tree.css_first("span[class$=Headline]")) or fields.get("HD", "")
    body = " ".join(map(_text, tree.css("p.articleParagraph"))) or fields.get("LP", "")
    published = f"{fields.get('PD', '')} {fields.get('ET', '')}"
    source = fields.get("SN", "")
    return Row.of_article(line, PlainText(headline), published, source, PlainText(body))


def _coded_fields(tree: LexborHTMLParser) -> dict[str, str]:
    """A table with a code such as PD, the date of publication, before each value."""
    rows = (row.css("td") for row in tree.css("tr:has(> td.index)"))
    return {_text(cells[0]): _text(cells[1]) for cells in rows if len(cells) > 1}


def _fields_in_order(tree: LexborHTMLParser) -> dict[str, str]:
    """Unlabelled lines: the count of words, the date, perhaps the time, and the source."""
    lines = [_text(div) for div in tree.css("div:not([class]):not([id])")[:20]]
    count = next((n for n, each in enumerate(lines) if _WORD_COUNT.fullmatch(each)), len(lines))
    values = lines[count + 1 :]
    has_time = len(values) > 1 and _TIME.match(values[1])
    return dict(zip(("PD", "ET", "SN") if has_time else ("PD", "SN"), values, strict=False))


def _text(node: LexborNode | None) -> str:
    return " ".join(node.text().split()) if node else ""
