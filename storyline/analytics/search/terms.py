"""Tokenise and stem text for the full-text index, and highlight matches.

Lucene's own English analyser loses "C++", "The Who" and accents' plain spellings, and tells "U.S."
from "US". So the index is given terms that are ready made, and only splits them at spaces.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from storyline.analytics.text.words import stem, words

Phrase = tuple[str, ...]  # one or more index terms, in a row

_SYMBOL = re.compile(r"(?<=\b[A-Za-z])(?:\+\+|#)")
_SPELLED = {"++": "plusplus", "#": "sharp"}
_PIECE = re.compile(r"[^\s\-–—/,;:!?()\[\]\"“”…]*[\w+#]")


def index_words(text: str) -> list[str]:
    if "+" in text or "#" in text:
        text = _SYMBOL.sub(lambda symbol: _SPELLED[symbol[0]], text)
    return words(text)


def index_terms(text: str) -> Phrase:
    """The stem of every word. Stop words stay, because phrases need them.

    >>> index_terms("Erdoğan’s talks with the U.S. on C++")
    ('erdogan', 'talk', 'with', 'the', 'us', 'on', 'cplusplus')
    """
    return tuple(map(stem, index_words(text)))


def highlight(text: str, phrases: Iterable[Sequence[str]]) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it matches one of the phrases.

    >>> highlight("Floods shut the sea wall.", [("flood",), ("sea", "wall")])
    [('Floods', True), (' shut the ', False), ('sea wall', True), ('.', False)]
    """
    located = list(_located(text))
    terms = [term for term, _, _ in located]
    spans = sorted(
        (located[i][1], located[i + len(phrase) - 1][2])
        for phrase in phrases
        for i, term in enumerate(terms)
        if term == phrase[0] and terms[i : i + len(phrase)] == list(phrase)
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
                yield stem(word), *piece.span()
            else:
                yield stem(word), piece.start() + start, piece.start() + start + len(word)
                after = start + (len(word) if word.isascii() else 1)  # pairs of Han overlap
