"""Fetch an article's web page and extract its main text."""

import warnings

lazy import trafilatura

from storyline.ingest.crawler import Crawler
from storyline.ingest.document import Document
from storyline.ingest.text import shorten, without_controls

LONGEST = 20_000  # characters

# trafilatura sets up a downloader of its own, which we do not use.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")


def full_text(crawler: Crawler, url: str) -> str:
    """The page's main text on one line; empty if it has none. Raises InputError if not fetched."""
    fetched = crawler.fetch(url)
    page = Document(url, fetched.body or b"", fetched.address)
    if page.encoding is None:
        return ""
    text = trafilatura.extract(page.markup(), include_comments=False, include_tables=False) or ""
    return shorten(without_controls(" ".join(text.split())), LONGEST)
