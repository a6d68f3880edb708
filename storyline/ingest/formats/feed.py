"""RSS and Atom."""

import io
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import feedparser

from storyline.errors import InputError
from storyline.ingest.document import Document
from storyline.ingest.formats.items import Channel, Item, read_items
from storyline.ingest.reading import Reading, ReadOptions, Skip

Element = dict[str, Any]

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCE = re.compile(r"&#(?:([0-9]{1,20})|[xX]([0-9a-fA-F]{1,20}));")
_ITEM = re.compile(r"<!\[CDATA\[.*?(?:]]>|\Z)|<!--.*?(?:-->|\Z)|<(item|entry)[\s>/]", re.S | re.I)
_INDENT = re.compile(r"\n\s+", re.ASCII)
_CLOSED = re.compile(r"</(?:\w+:)?(?:rss|feed|rdf)\s*>|<(?:feed|rss)\b[^<>]*/>", re.I)


def read(document: Document, options: ReadOptions) -> Reading:
    xml = _REFERENCE.sub(_if_legal, _NOT_XML.sub("", document.markup()))
    version, header, entries = _parse(document, xml)
    self_links = (link.get("href") for link in header.get("links", ()) if link.get("rel") == "self")
    channel = Channel(
        "Atom feed" if version.startswith("atom") else "RSS feed",
        header.get("title", ""),
        header.get("link", ""),
        next(self_links, None) or "",
        _dates(header, ("updated", "published")),
    )
    items = list(map(_item, entries, _lines(xml, len(entries)), strict=False))
    reading = read_items(document, options, channel, items)
    if _CLOSED.search(xml):
        return reading
    if reading.editions:  # part of a page would read as the death of every story below the cut
        raise InputError(f"{document.source} is cut short; get it again.")
    cut = Skip(document.source, xml.rstrip().count("\n") + 1, "feed is cut short")
    return replace(reading, skipped=(*reading.skipped, cut))


def _item(entry: Element, line: int | None) -> Item:
    links = [link for link in entry.get("links", ()) if link.get("rel") == "alternate"]
    links.sort(key=lambda link: "html" not in link.get("type", ""))
    unproxied = [entry.get(f"{proxy}_origlink", "") for proxy in ("feedburner", "pheedo")]
    content = next((part.get("value", "") for part in entry.get("content", ())), "")
    source = entry.get("source") or {}
    return Item(
        line,
        entry.get("title", ""),
        entry.get("summary") or content,
        unproxied + [link.get("href") or "" for link in links],
        entry.get("id", "") if entry.get("link") else "",
        _dates(entry, ("published", "updated", "created")),
        source.get("href") or source.get("link") or "",
        source.get("title") or "",
    )


def _dates(element: Element, fields: Sequence[str]) -> list[str]:
    """Dates as written: feedparser's own reading takes unknown zones for UTC."""
    return [element[field] for field in fields if element.get(field)]


def _if_legal(reference: re.Match[str]) -> str:
    """One reference to a character that XML forbids would stop feedparser."""
    code = int(reference[1]) if reference[1] else int(reference[2], 16)
    return "" if code > sys.maxunicode or _NOT_XML.match(chr(code)) else reference[0]


def _parse(document: Document, xml: str) -> tuple[str, Element, list[Element]]:
    # A half-written last item would give a wrong title or link.
    if not _CLOSED.search(xml):
        xml = xml[: max(xml.rfind(end) + len(end) for end in ("</item>", "</entry>"))]
    xml = _INDENT.sub("\n", xml)  # its search for entities is quadratic in empty lines
    try:
        parsed = feedparser.parse(
            io.BytesIO(xml[xml.find("<") :].encode()),  # bare bytes would be tried as a file name
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,  # only the text is kept
            resolve_relative_uris=False,
        )
    except Exception as error:  # feedparser passes on whatever its handlers raise
        raise InputError(f"{document.source} is a damaged feed; get it again.") from error
    return parsed.get("version") or "", _element(parsed.feed), list(map(_element, parsed.entries))


def _element(parsed: Element) -> Element:
    """A plain dict, because feedparser's own fill a missing key with another key's value."""
    return {key: value for key, value in dict.items(parsed) if value is not None}


def _lines(xml: str, count: int) -> Sequence[int | None]:
    """The line on which each item starts, which feedparser does not tell."""
    lines, line, offset = [], 1, 0
    for item in _ITEM.finditer(xml):
        if item[1]:
            line += xml.count("\n", offset, item.start())
            offset = item.start()
            lines.append(line)
    return lines if len(lines) == count else [None] * count
