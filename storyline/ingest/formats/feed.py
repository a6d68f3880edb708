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
from storyline.ingest.text import PlainText, unescaped
from storyline.ingest.urls import parse_link

Element = dict[str, Any]

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCE = re.compile(r"&#(?:([0-9]{1,20})|[xX]([0-9a-fA-F]{1,20}));")
_ITEM = re.compile(r"<!\[CDATA\[.*?(?:]]>|\Z)|<!--.*?(?:-->|\Z)|<(item|entry)[\s>/]", re.S | re.I)
_START = re.compile(r"<\?xml\s|<(?:!DOCTYPE\s+)?(?:\w+:)?(?:rss|feed|rdf)\b", re.I)
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:]]>|\Z))|&(?!#[0-9xX]|[\w.-]{1,32};)", re.S)
_MEDIA_PREFIX = re.compile(r"""xmlns:(\w+)=["']https?://search\.yahoo\.com/mrss""")
_INDENT = re.compile(r"\n\s+", re.ASCII)
_CLOSED = re.compile(r"</(?:\w+:)?(?:rss|feed|rdf)\s*>|<(?:feed|rss)\b[^<>]*/>", re.I)


def read(document: Document, options: ReadOptions) -> Reading:
    xml = _REFERENCE.sub(_if_legal, _NOT_XML.sub("", document.markup()))
    version, header, entries = _parse(document, xml)
    self_links = (link.get("href") for link in header.get("links", ()) if link.get("rel") == "self")
    self_link = next(self_links, None) or ""
    # Without a base to return to, feedparser carries one entry's xml:base over to the next.
    if "xml:base" in xml:
        bases = map(parse_link, (document.address or "", header.get("link", ""), self_link))
        if base := next(filter(None, bases), None):
            *_, entries = _parse(document, xml, base.url.partition("?")[0])
    is_atom = version.startswith("atom")
    channel = Channel(
        "Atom feed" if is_atom else "RSS feed",
        header.get("title", ""),
        header.get("link", ""),
        self_link,
        _dates(header, ("updated", "published")),
    )
    lines = _lines(xml, len(entries))
    items = [_item(entry, line, is_atom) for entry, line in zip(entries, lines, strict=True)]
    reading = read_items(document, options, channel, items)
    if _CLOSED.search(xml):
        return reading
    if reading.editions:  # part of a page would read as the death of every story below the cut
        raise InputError(f"{document.source} is cut short; get it again.")
    cut = Skip(document.source, xml.rstrip().count("\n") + 1, "feed is cut short")
    return replace(reading, skipped=(*reading.skipped, cut))


def _item(entry: Element, line: int | None, is_atom: bool) -> Item:
    links = [link for link in entry.get("links", ()) if link.get("rel") == "alternate"]
    links.sort(key=lambda link: "html" not in link.get("type", ""))
    unproxied = [entry.get(f"{proxy}_origlink", "") for proxy in ("feedburner", "pheedo")]
    content = next((part.get("value", "") for part in entry.get("content", ())), "")
    source = entry.get("source") or {}
    return Item(
        line,
        _title(entry, is_atom),
        entry.get("summary") or content or _about_recording(entry),
        unproxied + [link.get("href") or "" for link in links],
        entry.get("id", "") if entry.get("link") else "",
        _dates(entry, ("published", "updated", "created")),
        source.get("href") or source.get("link") or "",
        source.get("title") or "",
    )


def _title(entry: Element, is_atom: bool) -> str:
    """Atom says whether a title is HTML. Even so, many escape their entities twice."""
    title: str = entry.get("title", "")
    is_text = is_atom and entry.get("title_detail", {}).get("type") == "text/plain"
    return PlainText(unescaped(title)) if is_text and "<" in title else title


def _about_recording(entry: Element) -> str:
    """The description of a video or podcast is a summary, and that of a photo is not."""
    kinds = (f"{each.get('medium')} {each.get('type')}" for each in entry.get("media_content", ()))
    is_recording = any(re.search("video|audio|flash", kind) for kind in kinds)
    return str(entry.get("mediacaption", "")) if is_recording else ""


def _repaired(xml: str) -> str:
    """The feed from its start, without what feedparser would misread."""
    start = _START.search(xml)  # a server's warnings may come first
    xml = xml[start.start() if start else 0 :]
    xml = _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", xml)
    prefix = bound[1] if (bound := _MEDIA_PREFIX.search(xml)) else "media"
    # It would take whichever description comes first, the item's or its photo's.
    xml = re.sub(rf"<(/?){prefix}:description\b[^<>]*?(/?)>", r"<\1mediacaption\2>", xml)
    return _INDENT.sub("\n", xml)  # its search for entities is quadratic in empty lines


def _dates(element: Element, fields: Sequence[str]) -> list[str]:
    """Dates as written: feedparser's own reading takes unknown zones for UTC."""
    return [element[field] for field in fields if element.get(field)]


def _if_legal(reference: re.Match[str]) -> str:
    """One reference to a character that XML forbids would stop feedparser."""
    code = int(reference[1]) if reference[1] else int(reference[2], 16)
    return "" if code > sys.maxunicode or _NOT_XML.match(chr(code)) else reference[0]


def _parse(document: Document, xml: str, base: str = "") -> tuple[str, Element, list[Element]]:
    # A half-written last item would give a wrong title or link.
    if not _CLOSED.search(xml):
        xml = xml[: max(xml.rfind(end) + len(end) for end in ("</item>", "</entry>"))]
    headers = {"content-type": "application/xml; charset=utf-8", "content-location": base}
    try:
        parsed = feedparser.parse(
            io.BytesIO(_repaired(xml).encode()),  # bare bytes would be tried as a file name
            response_headers=headers,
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
