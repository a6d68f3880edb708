"""Tokenise and stem text for the full-text index, and highlight matches.

Lucene's own English analyser loses "C++", "The Who" and accents' plain spellings, and tells "U.S."
from "US". So the index is given terms that are ready made, and only splits them at spaces.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from storyline.analytics.text.memo import Memo
from storyline.analytics.text.words import stem, term, words

Phrase = tuple[str, ...]  # one or more index terms, in a row

_SYMBOL = re.compile(r"(?<=\b[A-Za-z])(?:\+\+|#)")
_SPELLED = {"++": "plusplus", "#": "sharp"}
_PIECE = re.compile(r"[^\s\-–—/,;:!?()\[\]\"“”…]*[\w+#]")


def index_words(text: str) -> list[str]:
    if "+" in text or "#" in text:
        text = _SYMBOL.sub(lambda symbol: _SPELLED[symbol[0]], text)
    return words(text)


def index_term(word: str) -> str:
    """A word's stem, unless the stemmer would confuse it with an unrelated word.

    >>> [index_term(word) for word in ("hospital", "hospitals", "Hospitality's")]
    ['hospit', 'hospit', 'hospitality']
    """
    return _false_stems().get(word.lower().removesuffix("'s")) or stem(word)


_index_terms = Memo(index_term)


def content_term(word: str) -> str:
    """A word's index term, or "" for a stop word."""
    return term(word) and index_term(word)


@cache
def _false_stems() -> dict[str, str]:
    lines = Path(__file__).with_name("false_stems.txt").read_text("utf-8").splitlines()
    families = [line.split() for line in lines if not line.startswith("#")]
    return {word + end: family[0] for family in families for word in family for end in ("", "s")}


def index_terms(text: str) -> Phrase:
    """The term of every word. Stop words stay, because phrases need them.

    >>> index_terms("Erdoğan’s talks with the U.S. on C++")
    ('erdogan', 'talk', 'with', 'the', 'us', 'on', 'cplusplus')
    """
    return tuple(map(_index_terms.__getitem__, index_words(text)))


def highlight(text: str, phrases: Iterable[Sequence[str]]) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it matches one of the phrases.

    >>> highlight("Floods shut the sea wall.", [("flood",), ("sea", "wall")])
    [('Floods', True), (' shut the ', False), ('sea wall', True), ('.', False)]
    """
    located = list(_located(text))
    terms = [found for found, _, _ in located]
    spans = sorted(
        (located[i][1], located[i + len(phrase) - 1][2])
        for phrase in phrases
        for i, first in enumerate(terms)
        if first == phrase[0] and terms[i : i + len(phrase)] == list(phrase)
    )
    pieces: list[tuple[str, bool]] = []
    done = 0
    for start, end in spans:
        if start > done or not pieces:
            pieces += [(text[done:start], False), ("", True)]
            done = start
        pieces[-1] = pieces[-1][0] + text[done:end], True
        done = max(done, end)
    return [piece for piece in (*pieces, (text[done:], False)) if piece[0]]


def _located(text: str) -> Iterator[tuple[str, int, int]]:
    """Each term with its place. A word that was respelled, like "U.S.", takes its whole piece."""
    for piece in _PIECE.finditer(text):
        written, after = piece[0].replace("’", "'"), 0
        for word in index_words(written):
            if (start := written.find(word, after)) < 0:
                yield index_term(word), *piece.span()
            else:
                yield index_term(word), piece.start() + start, piece.start() + start + len(word)
                after = start + (len(word) if word.isascii() else 1)  # pairs of Han overlap
