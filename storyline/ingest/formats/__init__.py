"""One module for each format, and the choice between them by content.

A format's module has `read(document, options) -> Reading`. It is imported only when chosen, so
no format pays for another's libraries.
"""

import re
from collections.abc import Callable
from importlib import import_module

from storyline.errors import InputError
from storyline.ingest import limits
from storyline.ingest.archives import OFFICE_FILES, WORD_DOCUMENT, WORKBOOK, is_archive, office_part
from storyline.ingest.document import Document
from storyline.ingest.reading import Reading, ReadOptions
from storyline.ingest.tables.columns import has_needed_columns
from storyline.ingest.text import without_preamble

Reader = Callable[[Document, ReadOptions], Reading]

_SUPPORTED = (
    "a feed, a table in CSV, JSON, xlsx or Parquet, an export of Nexis (DOCX or text), Factiva "
    "(HTML) or ProQuest (text or RIS), or a Techmeme-family front page"
)
# Saved responses may begin with their HTTP headers.
_MARKUP = re.compile(r"<[?!a-z]|HTTP/[\d.]+ \d{3}", re.I)
_ROOT = re.compile(r"<!--.*?(?:-->|\Z)|<(?:\w+:)?([a-z]\w*)", re.I | re.S)
_JSON = re.compile(r'\{\s*["}]|\[\s*[\[\]{]')
# An array, an indented object, or a response, which may be longer than a line may be.
_ONE_DOCUMENT = re.compile(
    r'\[|\{(?:.*[{\[])?[ \t]*\n|\{.{0,200}"(?:articles|items)": ?\['
    r'|\{(?:(?!"title"|"url").){0,400}"(?:entries|results|children)": ?\['
)
_AG_DUMP = re.compile(r"[^\t\n]*\thttp[^\t]*(?:\t[^\t]*){4}\t-?\d+\t\d{4}-\d\d-\d\d \d\d:")
_AG_CLASSES = re.compile(r'"[1-4]",".*","')
_PHP_WARNING = re.compile(r"(?:PHP )?(?:Warning|Notice|Deprecated|Strict Standards):")
_FEED_START = re.compile(r"<(?:rss\s[^<>]*version|(?:feed|rdf:RDF)\s[^<>]*xmlns)")
_FACTIVA = re.compile(r"""class=["']article [a-z]{2,4}Article\b""")
_GDELT_EVENTS = re.compile(r"\d+\t\d{8}\t\d{6}\t\d{4}\t")
_TEXT_EXPORTS = {
    "gdelt_gkg": re.compile(
        r'^"?\d{14}-T?\d+"?[\t,;]|\A(?=.*\bextras\b).*\bdocumentidentifier\b', re.M | re.I
    ),
    "nexis": re.compile(r"^[^\S\n]*(?:End of Document\s*$|Client/Matter:)", re.M),
    "lexisnexis": re.compile(r"^[^\S\n]*(?:\d+ of \d+ DOCUMENTS?|Dokument \d+ von \d+) *$", re.M),
    "proquest": re.compile(r"^(?:ProQuest document ID|Publication (?:title|info)):", re.M),
    "ris": re.compile(r"^TY {1,2}[-–] ", re.M),
}
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF document",
}


def reader_for(document: Document) -> Reader:
    reader: Reader = import_module(f"{__name__}.{_module_for(document)}").read
    return reader


def unsupported(document: Document, what: str) -> InputError:
    return InputError(f"{document.source} is {what}, which cannot be read; use {_SUPPORTED}.")


def _module_for(document: Document) -> str:
    if part := office_part(document.data):
        if part not in (WORKBOOK, WORD_DOCUMENT):
            raise unsupported(document, OFFICE_FILES[part])
        return "workbook" if part == WORKBOOK else "nexis"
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
    if _PHP_WARNING.match(document.head) and _FEED_START.search(document.head):
        return "feed"
    if _MARKUP.match(document.head):
        return _module_for_markup(document)
    if _JSON.match(start := without_preamble(document.head).lstrip()):
        return "json_document" if _ONE_DOCUMENT.match(start) else "json_lines"
    return _module_for_text(document)


def _module_for_text(document: Document) -> str:
    if _GDELT_EVENTS.match(document.head):
        raise InputError(
            f"{document.source} is GDELT's table of events, which has no titles; "
            "use its GKG files, or an article list from its DOC API."
        )
    # A table that was made from an export may have the export's lines in its cells.
    names = re.split(r"[,;\t|]", document.head.partition("\n")[0])
    if not has_needed_columns(names, ReadOptions()):
        for module, marker in _TEXT_EXPORTS.items():
            if marker.search(document.head):
                return module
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
    if _FEED_START.search(document.head):  # after a server's warnings
        return "feed"
    if root in ("urlset", "sitemapindex"):
        return "sitemap"
    if root == "all_news":
        return "ag_corpus"
    if root == "opml":
        raise InputError(f"{document.source} is an OPML list; add it with `storyline source add`.")
    if _FACTIVA.search(document.text(limits.EXPORT_BYTES, " for a page or XML")):
        return "factiva"  # its articles come after far more than `head` of scripts and styles
    if re.search(r"<(?:!doctype html|html|head|body|h1|br)\b", document.head, re.I):
        raise InputError(
            f"{document.source} is a web page, perhaps an error page, and not a feed or a "
            "Techmeme-family front page; give the site's RSS or Atom feed instead."
        )
    raise unsupported(document, "XML that is not a feed")
