"""Boil a chain's articles down to its commonest terms and one embedding."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import mode

import numpy as np
from scipy.sparse import csr_array

from storyline.analytics.text.embeddings import sum_tokens
from storyline.analytics.text.languages import language_of
from storyline.analytics.text.memo import by_language
from storyline.analytics.text.words import term, terms, without_urls, words
from storyline.model import Article
from storyline.model.chain_documents import Wording

ARTICLES = 8
TERMS = 48
TITLE_CHARACTERS = 400
SUMMARY_CHARACTERS = 240  # news says what happened first
SUMMARY_WEIGHT = 0.5
NAMES = 8

# These say what form a piece takes, and would make one theme of all videos.
FURNITURE = frozenset(
    terms(
        "watch video listen podcast photo picture footage live latest update news briefing "
        "analysis opinion exclusive explainer highlights happened continue reading "
        "article url comments"
    )
)
_CAPITALISED = r"[A-ZÀ-ÖØ-ÞΑ-ΩА-Я][\w-]+"
_NAME = re.compile(rf"\b{_CAPITALISED}(?: (?:of |de |al-)?{_CAPITALISED})+")


def spread[T](items: Sequence[T], count: int = ARTICLES) -> list[T]:
    """Up to `count` items, evenly spaced from the first to the last.

    >>> spread(range(100), 4)
    [0, 33, 66, 99]
    """
    if len(items) <= count:
        return list(items)
    return [items[i * (len(items) - 1) // (count - 1)] for i in range(count)]


def wordings(chains: Sequence[Sequence[Article]]) -> list[Wording]:
    """The wording of each chain's articles. Each depends on those articles alone.

    A term's weight is the mean over the articles of 1 in a title, 0.5 in a summary alone, and
    otherwise 0. The embedding is the sum of the terms' word vectors under those weights.
    """
    tallies = [_tally(articles) for articles in chains]
    meanings = _meanings(tallies)
    return [
        Wording(
            terms=tuple(tally),
            words=tuple(word for _, _, word in tally.values()),
            weights=bytes(weight for weight, _, _ in tally.values()),
            capitals=bytes(capital % 256 for _, capital, _ in tally.values()),
            meaning=meaning,
            names=_names(articles),
            language=mode(list(map(_language, articles)) or ["en"]),
        )
        for articles, tally, meaning in zip(chains, tallies, meanings, strict=True)
    ]


# For each term: its weight out of 255, how it is capitalised, and the word as written.
_Tally = dict[str, tuple[int, int, str]]


def _tally(articles: Sequence[Article]) -> _Tally:
    weights: dict[str, float] = {}
    votes: dict[str, int] = {}
    written: dict[tuple[str, int], str] = {}
    for article in articles:
        language = _language(article)
        title = _read(article.title, TITLE_CHARACTERS, language)
        summary = _read(article.summary, SUMMARY_CHARACTERS, language)
        used = {stem: SUMMARY_WEIGHT for stem, _, _ in summary} | {stem: 1 for stem, _, _ in title}
        for stem, weight in used.items():
            weights[stem] = weights.get(stem, 0) + weight
        for stem, capital, word in title + summary:
            votes[stem] = votes.get(stem, 0) + capital
            written.setdefault((stem, capital), word)

    tally = {}
    for stem in sorted(weights, key=weights.__getitem__, reverse=True)[:TERMS]:
        capital = (votes[stem] > 0) - (votes[stem] < 0)
        word = written.get((stem, capital)) or written[stem, 1]
        tally[stem] = max(1, round(255 * weights[stem] / len(articles))), capital, word
    return tally


def _language(article: Article) -> str:
    return article.language or language_of(article) or "en"


def _read(text: str, limit: int, language: str) -> list[tuple[str, int, str]]:
    """The term, capital and spelling of each word that says something, up to `limit` characters.

    A capital says nothing on the first word, or in Title Case.

    >>> _read("Floods reach Lorn's mill", 80, "en")[:3]
    [('flood', 0, 'Floods'), ('reach', -1, 'reach'), ('lorn', 1, 'Lorn')]
    >>> _read("Floods Reach Lorn", 15, "en")
    [('flood', 0, 'Floods'), ('reach', 0, 'Reach')]
    >>> _read("Article URL: https://post.example/floods", 80, "en")
    []
    """
    text = without_urls(text)
    whole = words(text[:limit])[: -1 if len(text) > limit else None]
    found = list(filter(None, map(_word(language), whole)))
    in_lower_case = [capital for _, capital, _ in found].count(-1)
    first_is_found = bool(found and _word(language)(whole[0]))
    doubtful = int(first_is_found) if in_lower_case > len(found) / 5 else len(found)
    found[:doubtful] = [(stem, min(capital, 0), word) for stem, capital, word in found[:doubtful]]
    return found


@by_language
def _word(word: str, language: str) -> tuple[str, int, str] | None:
    stem = term(word, language)
    capital = word[0].isupper() - word[0].islower()
    idle = not stem or stem in FURNITURE or stem.startswith("0")  # as in a running time, 00:01:05
    return None if idle else (stem, capital, word.removesuffix("'s"))


def _names(articles: Sequence[Article]) -> tuple[str, ...]:
    """The commonest runs of capitalised words."""
    texts = (
        t for a in articles for t in (a.title[:TITLE_CHARACTERS], a.summary[:SUMMARY_CHARACTERS])
    )
    runs = Counter(
        name for text in texts if not in_title_case(text) for name in _NAME.findall(text)
    )
    return tuple(name for name, _ in runs.most_common(NAMES))


def in_title_case(text: str) -> bool:
    long_words = [word for word in text.split() if len(word) > 3]
    return sum(map(str.islower, long_words)) <= len(long_words) / 5


def _meanings(tallies: Sequence[_Tally]) -> list[bytes]:
    spoken = [[word.lower() for _, _, word in tally.values()] for tally in tallies]
    vocabulary = sorted({word for chain in spoken for word in chain})
    column = {word: index for index, word in enumerate(vocabulary)}
    weights = csr_array(
        (
            np.array([weight for tally in tallies for weight, _, _ in tally.values()], np.float32),
            np.array([column[word] for chain in spoken for word in chain], np.int32),
            np.cumsum([0, *map(len, spoken)]),
        ),
        shape=(len(tallies), len(vocabulary)),
    )
    sums = weights @ sum_tokens(vocabulary)
    scale = 127 / np.maximum(np.abs(sums).max(axis=1, keepdims=True), 1e-9)
    return [row.tobytes() for row in np.rint(sums * scale).astype(np.int8)]
