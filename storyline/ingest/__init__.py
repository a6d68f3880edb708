"""Read files and URLs into articles and editions. This package does not use the database.

A source is loaded as one `Document`, or as many if it is an archive. Each goes to the module in
`formats` that fits its content. Every format makes its articles through `articles` and its editions
through `editions`.
"""

from collections.abc import Mapping
from dataclasses import replace

from storyline.ingest.articles import article_id
from storyline.ingest.document import Document, documents, load
from storyline.ingest.editions import with_articles
from storyline.ingest.files import sources
from storyline.ingest.formats import reader_for
from storyline.ingest.identity import merge
from storyline.ingest.outlet_names import with_domains
from storyline.ingest.reading import Reading, ReadOptions, Skip, spooled_articles
from storyline.model import Article

__all__ = [
    "Document",
    "ReadOptions",
    "Reading",
    "Skip",
    "article_id",
    "documents",
    "identified",
    "read",
    "read_document",
    "sources",
]


def read(source: str, options: ReadOptions) -> Reading:
    """Read a file or an http(s) address that is not an archive."""
    return read_document(load(source), options)


def read_document(document: Document, options: ReadOptions) -> Reading:
    """Raises InputError when all of it is unusable."""
    reading = reader_for(document)(document, options)
    if reading.skipped and not reading.articles:
        raise reading.skipped[0].as_error()
    reading = replace(reading, articles=with_domains(reading.articles))
    parts = (identified(part, merge((), part.articles)) for part in reading.parts())
    if reading.editions:
        return next(parts)
    return replace(reading, articles=spooled_articles(a for part in parts for a in part.articles))


def identified(reading: Reading, merged: Mapping[Article, Article]) -> Reading:
    """The reading with each article as it was merged, in its editions too."""
    by_id = {article.id: merged[article] for article in reading.articles}
    return replace(
        reading,
        articles=tuple({merged[a].id: merged[a] for a in reading.articles}.values()),
        editions=tuple(with_articles(edition, by_id) for edition in reading.editions),
    )
