"""A Google News feed is a front page: its items are ranked, and each lists related articles."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qs

from selectolax.lexbor import LexborHTMLParser, LexborNode

from storyline.ingest.articles import make_article
from storyline.ingest.dates import Moment
from storyline.ingest.editions import Cluster, make_edition
from storyline.ingest.reading import Reading, UnusableError, collection_name
from storyline.ingest.text import plain
from storyline.ingest.urls import parse_link
from storyline.model import Article

_GOOGLE_NAME = re.compile(r"(?:^| - )Google \w+(?= - |$)")
_GREY = "#6f6f6f"  # the colour of the outlet's name after each headline
_NAME_LENGTH = 60


def is_home(address: str) -> bool:
    return "//news.google." in address


def as_edition(
    reading: Reading,
    title: str,
    home: str,
    seen: Moment,
    leads: Sequence[tuple[Article, str]],
    outlets: Mapping[str, str],
) -> Reading:
    """`leads` come with their descriptions, and `outlets` has the addresses of outlets by name."""
    clusters = [
        Cluster([lead, *_related(lead, description, seen, outlets)]) for lead, description in leads
    ]
    return replace(
        reading,
        format="Google News feed",
        collection=_collection(title, home),
        articles=tuple(article for cluster in clusters for article in cluster.articles),
        editions=(make_edition(seen.utc, clusters),),
        also_plain=True,
    )


def _related(
    lead: Article, description: str, seen: Moment, outlets: Mapping[str, str]
) -> Iterator[Article]:
    for anchor in LexborHTMLParser(description[:100_000]).css("a[href]"):
        link, name = parse_link(anchor.attributes["href"] or ""), _outlet_after(anchor)
        if link and name and not anchor.css_first("img"):
            with suppress(UnusableError):
                article = make_article(
                    anchor.inner_html or "",
                    link,
                    seen,
                    outlet=outlets.get(name) or name,
                    masthead=name,
                )
                if article.id != lead.id:
                    yield article


def _outlet_after(anchor: LexborNode) -> str:
    node = anchor.next
    while node is not None and node.tag == "-text":
        node = node.next
    is_name = node is not None and node.tag == "font" and node.attributes.get("color") == _GREY
    return plain(node.text()) if node is not None and is_name else ""


def _collection(title: str, home: str) -> str:
    """Each section, search and country is a page of its own, such as google-news-sports-us-en."""
    query = parse_qs(home.strip().partition("#")[0].partition("?")[2])
    region = (query.get("ceid") or query.get("ned") or [""])[0]
    section = _GOOGLE_NAME.sub("", plain(title))[:_NAME_LENGTH]
    return collection_name(f"google news {section} {region[:10]}")
