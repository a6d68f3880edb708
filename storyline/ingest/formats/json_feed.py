"""JSON Feed, and RSS written as JSON."""

from collections.abc import Mapping
from typing import Any

from storyline.ingest.document import Document
from storyline.ingest.formats.items import Channel, Item, read_items
from storyline.ingest.reading import Reading, ReadOptions
from storyline.ingest.text import PlainText


def read_feed(document: Document, options: ReadOptions, value: Mapping[str, Any]) -> Reading:
    header = rss.get("channel") if isinstance(rss := value.get("rss"), dict) else value
    header = header if isinstance(header, dict) else {}
    entries = header.get("items", header.get("item", []))
    channel = Channel(
        "JSON feed",
        _first(header, "title"),
        _first(header, "home_page_url", "link"),
        _first(header, "feed_url"),
        _all(header, "lastBuildDate", "pubDate"),
    )
    items = [
        Item(
            getattr(entry, "line", None),
            _first(entry, "title"),
            _first(entry, "summary", "description")
            or PlainText(_first(entry, "content_text"))
            or _first(entry, "content_html"),
            _all(entry, "url", "link", "external_url"),
            _first(entry, "id", "guid"),
            _all(entry, "date_published", "pubDate", "date_modified"),
        )
        for entry in (entries if isinstance(entries, list) else [entries])
        if isinstance(entry, dict)
    ]
    return read_items(document, options, channel, items)


def _all(values: Mapping[str, Any], *keys: str) -> list[str]:
    return [text for key in keys if isinstance(text := values.get(key), str) and text.strip()]


def _first(values: Mapping[str, Any], *keys: str) -> str:
    return next(iter(_all(values, *keys)), "")
