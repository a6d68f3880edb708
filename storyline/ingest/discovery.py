"""Find sources to add: presets, OPML lists, and the feeds that a web page links to."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin
from xml.etree.ElementTree import Element, SubElement, indent, tostring

lazy import listparser
lazy from selectolax.lexbor import LexborHTMLParser

from storyline.errors import InputError
from storyline.ingest import ReadOptions, read_document
from storyline.ingest.document import Document, downloaded, load
from storyline.ingest.download import Fetched, fetch
from storyline.ingest.files import is_address
from storyline.ingest.outlets import TECHMEME_SITES
from storyline.ingest.reading import DEFAULT_COLLECTION
from storyline.ingest.text import plain, shorten
from storyline.ingest.urls import Link, parse_link
from storyline.redaction import MASK, keys_in, redact_address, redact_source_text

PRESETS = (*TECHMEME_SITES, "world")

_WORLD = Path(__file__).with_name("world.opml")
_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/feed+json")
_USUAL_PATHS = ("/feed", "/rss", "/feed.xml", "/rss.xml", "/atom.xml", "/index.xml")
_LINK_TAG = re.compile(r"<link\s[^<>]*>", re.I)
_MOST_LINKS = 3


class Offer(NamedTuple):
    """A source that could be added."""

    url: str
    name: str
    collection: str = DEFAULT_COLLECTION
    pages: bool = False  # whether it gives editions
    also_plain: bool = False


def preset(name: str) -> list[Offer]:
    if name == "world":
        return read_opml(str(_WORLD))
    return [Offer(f"https://www.{name}.com/", name.title(), name, pages=True)]


def read_opml(source: str) -> list[Offer]:
    document = load(source)
    text = document.markup().replace("\xa0", " ") if document.encoding else ""
    # The text is already decoded, whatever its declaration says.
    feeds = listparser.parse(text[max(text.find("<opml"), 0) :].encode()).feeds
    listed = ((feed.url.strip().replace("feed://", "http://", 1), feed.title) for feed in feeds)
    offers = [_listed(url, link, title) for url, title in listed if (link := parse_link(url))]
    if not offers:
        raise InputError(f"{document.source} lists no feeds; give an OPML file or a web address.")
    return offers


def _listed(address: str, link: Link, title: str) -> Offer:
    url = address if "@" in address and is_address(address) else link.url  # a link has no login
    name, site = source_name(address, title), link.canonical.removesuffix(".com")
    return Offer(url, name, site, pages=True) if site in TECHMEME_SITES else Offer(url, name)


def write_opml(offers: Iterable[Offer]) -> bytes:
    """A list with a folder for each collection."""
    root = Element("opml", version="2.0")
    SubElement(SubElement(root, "head"), "title").text = "Storyline sources"
    body = SubElement(root, "body")
    folders: dict[str, Element] = {}
    for offer in offers:
        if offer.collection not in folders:
            folders[offer.collection] = SubElement(body, "outline", text=offer.collection)
        attributes = {"type": "rss", "text": offer.name, "title": offer.name, "xmlUrl": offer.url}
        SubElement(folders[offer.collection], "outline", attributes)
    indent(root)
    written: bytes = tostring(root, "utf-8", xml_declaration=True)
    return written + b"\n"


def discover(address: str, trusted: Collection[str]) -> Offer:
    """The source at an address or, if that is an ordinary page, its site's feed."""
    fetched = fetch(address, trusted)
    try:
        return _offer(address, fetched)
    except InputError:
        page = downloaded(address, fetched.body or b"", fetched.address)
        if "<html" not in page.head.lower():
            raise
    for candidate in _candidates(page, fetched.address):
        with suppress(InputError):
            return _offer(candidate, fetch(candidate, trusted))
    raise InputError(f"{page.source} has no feed that can be found; give the feed's own address.")


def _offer(address: str, fetched: Fetched) -> Offer:
    url = fetched.moved_to or address
    document = downloaded(url, fetched.body or b"", fetched.address)
    reading = read_document(document, ReadOptions())
    name = source_name(url, reading.title)
    return Offer(url, name, reading.collection, bool(reading.editions), reading.also_plain)


def source_name(address: str, title: str) -> str:
    """A source's title without its secrets, or else its host."""
    name = redact_source_text(plain(title), [address])
    for key in keys_in(address):
        name = name.replace(key.partition("=")[2], MASK)
    return shorten(name, 100) or host_name(address)


def host_name(address: str) -> str:
    link = parse_link(shown := redact_address(address))
    return link.host.removeprefix("www.") if link else shown


def _candidates(page: Document, address: str) -> Iterator[str]:
    tags = "".join(_LINK_TAG.findall(page.markup()))  # the rest may be too deep to parse quickly
    links = (node.attributes for node in LexborHTMLParser(tags).css("link[href][type]"))
    feeds = [x["href"] or "" for x in links if (x["type"] or "").lower() in _FEED_TYPES]
    feeds.sort(key=lambda href: "comment" in href.lower())
    for href in (*feeds[:_MOST_LINKS], *_USUAL_PATHS):
        with suppress(ValueError):
            yield urljoin(address, href)
