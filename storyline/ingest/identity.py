"""Deduplicate articles: decide whether two with one canonical URL are versions of one article.

Two readings with one canonical URL are one article unless they conflict: each gives another value
for the same mark (a parameter such as `cid`, or a fragment), or another GUID in the same feed.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from datetime import timedelta
from itertools import count, islice, product

from storyline.ingest.urls import names_an_article
from storyline.ingest.versions import combine, marks, version_key
from storyline.model import Article, Timing, Version, fingerprint

_WORD = re.compile(r"\w{4,}|\d+")
_SAME_NOTICE = timedelta(days=1)  # beyond which one title under two marks is two articles
_REWORDING = timedelta(days=3)
_COMPARED = 20  # of the articles that share a canonical URL, the latest


def merge(known: Iterable[Article], incoming: Iterable[Article]) -> dict[Article, Article]:
    """For each incoming reading, the article that it belongs to, with all readings combined.

    Known articles keep their ids. A new one takes its base id if that is free.
    """
    stored, readings = defaultdict(list), defaultdict(list)
    for article in known:
        stored[article.base_id].append(article)
    for article in dict.fromkeys(incoming):
        readings[article.base_id].append(article)

    merged = {}
    for base_id, group in readings.items():
        if len(group) == 1 and base_id not in stored:
            merged[group[0]] = group[0].with_id(base_id)
        else:
            merged |= _merge_group(stored[base_id], group)
    return merged


def _merge_group(known: Sequence[Article], incoming: Sequence[Article]) -> dict[Article, Article]:
    articles = {article.id: article for article in sorted(known, key=lambda a: a.at)}
    by_title: defaultdict[str, dict[str, None]] = defaultdict(dict)  # ids, as an ordered set
    for article in articles.values():
        for version in article.history:
            by_title[version.title][article.id] = None

    ids = {}
    # Familiar titles go first, so that a stored article learns its marks before others are judged.
    for reading in sorted(incoming, key=lambda a: (a.title not in by_title, a.at)):
        latest = islice(reversed(articles), _COMPARED)
        candidates = [articles[id] for id in dict.fromkeys([*by_title[reading.title], *latest])]
        keys = set(map(version_key, reading.history))
        matches = [
            article
            for article in map(articles.__getitem__, by_title[reading.title])
            if keys.intersection(map(version_key, article.history))
        ] or [article for article in candidates if _is_same(article, reading)]
        if matches:
            article = combine(max(matches, key=lambda a: _closeness(a, reading)), reading)
        else:
            article = reading.with_id(reading.base_id)
            article = article.with_id(free_id(article, articles, reading.title))
        articles[article.id], ids[reading] = article, article.id
        for version in reading.history:
            by_title[version.title][article.id] = None
    return {reading: articles[id] for reading, id in ids.items()}


def free_id(article: Article, taken: Container[str], salt: str) -> str:
    """The article's id or, if that is taken, another that is made from it."""
    if article.id not in taken:
        return article.id
    others = (fingerprint(article.id, salt, str(attempt)) for attempt in count())
    return next(id for id in others if id not in taken)


def _is_same(known: Article, reading: Article) -> bool:
    pairs = list(product(known.history, reading.history))
    undated = Timing.SEEN in (known.timing, reading.timing)
    apart = timedelta() if undated else abs(known.at - reading.at)
    same_title = any(old.title.casefold() == new.title.casefold() for old, new in pairs)
    reworded = same_title or (
        apart <= _REWORDING and any(_is_rewording(old.title, new.title) for old, new in pairs)
    )

    if _conflict(*(map(marks, article.history) for article in (known, reading))):
        # In an address that already names an article, a fragment is mostly a place in it.
        lenient = names_an_article(reading.url or "")
        if not (reworded if lenient else same_title and apart < _SAME_NOTICE):
            return False
    if _conflict(*(map(_guid, article.history) for article in (known, reading))):
        # Some feeds change the GUID at every edit, but they do not list both versions at once.
        listed_together = any(old.shares_link or new.shares_link for old, new in pairs)
        return same_title if listed_together else reworded
    return True


def _guid(version: Version) -> dict[str, str]:
    feed, _, guid = version.guid.partition(":")
    return {feed: guid} if guid else {}


def _conflict(known: Iterable[dict[str, str]], incoming: Iterable[dict[str, str]]) -> bool:
    """Whether both have values for some mark, and none in common."""
    old, new = ({pair for each in side for pair in each.items()} for side in (known, incoming))
    return bool((dict(old).keys() & dict(new).keys()) - dict(old & new).keys())


def _is_rewording(one: str, other: str) -> bool:
    """Whether two titles share half of their words, and differ in more than a number.

    >>> _is_rewording("John Smith arrested", "Police clear John Smith")
    True
    >>> _is_rewording("Version 11 is out", "Version 12 is out")
    False
    """
    first, second = _words(one), _words(other)
    only_numbers = all(word.isdigit() for word in first ^ second)
    return 2 * len(first & second) >= max(min(len(first), len(second)), 3) and not only_numbers


def _closeness(known: Article, reading: Article) -> tuple[int, bool, int]:
    old, new = (
        {pair for v in article.history for pair in (marks(v) | _guid(v)).items()}
        for article in (known, reading)
    )
    same_title = any(version.title == reading.title for version in known.history)
    return len(old & new), same_title, len(_words(known.title) & _words(reading.title))


def _words(title: str) -> set[str]:
    return set(_WORD.findall(title.casefold()))
