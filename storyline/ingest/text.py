"""Clean text into one plain line that is safe to store and export."""

import html
import re
import unicodedata
from html.entities import html5

lazy import ftfy
lazy from selectolax.lexbor import LexborHTMLParser

# What XML, Neo4j or a terminal cannot take, and invisible marks that would split a word.
# Joiners stay: Persian, Indic scripts and emoji need them.
_CONTROLS = re.compile(
    "\x1b\\[[0-9;]*m|"  # a terminal's colour code
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\ud800-\udfff\ufeff\ufffe\uffff]"
)
_BREAKS = re.compile("[\t-\r\x85]")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
# Only the tags that publishers use, so that "x < y" and "the <dialog> element" survive.
_MARKUP = re.compile(
    r"<(?:!--|/?(?:a|b|i|u|p|br|hr|em|strong|span|font|img|div|sup|sub|small|cite|code|h[1-6]"
    r"|ul|ol|li|table|figure|blockquote|pre|iframe|script|style)(?:\s[^<>]*)?/?>)",
    re.I,
)
_BLOCK = re.compile(r"(?=</?(?:p|br|hr|div|li|tr|td|th|dd|dt|h[1-6]|blockquote|pre)\b)", re.I)
# A tag that stands as a word. These few are markup even when nothing closes them.
_TAG_AS_WORD = re.compile(
    r"(?<![^\s(\"'“‘`])"
    r"<(?!(?:p|br|hr|div|[uod]l|li|t[dhr]|d[dt]|fig\w+|blockquote)>)(\w+)>(?![\w<])",
    re.I,
)
_CLOSING_TAG = re.compile(r"</(\w+)")
# All text that was decoded wrongly has one of these, and little other Latin text does.
_MAYBE_MOJIBAKE = re.compile("[\x80-\x9f]|[^\0-\x7f]{2}|[ÂÃ] ")
_PREAMBLE = re.compile(r"\A(?:\s*+(?:#|//|```).*)*+")
# Far more than any text that is kept. Parsing HTML and composing accents can take quadratic time.
_LONGEST = 30_000


class PlainText(str):
    """Text that is known not to be HTML, so that its tags and entities are meant as written."""


def plain(text: str) -> str:
    """Drop tags, entities, control characters and extra spaces, and mend wrongly decoded text."""
    may_be_html = not isinstance(text, PlainText)
    text = _mended(text[:_LONGEST])
    if may_be_html and ("<" in text or "&" in text):
        text = text.replace("<![CDATA[", "").replace("]]>", "")
        for _ in range(2):  # feeds often escape twice
            text = _untagged(text) if _MARKUP.search(text) else unescaped(text)
        text = _mended(text)
    if not text.isprintable() or "  " in text:
        text = " ".join(_CONTROLS.sub("", _BREAKS.sub(" ", text)).split())
    return unicodedata.normalize("NFC", text.strip())


def unescaped(text: str) -> str:
    """Decode whole entities only: `html.unescape` finds one at the start of "&copy=1" too."""
    return _ENTITY.sub(_character, text)


def without_controls(text: str) -> str:
    return text if text.isprintable() else _CONTROLS.sub("", _BREAKS.sub("", text))


def without_preamble(text: str) -> str:
    """Empty the comment lines and code fence that a pasted file starts with. No line is lost."""
    return _PREAMBLE.sub(lambda lines: "\n" * lines[0].count("\n"), text, count=1)


def shorten(text: str, length: int) -> str:
    """At most `length` characters, cut between words where there are any."""
    if len(text) <= length:
        return text
    start = text[: length - 1]
    return (start[: start.rindex(" ")] if " " in start[length // 2 :] else start) + "…"


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]) if "#" in entity[0] else html5.get(entity[0][1:], entity[0])


def _mended(text: str) -> str:
    if text.isascii() or not _MAYBE_MOJIBAKE.search(text):
        return text
    return ftfy.fix_encoding(text)


def _untagged(markup: str) -> str:
    closed = set(_CLOSING_TAG.findall(markup.lower()))
    markup = _TAG_AS_WORD.sub(
        lambda tag: tag[0] if tag[1].lower() in closed else html.escape(tag[0]), markup
    )
    tree = LexborHTMLParser(_BLOCK.sub(" ", _CONTROLS.sub("", markup)))
    tree.strip_tags(["script", "style", "figcaption", "iframe"])
    return tree.text()
