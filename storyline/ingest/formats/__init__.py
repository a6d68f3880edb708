"""One module for each format, and the choice between them by content.

A format's module has `read(document, options) -> Reading`. It is imported only when chosen, so
no format pays for another's libraries.
"""

import re
from collections.abc import Callable
from importlib import import_module

from storyline.errors import InputError
from storyline.ingest.archives import is_archive, is_workbook
from storyline.ingest.document import Document
from storyline.ingest.reading import Reading, ReadOptions
from storyline.ingest.text import without_preamble

Reader = Callable[[Document, ReadOptions], Reading]

_SUPPORTED = "a feed, a table in CSV, JSON, xlsx or Parquet, or a Techmeme-family front page"
# Saved responses may begin with their HTTP headers.
_MARKUP = re.compile(r"<[?!a-z]|HTTP/[\d.]+ \d{3}", re.I)
_ROOT = re.compile(r"<!--.*?(?:-->|\Z)|<(?:\w+:)?([a-z]\w*)", re.I | re.S)
_JSON = re.compile(r'\{\s*["}]|\[\s*[\[\]{]')
# An array, an indented object, or a response, which may be longer than a line may be.
_ONE_DOCUMENT = re.compile(r'\[|\{(?:.*[{\[])?[ \t]*\n|\{.{0,200}"(?:articles|items)": ?\[')
_AG_DUMP = re.compile(r"[^\t\n]*\thttp[^\t]*(?:\t[^\t]*){4}\t-?\d+\t\d{4}-\d\d-\d\d \d\d:")
_AG_CLASSES = re.compile(r'"[1-4]",".*","')
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office document",
    b"%PDF-": "a PDF",
}


def reader_for(document: Document) -> Reader:
    reader: Reader = import_module(f"{__name__}.{_module_for(document)}").read
    return reader


def unsupported(document: Document, what: str) -> InputError:
    return InputError(f"{document.source} is {what}, which cannot be read; use {_SUPPORTED}.")


def _module_for(document: Document) -> str:
    if is_workbook(document.data):
        return "workbook"
    if document.data.startswith(b"PAR1"):
        return "parquet"
    for magic, what in _UNREADABLE.items():
        if document.data.startswith(magic):
            raise unsupported(document, what)
    if is_archive(document.data):
        raise unsupported(document, "an archive")
    if document.encoding is None:
        raise unsupported(document, "binary data")
    if not document.head:
        raise InputError(f"{document.source} is empty; check that it was saved in full.")
    if _MARKUP.match(document.head):
        return _module_for_markup(document)
    if _JSON.match(start := without_preamble(document.head).lstrip()):
        return "json_document" if _ONE_DOCUMENT.match(start) else "json_lines"
    if _AG_CLASSES.match(document.head):
        raise InputError(
            f"{document.source} is the classification extract of AG's corpus, which has no dates; "
            "use the corpus itself (newsspace200.xml or newsSpace)."
        )
    return "ag_corpus" if _AG_DUMP.match(document.head) else "delimited"


def _module_for_markup(document: Document) -> str:
    root = next((tag[1].lower() for tag in _ROOT.finditer(document.head) if tag[1]), "")
    if root in ("rss", "feed", "rdf"):
        return "feed"
    if "pgrdad" in document.head:
        return "techmeme"
    if root == "all_news":
        return "ag_corpus"
    if root == "opml":
        raise InputError(f"{document.source} is an OPML list; add it with `storyline source add`.")
    if re.search(r"<(?:!doctype html|html|head|body|h1)\b", document.head, re.I):
        raise InputError(
            f"{document.source} is a web page, perhaps an error page, and not a feed or a "
            "Techmeme-family front page; give the site's RSS or Atom feed instead."
        )
    raise unsupported(document, "XML that is not a feed")
