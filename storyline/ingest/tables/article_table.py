"""A table with one article in each row."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from storyline.ingest.articles import make_article
from storyline.ingest.boilerplate import bare_title
from storyline.ingest.dates import Dates, Moment
from storyline.ingest.document import Document
from storyline.ingest.outlet_names import with_domains
from storyline.ingest.outlets import outlet_of
from storyline.ingest.reading import (
    DEFAULT_COLLECTION,
    Reading,
    ReadOptions,
    Skip,
    UnusableError,
    spooled_articles,
)
from storyline.ingest.tables.columns import Row
from storyline.ingest.tables.tokenized import are_tokenized, detokenized
from storyline.ingest.urls import parse_link
from storyline.model import Article

_SAMPLE = 100


def read_articles(document: Document, options: ReadOptions, rows: Collection[Row]) -> Reading:
    dates = Dates(document.source, options, (row.article_time for row in rows))
    sample = list(islice(rows, _SAMPLE))
    signed = _all_signed(sample)
    tokenized = are_tokenized([row.title for row in sample])
    skipped: list[Skip] = []
    stated: set[tuple[str, str | None]] = set()  # outlets, as written and as found

    def articles() -> Iterator[Article]:
        for row in rows:
            try:
                moment = dates.read(row.article_time, row.line)
                article = _article(row, moment, signed, tokenized)
            except UnusableError as problem:
                skipped.append(problem.at(document.source, row.line))
                continue
            stated.add((row.outlet, article.outlet))
            yield article

    found = with_domains(spooled_articles(articles()), stated)
    return Reading(document.source, "article table", DEFAULT_COLLECTION, found, (), tuple(skipped))


def _article(row: Row, moment: Moment, signed: bool, tokenized: bool) -> Article:
    link = parse_link(row.url, row.feed if row.url.startswith("/") else None)
    masthead = row.title.rpartition(" - ")[2] if signed and link else ""
    title = detokenized(row.title) if tokenized else row.title
    summary = "" if row.summary in ("[removed]", "[deleted]") else row.summary  # Reddit
    return make_article(
        title, link, moment, summary, outlet=row.outlet, feed=row.feed, masthead=masthead
    )


def _all_signed(sample: Sequence[Row]) -> bool:
    """Whether the source closes every title with " - Outlet", as NewsAPI's top headlines do.

    Then a name can be dropped even where it is not the domain's, as on a video site.
    """
    if not all(" - " in row.title for row in sample):
        return False
    outlets = (outlet_of(parse_link(row.url), row.outlet) for row in sample)
    named = (
        bare_title(r.title, o, r.outlet) != r.title for r, o in zip(sample, outlets, strict=True)
    )
    return 3 * sum(named) > len(sample)
