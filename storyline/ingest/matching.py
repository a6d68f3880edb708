"""Match articles by outlet, title and time, where their addresses cannot tell that they are one.

A Google News link hides the publisher's address. And an article that was stored from a poorer
reading, with no link or a garbled one, has another id than a better reading gives.
"""

import html
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta

from storyline.ingest.outlet_names import is_same_outlet
from storyline.ingest.outlets import is_database
from storyline.ingest.text import plain
from storyline.ingest.urls import Link, is_opaque, parse_link
from storyline.model import Article, Timing

WINDOW = timedelta(days=2)  # the most by which the times of a match differ
_EXACT_WINDOW = timedelta(hours=20)  # less than a day, so that a daily column's issues stay apart
# Punctuation and accented Latin letters are what a poor reading garbles.
_UNRELIABLE = re.compile(r"[\W_\x80-\u02ff]")


def title_key(title: str) -> str:
    return _UNRELIABLE.sub("", plain(title).casefold())


def with_shared_bases(
    stored: Collection[Article], read: Sequence[Article]
) -> tuple[list[Article], list[Article]]:
    """Both lists, in order, with one base id for each match: that of the better address.

    `identity.merge` then takes a match for versions of one article. Stored ids do not change.
    """
    bases = {article.base_id for article in stored}
    # An article that was matched earlier still has the id of its first address.
    moved = {a.id: a.base_id for a in stored if a.id not in bases}
    unknown = [a for a in read if a.base_id not in bases and a.base_id not in moved]
    rereads = {moved.get(article.base_id, article.base_id) for article in read}
    unread = {article.id for article in stored if article.base_id not in rereads}
    rebased = {article.id: article for article in stored}

    if unread or any(is_opaque(article.url) for article in (*stored, *unknown)):
        by_title = defaultdict(list)
        for article in (*stored, *unknown):
            for key in {title_key(version.title) for version in article.history} - {""}:
                by_title[key].append(article)
        for new in unknown:
            others = sorted(
                (a for a in by_title[title_key(new.title)] if a.base_id != new.base_id),
                key=lambda other: abs(other.at - new.at),
            )
            if copy := next((a for a in others if _is_copy(new, a)), None):
                moved[new.base_id] = copy.base_id
                continue
            for old in others:
                if new.base_id in bases or rebased.get(old.id) is not old:
                    continue
                if _is_copy(old, new):
                    rebased[old.id] = replace(old, variant_of=new.base_id)
                elif old.id in unread and _is_misreading(old, new):
                    corrected = replace(old, url=new.url, outlet=new.outlet or old.outlet)
                    rebased[old.id] = replace(corrected, variant_of=new.base_id)
                else:
                    continue
                moved[old.base_id] = new.base_id
                bases.add(new.base_id)

    def with_base(article: Article) -> Article:
        base = article.base_id
        for _ in range(3):  # from a first address to a stored base, and on to a new one
            base = moved.get(base, base)
        return article if base == article.base_id else replace(article, id=base, variant_of=None)

    return list(rebased.values()), list(map(with_base, read))


def _is_copy(hidden: Article, published: Article) -> bool:
    """Whether the first is Google News's link to the second."""
    exact = hidden.timing is published.timing is Timing.EXACT
    return (
        is_opaque(hidden.url)
        and not is_opaque(published.url)
        and abs(hidden.at - published.at) <= (_EXACT_WINDOW if exact else WINDOW)
        and is_same_outlet(hidden.outlet, published.outlet)
        and _address(published) is not None
    )


def _is_misreading(old: Article, new: Article) -> bool:
    """Whether two articles with one title are a poorer and a better reading of the same item."""
    before, after = _address(old), _address(new)
    if before:
        return old.at == new.at and after is not None and _is_garbled(before, after)
    # A database's table names the publishing company too, which may have stood for the outlet.
    from_database = after is not None and is_database(after.host) and old.summary == new.summary
    if old.outlet and not from_database and not is_same_outlet(old.outlet, new.outlet):
        return False
    if after is None and new.timing is not old.timing:
        same_day = old.timing is Timing.DAY and old.at <= new.at < old.at + timedelta(days=1)
        return same_day or old.timing is Timing.SEEN
    return old.at == new.at


def _is_garbled(old: Link, new: Link) -> bool:
    """Whether a parameter was taken for an entity, or a relative link joined to a wrong base."""
    name = new.canonical.rpartition("/")[2]
    same_name = old.host == new.host and old.canonical.endswith(f"/{name}")
    return same_name or old.url == html.unescape(new.url)


def _address(article: Article) -> Link | None:
    link = parse_link(article.url or "")
    return None if link is None or link.is_home_page else link
