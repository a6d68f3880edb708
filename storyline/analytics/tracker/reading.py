"""What the tracker reads in one article, whatever else is in the window."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse, islice
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from storyline.analytics.text.embeddings import embed, unit_vectors
from storyline.analytics.text.words import term, words
from storyline.analytics.tracker.languages import is_function_word, is_latin, spelling
from storyline.model import Article

# News says what happened first. Reading no further also puts full text on a par with a feed item.
OPENING_WORDS = 50
SUMMARY_MEANING_WEIGHT = 0.7
SPARE_READINGS = 5000  # kept beside the last window's, for other collections

UNTOLD, LOWER, CAPITAL = range(3)


class Reading(NamedTuple):
    terms: tuple[str, ...]  # distinct, with the title's first
    in_title: int
    capitals: bytes  # how each term is written
    meaning: NDArray[np.float32]


_remembered: dict[tuple[str, str], Reading] = {}
_lock = Lock()


def read(articles: Sequence[Article]) -> list[Reading]:
    """Read each article. The last call's readings are remembered, since windows overlap."""
    texts = [(article.title, article.summary[: 12 * OPENING_WORDS]) for article in articles]
    with _lock:
        known = {text: _remembered.pop(text) for text in set(texts) & _remembered.keys()}
        for stale in list(islice(_remembered, max(0, len(_remembered) - SPARE_READINGS))):
            del _remembered[stale]
        unread = [text for text in dict.fromkeys(texts) if text not in known]
        known.update(zip(unread, _read_afresh(unread), strict=True))
        _remembered.update(known)
    return [known[text] for text in texts]


class _Passage(NamedTuple):
    terms: tuple[str, ...]
    capitals: tuple[int, ...]
    # In lower case, or a headline in Title Case would be cut into other tokens than its twin.
    words: tuple[str, ...]


def _read_afresh(texts: list[tuple[str, str]]) -> list[Reading]:
    titles = [_passage(title) for title, _ in texts]
    summaries = [_passage(summary) for _, summary in texts]
    meanings = _meanings(titles) + SUMMARY_MEANING_WEIGHT * _meanings(summaries)
    readings = []
    for title, summary, meaning in zip(titles, summaries, meanings, strict=True):
        capitals = dict(zip(title.terms, title.capitals, strict=True))
        in_title = len(capitals)
        capitals.update(zip(summary.terms, summary.capitals, strict=True))
        # The row is copied because a view would keep its whole batch in memory.
        readings.append(
            Reading(tuple(capitals), in_title, bytes(capitals.values()), meaning.copy())
        )
    return readings


def _meanings(passages: list[_Passage]) -> NDArray[np.float32]:
    """A unit vector for each passage: the embedding of its Latin words, and the rest's spelling."""
    texts = [" ".join(passage.words) for passage in passages]
    unembedded = {}
    for row, text in enumerate(texts):
        if not text.isascii() and (rest := list(filterfalse(is_latin, passages[row].words))):
            texts[row] = " ".join(filter(is_latin, passages[row].words))
            unembedded[row] = rest
    meanings = embed(texts)
    for row, rest in unembedded.items():
        meanings[row] *= np.sqrt(len(passages[row].words) - len(rest))
        meanings[row] += spelling(rest)
    return unit_vectors(meanings)


def _passage(text: str) -> _Passage:
    """The opening words of a text, less stop words.

    A capital says nothing on the first word, or in Title Case.

    >>> _passage("Floods reach the Lorn").capitals == (UNTOLD, LOWER, CAPITAL)
    True
    >>> _passage("Floods Reach the Lorn").capitals == (UNTOLD, UNTOLD, UNTOLD)
    True
    """
    content = list(filter(None, map(_word, words(text)[:OPENING_WORDS])))
    if not content:
        return _Passage((), (), ())
    terms, capitals, lowered = zip(*content, strict=True)
    if capitals.count(LOWER) <= len(capitals) / 5:
        capitals = (UNTOLD,) * len(capitals)
    return _Passage(terms, (UNTOLD, *capitals[1:]), lowered)


@lru_cache(maxsize=1 << 17)
def _word(word: str) -> tuple[str, int, str] | None:
    if not term(word) or is_function_word(word):
        return None
    capital = CAPITAL if word[0].isupper() else LOWER if word[0].islower() else UNTOLD
    return term(word), capital, word.lower()
