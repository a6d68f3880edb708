"""Turn a feed's items into articles, whether it is RSS, Atom or JSON Feed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from storyline.ingest.articles import make_article
from storyline.ingest.dates import Dates, Moment
from storyline.ingest.document import Document
from storyline.ingest.formats import google_news
from storyline.ingest.outlets import TECHMEME_SITES
from storyline.ingest.reading import DEFAULT_COLLECTION, Reading, ReadOptions, Skip, UnusableError
from storyline.ingest.text import PlainText, plain, shorten
from storyline.ingest.urls import Link, parse_link
from storyline.model import Article, Timing, fingerprint
from storyline.redaction import keys_in, without_keys

_TECHMEME_HOSTS = tuple(f"{site}.com" for site in TECHMEME_SITES)


class Channel(NamedTuple):
    format: str
    title: str
    site: str
    self_link: str
    dates: Sequence[str]  # as written, the best first


class Item(NamedTuple):
    line: int | None
    title: str
    summary: str
    links: Sequence[str]  # the best first
    guid: str
    dates: Sequence[str]
    source_address: str = ""
    source_name: str = ""


def read_items(
    document: Document, options: ReadOptions, channel: Channel, items: Sequence[Item]
) -> Reading:
    dates = Dates(document.source, options, [date for item in items for date in item.dates])
    seen = _first_date(dates, channel.dates, None)
    sighting = Moment(seen.at if seen else datetime.now(UTC).replace(microsecond=0), Timing.SEEN)
    feed = document.address or channel.self_link
    site = parse_link(channel.site, feed)
    home = site.url if site else feed
    keys = document.keys | keys_in(channel.self_link)
    guids = Counter(item.guid for item in items)

    found, skipped, warnings = [], [], []
    for item in items:
        link = _link(item, document.address or home, unique_guid=guids[item.guid] == 1)
        if link and keys:  # a subscriber's feed may repeat the key in every link
            link = parse_link(without_keys(link.url, keys))
        moment = _first_date(dates, item.dates, item.line)
        try:
            found.append((item, _article(item, link, moment or sighting, home, channel.title)))
        except UnusableError as problem:
            skipped.append(problem.at(document.source, item.line))
            continue
        if item.dates and not moment:
            used = "the feed's date" if seen else "the present time"
            reason = f"unusable date, so {used} stands in"
            warnings.append(Skip(document.source, item.line, reason, item.dates[0]))
    titles = defaultdict(set)
    for _, article in found:
        titles[article.id].add(article.title)
    feed_id = fingerprint(site.canonical if site else channel.title, size=4)

    def with_version(item: Item, article: Article) -> Article:
        """Add what tells a rewording from another article, and a newer wording from an older."""
        [version] = article.history
        shares_link = len(titles[article.id]) > 1
        updated = _first_date(dates, item.dates[1:], item.line)
        if version.dated and updated:
            version = replace(version, dated=max(version.dated, updated.utc))
        if seen:
            version = replace(version, seen=seen.utc)
        if item.guid and (shares_link or not _is_address_of(item.guid, article)):
            guid = f"{feed_id}:{fingerprint(item.guid, size=6)}"
            version = replace(version, guid=guid, shares_link=shares_link)
        return article.with_history([version])

    found = [(item, with_version(item, article)) for item, article in found]
    articles = tuple(article for _, article in found)
    reading = Reading(document.source, channel.format, DEFAULT_COLLECTION, articles)
    if found and google_news.is_home(home):
        outlets = {plain(item.source_name): item.source_address for item in items}
        leads = [(article, item.summary) for item, article in found]
        reading = google_news.as_edition(reading, channel.title, home, sighting, leads, outlets)
    return replace(reading, skipped=tuple(skipped), title=channel.title, warnings=tuple(warnings))


def _first_date(dates: Dates, written: Sequence[str], line: int | None) -> Moment | None:
    for value in written:
        with suppress(UnusableError):
            return dates.read(value, line)
    return None


def _is_address_of(guid: str, article: Article) -> bool:
    """The BBC's GUID is the item's address with a fragment, which changes from poll to poll."""
    link = parse_link(guid)
    return link is not None and fingerprint(link.canonical) == article.base_id


def _link(item: Item, base: str, *, unique_guid: bool) -> Link | None:
    """An item's address. Its GUID serves as a last link."""
    for address in item.links:
        if link := parse_link(address, base):
            return link
    return parse_link(item.guid) if unique_guid else None


def _article(item: Item, link: Link | None, moment: Moment, home: str, masthead: str) -> Article:
    title, summary, masthead = item.title, item.summary, item.source_name or masthead
    if link and link.host.endswith(_TECHMEME_HOSTS):
        title, link, summary = _behind_techmeme(summary) or (title, link, summary)
    elif google_news.is_home(home):
        summary = ""  # other outlets' headlines
        masthead = item.source_name or title.rpartition(" - ")[2]
    if not plain(title):  # RSS allows a note with no title
        title = PlainText(shorten(plain(summary), 120))
    return make_article(
        title, link, moment, summary, outlet=item.source_address, feed=home, masthead=masthead
    )


def _behind_techmeme(description: str) -> tuple[str, Link | None, str] | None:
    """Techmeme's items link to Techmeme; the article is the bold link in the description."""
    tree = LexborHTMLParser(description[:30_000])
    anchor, paragraph = tree.css_first("p b > a[href]"), tree.css_first("p:has(b > a[href])")
    if anchor is None or paragraph is None:
        return None
    excerpt = paragraph.text(deep=False).lstrip("\xa0 \n—")
    return anchor.text(), parse_link(anchor.attributes["href"] or ""), excerpt
