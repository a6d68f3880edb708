"""Wire copies and republications: which of a chain's articles are the same report.

Two newsrooms often hit on the same short headline, but seldom on the same opening sentence. So
the lede, the start of the summary, is the main evidence, and a headline alone has to be long.
"""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from storyline.analytics.text.kinds import INSTALMENT_GAP, REPUBLICATION_SPAN
from storyline.model import Article, Kind

_LEDE_WORDS = 30
_SHORTEST_LEDE = 10  # anything shorter is a teaser or a stock phrase
_RUN = 5  # ledes are compared only if they share a run of this many words
_RECENT = 8  # articles remembered for each headline and run, which keeps the cost linear

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[^\W{_UNSPACED}]+|[{_UNSPACED}]")
_WIRE_SLUG = re.compile(r"^(?:(?:UPDATE|WRAPUP|CORRECTED|REFILE|RPT)(?: \d+)? ?[-:] ?)+")
_DATELINE = re.compile(r"^[^()]{0,50}\([^()]{2,20}\) ?[-–—]+ ")  # "LIMA, Peru (Agency) — "

_Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Text:
    """An article's wording, without the case, punctuation and datelines that outlets restyle."""

    article: Article
    headline: _Words
    lede: _Words
    keys: tuple[_Words, ...]  # the headline, and each run of the lede


def originals(articles: Sequence[Article]) -> dict[str, str]:
    """Map the id of each copy to the id of the earliest article of the same report.

    An article is a copy when it repeats the wording of an earlier one, within three days of the
    original. Later articles never change the result for earlier ones, and ties in time go by id.

    >>> from datetime import UTC, datetime
    >>> def article(id, title, summary, hour):
    ...     return Article(id, None, title, summary, id, datetime(2024, 5, 6, hour, tzinfo=UTC))
    >>> lede = "A ferry with 200 people aboard ran aground in fog outside the harbour on Monday."
    >>> originals([
    ...     article("wire", "Ferry runs aground in fog", lede, 7),
    ...     article("post", "Ferry aground with 200 aboard", f"SKERRY (Wire) — {lede}", 8),
    ...     article("star", "Ferry runs aground in fog", "Our reporter was on the quay.", 9),
    ... ])
    {'post': 'wire'}
    """
    if len(articles) < 2:
        return {}
    texts = [_text(article) for article in sorted(articles, key=lambda a: (a.at, a.id))]
    recent: dict[_Words, tuple[int, ...]] = {}
    first: dict[str, Article] = {}
    for index, text in enumerate(texts):
        shared = {key: recent[key] for key in filter(recent.__contains__, text.keys)}
        for candidate in sorted(set[int]().union(*shared.values())):
            earlier = texts[candidate]
            original = first.get(earlier.article.id, earlier.article)
            same_outlet = text.article.outlet and text.article.outlet == earlier.article.outlet
            repeats = _is_republication if same_outlet else _is_wire_copy
            if _in_time(original, text.article) and repeats(earlier, text):
                first[text.article.id] = original
                break
        recent.update(dict.fromkeys(text.keys, (index,)))
        recent.update({key: (index, *others)[:_RECENT] for key, others in shared.items()})
    return {copy: original.id for copy, original in first.items() if copy != original.id}


def _is_wire_copy(a: _Text, b: _Text) -> bool:
    """Whether two outlets share more wording than independent reports of an event would."""
    if a.headline == b.headline:
        if not (a.lede and b.lede):
            return len(a.headline) >= 7
        return len(a.headline) >= 13 or _shared_words(a.lede, b.lede) >= 0.6
    return (
        min(len(a.lede), len(b.lede)) >= 15  # there are few ways to state one bare fact
        and _shared_words(a.headline, b.headline) >= 0.25
        and _shared_pairs(a, b) >= 0.75
    )


def _is_republication(a: _Text, b: _Text) -> bool:
    """Whether an outlet ran one report twice.

    Within hours it may have rewritten the headline or the lede. After that both must hold, or
    each day's column, with its fixed title or its stock summary, would be a copy of the last.
    """
    soon = b.article.at - a.article.at < INSTALMENT_GAP
    if a.headline != b.headline:
        return soon and _shared_words(a.headline, b.headline) >= 0.6 and _shared_pairs(a, b) >= 0.85
    if a.lede and b.lede and _shared_pairs(a, b) >= 0.85:
        return True
    return len(a.headline) >= 4 and (soon or not (a.lede and b.lede))


def _in_time(original: Article, copy: Article) -> bool:
    # Tomorrow's digest, column or live blog may have today's wording and still be a new piece.
    serial = copy.kind in (Kind.LIVE, Kind.DIGEST, Kind.RECURRING)
    return copy.at - original.at <= (INSTALMENT_GAP if serial else REPUBLICATION_SPAN)


def _shared_words(a: _Words, b: _Words) -> float:
    return _overlap(set(a), set(b))


def _shared_pairs(a: _Text, b: _Text) -> float:
    """The overlap of two ledes' pairs of adjacent words, which an independent writer breaks up."""
    return _overlap(set(pairwise(a.lede)), set(pairwise(b.lede)))


def _overlap[T](a: Set[T], b: Set[T]) -> float:
    """The share of the smaller set that is in the other, since feeds cut summaries short."""
    return len(a & b) / min(len(a), len(b)) if a and b else 0.0


@lru_cache(maxsize=1 << 13)  # a living chain's articles are compared again at each edition
def _text(article: Article) -> _Text:
    headline = _words(_WIRE_SLUG.sub("", article.title))
    lede = _words(_DATELINE.sub("", article.summary[:300]))[:_LEDE_WORDS]
    # A summary that only repeats the headline is no second piece of evidence.
    lede = lede if len(lede) >= _SHORTEST_LEDE and lede != headline else ()
    runs = zip(*(lede[start:] for start in range(_RUN)), strict=False)
    return _Text(article, headline, lede, (*runs, headline) if headline else tuple(runs))


def _words(text: str) -> _Words:
    return tuple(_WORD.findall(text.casefold().replace(".", "")))  # "U.S." is "US"
