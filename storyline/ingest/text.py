"""Clean text into one plain line that is safe to store and export."""

import html
import re
import unicodedata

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
_PREAMBLE = re.compile(r"\A(?:\s*+(?:#|//|```).*)*+")
# Far more than any text that is kept. Parsing HTML and composing accents can take quadratic time.
_LONGEST = 30_000


def plain(text: str) -> str:
    """Drop tags, entities, control characters and extra spaces."""
    text = text[:_LONGEST]
    if "<" in text or "&" in text:
        text = text.replace("<![CDATA[", "").replace("]]>", "")
        for _ in range(2):  # feeds often escape twice
            text = _untagged(text) if _MARKUP.search(text) else _ENTITY.sub(_character, text)
    if not text.isprintable() or "  " in text:
        text = " ".join(_CONTROLS.sub("", _BREAKS.sub(" ", text)).split())
    return unicodedata.normalize("NFC", text.strip())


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
    return html.unescape(entity[0])


def _untagged(markup: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(_BLOCK.sub(" ", _CONTROLS.sub("", markup)))
    tree.strip_tags(["script", "style", "figcaption", "iframe"])
    return tree.text()
