"""A table with one article in each row."""

from collections.abc import Sequence

from storyline.ingest.articles import make_article
from storyline.ingest.boilerplate import bare_title
from storyline.ingest.dates import Dates
from storyline.ingest.document import Document
from storyline.ingest.outlet_names import with_domains
from storyline.ingest.outlets import outlet_of
from storyline.ingest.reading import DEFAULT_COLLECTION, Reading, ReadOptions, UnusableError
from storyline.ingest.tables.columns import Row
from storyline.ingest.tables.tokenized import are_tokenized, detokenized
from storyline.ingest.urls import parse_link

_SAMPLE = 100


def read_articles(document: Document, options: ReadOptions, rows: Sequence[Row]) -> Reading:
    dates = Dates(document.source, options, (row.article_time for row in rows))
    signed = _all_signed(rows)
    tokenized = are_tokenized([row.title for row in rows[:_SAMPLE]])
    articles, names, skipped = [], [], []
    for row in rows:
        try:
            moment = dates.read(row.article_time, row.line)
            link = parse_link(row.url, row.feed if row.url.startswith("/") else None)
            masthead = row.title.rpartition(" - ")[2] if signed and link else ""
            publisher = {"outlet": row.outlet, "feed": row.feed, "masthead": masthead}
            title = detokenized(row.title) if tokenized else row.title
            summary = "" if row.summary in ("[removed]", "[deleted]") else row.summary  # Reddit
            articles.append(make_article(title, link, moment, summary, **publisher))
            names.append(row.outlet)
        except UnusableError as problem:
            skipped.append(problem.at(document.source, row.line))
    found = with_domains(articles, names)
    return Reading(document.source, "article table", DEFAULT_COLLECTION, found, (), tuple(skipped))


def _all_signed(rows: Sequence[Row]) -> bool:
    """Whether the source closes every title with " - Outlet", as NewsAPI's top headlines do.

    Then a name can be dropped even where it is not the domain's, as on a video site.
    """
    sample = rows[:_SAMPLE]
    if not all(" - " in row.title for row in sample):
        return False
    outlets = (outlet_of(parse_link(row.url), row.outlet) for row in sample)
    named = (
        bare_title(r.title, o, r.outlet) != r.title for r, o in zip(sample, outlets, strict=True)
    )
    return 3 * sum(named) > len(sample)
