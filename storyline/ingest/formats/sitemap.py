"""News sitemaps: a site's list of its latest articles, for search engines."""

import re

from storyline.errors import InputError
from storyline.ingest.document import Document
from storyline.ingest.formats.items import Channel, Item, read_items
from storyline.ingest.formats.splitting import records
from storyline.ingest.reading import Reading, ReadOptions
from storyline.ingest.text import unescaped

_ENTRY = re.compile(r"<(?:\w+:)?url[\s/>]")
_MEDIA_PREFIXES = "image|video"  # whose elements have titles and addresses too


def read(document: Document, options: ReadOptions) -> Reading:
    xml = document.markup()
    if re.search(r"<(?:\w+:)?sitemapindex", document.head):
        raise InputError(
            f"{document.source} is an index of sitemaps; give the news sitemap that it lists."
        )
    entries = records(xml, _ENTRY)[1:]
    items = [
        Item(line, _value(entry, "title"), "", [unescaped(_value(entry, "loc"))], "", [date])
        for line, entry in entries
        if (date := _value(entry, "publication_date"))
    ]
    if entries and not items:
        raise InputError(
            f"{document.source} is a sitemap with no titles or dates of news; give the site's "
            "news sitemap, or its feed."
        )
    channel = Channel("news sitemap", _value(xml, "name"), "", "", [])
    return read_items(document, options, channel, items)


def _value(xml: str, name: str) -> str:
    """The content of the first element of that name, under whichever prefix."""
    element = re.search(
        rf"<(?!(?:{_MEDIA_PREFIXES}):)(?:\w+:)?{name}(?:\s[^<>]*)?>"
        r"\s*+(?:<!\[CDATA\[(.{0,2000}?)]]>\s*+|([^<]*+))<",
        xml,
        re.S,
    )
    return (element[1] or element[2] or "").strip() if element else ""
