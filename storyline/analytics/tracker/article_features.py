"""The terms and embeddings of one article. They do not depend on the rest of the window."""

import re
from collections.abc import Sequence
from itertools import islice
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from storyline.analytics.text.embeddings import embed
from storyline.analytics.text.languages import language_of
from storyline.analytics.text.memo import by_language
from storyline.analytics.text.words import is_unspaced, term, words
from storyline.model import Article

# News says what happened first. Reading no further also puts full text on a par with a feed item.
OPENING_WORDS = 50
WORDS_PER_PAIR = 0.4  # of characters, in a script without spaces
SPARE_ENTRIES = 5000  # cached beside the last window's, for other collections

UNKNOWN_CASE, LOWER, CAPITAL = range(3)

_URL = re.compile(r"https?://\S*")


class ArticleFeatures(NamedTuple):
    language: str
    terms: tuple[str, ...]  # distinct, with the title's first
    in_title: int  # how many of the terms
    length: float  # in words
    cases: bytes  # how each term is written
    meanings: NDArray[np.float32]  # two rows: the embeddings of the title and of the summary


type _Key = tuple[str, str, str | None]

_cache: dict[_Key, ArticleFeatures] = {}
_lock = Lock()


def features_of(articles: Sequence[Article]) -> list[ArticleFeatures]:
    """Each article's features. The last call's are cached, since windows overlap."""
    keys = [(a.title, a.summary[: 12 * OPENING_WORDS], a.language) for a in articles]
    with _lock:
        known = {key: _cache.pop(key) for key in set(keys) & _cache.keys()}
        for stale in list(islice(_cache, max(0, len(_cache) - SPARE_ENTRIES))):
            del _cache[stale]
        missing = {key: a for key, a in zip(keys, articles, strict=True) if key not in known}
        known.update(zip(missing, _extract(list(missing.values())), strict=True))
        _cache.update(known)
    return [known[key] for key in keys]


def _extract(articles: list[Article]) -> list[ArticleFeatures]:
    titles = [_opening(article.title) for article in articles]
    summaries = [_opening(article.summary) for article in articles]
    embedded = np.stack([embed(titles), embed(summaries)], axis=1)
    found = []
    for article, title, summary, meanings in zip(
        articles, titles, summaries, embedded, strict=True
    ):
        language = article.language or language_of(article) or "en"
        cases = _term_cases(title, language)
        in_title = len(cases)
        cases |= _term_cases(summary, language)
        length: float = len(cases)
        if not "".join(cases).isascii():
            length = sum(WORDS_PER_PAIR if is_unspaced(each) else 1 for each in cases)
        # The rows are copied because a view would keep its whole batch in memory.
        found.append(
            ArticleFeatures(
                language, tuple(cases), in_title, length, bytes(cases.values()), meanings.copy()
            )
        )
    return found


def _opening(text: str) -> str:
    """The first words of a text, without URLs."""
    return " ".join(_URL.sub("", text[: 12 * OPENING_WORDS]).split()[:OPENING_WORDS])


def _term_cases(text: str, language: str) -> dict[str, int]:
    """The terms of a text, and whether each has a capital.

    A capital says nothing on the first word, or in Title Case.

    >>> list(_term_cases("Floods reach the Lorn", "en").values()) == [UNKNOWN_CASE, LOWER, CAPITAL]
    True
    >>> set(_term_cases("Floods Reach the Lorn", "en").values()) == {UNKNOWN_CASE}
    True
    """
    content = list(filter(None, map(_term_and_case(language), words(text))))
    if not content:
        return {}
    terms, cases = zip(*content, strict=True)
    if cases.count(LOWER) <= len(cases) / 5:
        return dict.fromkeys(terms, UNKNOWN_CASE)
    return dict(zip(terms, (UNKNOWN_CASE, *cases[1:]), strict=True))


@by_language
def _term_and_case(word: str, language: str) -> tuple[str, int] | None:
    case = CAPITAL if word[0].isupper() else LOWER if word[0].islower() else UNKNOWN_CASE
    return (stem, case) if (stem := term(word, language)) else None
