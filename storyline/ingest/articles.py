"""Build an article, with its id, from a source's raw values. Every format uses this."""

from storyline.errors import InputError
from storyline.ingest.boilerplate import bare_summary, bare_title, labelled_opinion
from storyline.ingest.dates import Moment
from storyline.ingest.outlets import outlet_of
from storyline.ingest.reading import UnusableError
from storyline.ingest.redirects import is_google_news
from storyline.ingest.text import plain, shorten
from storyline.ingest.urls import Link, parse_link
from storyline.model import Article, Kind, Timing, fingerprint

TITLE_LENGTH = 500
SUMMARY_LENGTH = 1000
# What NewsAPI and Reddit leave in the place of a title.
_REMOVED = ("[Removed]", "[removed]", "[deleted]", "[deleted by user]", "[ Removed by Reddit ]")


def article_id(url: str) -> str:
    """The base id of the article at this address."""
    link = parse_link(url)
    if link is None:
        raise InputError(f'"{url}" is not a web address; give one that starts with https://.')
    return fingerprint(link.canonical)


def make_article(
    title: str,
    link: Link | None,
    moment: Moment,
    summary: str = "",
    *,
    outlet: str = "",
    feed: str = "",
    masthead: str = "",
) -> Article:
    """Clean a source's raw values into an article.

    `outlet` and `feed` are what the source says of the publisher, and count only when the link
    does not tell. `masthead` is a publisher's name that may be appended to titles.
    """
    publisher = outlet_of(link, outlet, feed)
    title = shorten(plain(title), TITLE_LENGTH)
    kind = Kind.OPINION if labelled_opinion(title) else Kind.REPORT
    title = bare_title(title, publisher, (masthead or outlet)[:TITLE_LENGTH])
    if not title:
        raise UnusableError("no title", link.url if link else "")
    if title in _REMOVED:
        raise UnusableError("removed by its source")
    if summary:
        summary = shorten(bare_summary(plain(summary), title), SUMMARY_LENGTH)
        if link and is_google_news(link.url) and summary.startswith(title):
            summary = ""  # a list of this headline and other outlets'
    # Some sources give every item the outlet's home page, which identifies none of them.
    if link and not link.is_home_page:
        identity = fingerprint(link.canonical)
    else:
        identity = id_without_link(publisher, title, _day(moment))
    url = link.url if link else None
    at = moment.utc.replace(microsecond=0)  # the graph keeps times to the second
    article = Article(identity, url, title, summary, publisher, at, moment.timing, kind)
    # Until `identity.merge` has compared them, addresses with other marks are other articles.
    return (
        article.with_id(fingerprint(identity, repr(link.marks))) if link and link.marks else article
    )


def id_without_link(outlet: str | None, title: str, day: str = "") -> str:
    return fingerprint(outlet or "", title.casefold(), day)


def _day(moment: Moment) -> str:
    if moment.timing is Timing.SEEN:  # a sighting tomorrow must give the same id
        return ""
    return (moment.at if moment.timing is Timing.DAY else moment.utc).date().isoformat()
