"""Parse a search into a tree of words and operators. No input is a syntax error."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from storyline.analytics.search.terms import Phrase, index_terms, index_words
from storyline.analytics.text.words import term
from storyline.errors import InputError

LONGEST = 1000  # characters
MOST_WORDS = 100
DEEPEST = 10
NAME_WEIGHT = 1.5  # of a capitalised word, in ranking

_TOKEN = re.compile(
    r"""(?P<minus>(?<![^\s(])-(?=[\w"“(]))|["“”](?P<quoted>[^"“”]*)["“”]?|[()]|[^\s()"“”–—]+"""
)


@dataclass(frozen=True)
class Words:
    phrase: Phrase
    is_stop_word: bool = False
    weight: float = field(default=1, compare=False)


@dataclass(frozen=True)
class Not:
    part: Query


@dataclass(frozen=True)
class All:
    parts: tuple[Query, ...]


@dataclass(frozen=True)
class Either:
    parts: tuple[Query, ...]


Query = Words | Not | All | Either


def parse(text: str) -> Query | None:
    """Read words, "phrases", AND, OR, NOT or -, and brackets. None if there is no word in it.

    NOT binds tightest and OR loosest. An unclosed quote or bracket runs to the end, and a stray
    operator is ignored. Words joined by punctuation, like AT&T and 9/11, are phrases.

    >>> [words.phrase for words in wanted(parse('9/11 -film OR "sea wall'))]
    [('9', '11'), ('sea', 'wall')]
    """
    if len(text) > LONGEST or len(index_words(text)) > MOST_WORDS:
        raise InputError(f"A search has at most {LONGEST} characters and {MOST_WORDS} words.")
    return _group(_TOKEN.finditer(text), depth=0)


def is_plain(text: str) -> bool:
    """Whether a search is bare words, with no quote or operator. Brackets alone do not count."""
    return not any(
        token["minus"] or token["quoted"] is not None or token[0] in ("AND", "OR", "NOT")
        for token in _TOKEN.finditer(text)
    )


def wanted(query: Query | None, negated: bool = False) -> Iterator[Words]:
    """The words and phrases that count for a match."""
    match query:
        case Words() if not negated:
            yield query
        case Not(part):
            yield from wanted(part, not negated)
        case All(parts) | Either(parts):
            for part in parts:
                yield from wanted(part, negated)


def _group(tokens: Iterator[re.Match[str]], depth: int) -> Query | None:
    if depth > DEEPEST:
        raise InputError(f"A search has brackets at most {DEEPEST} deep.")
    choices: list[list[Query]] = [[]]
    negated = False
    for token in tokens:
        if token[0] == ")" and depth:
            break
        if token["minus"] or token[0] == "NOT":
            negated = not negated
        elif token[0] == "OR":
            choices.append([])
        elif token[0] != "AND":
            if part := _group(tokens, depth + 1) if token[0] == "(" else _words(token):
                choices[-1].append(Not(part) if negated else part)
            negated = False
    parts = tuple(_conjunction(choice) for choice in choices if choice)
    return Either(parts) if len(parts) > 1 else next(iter(parts), None)


def _words(token: re.Match[str]) -> Words | None:
    if not (words := index_words(token[0])):
        return None
    if token["quoted"] is not None:
        return Words(index_terms(token[0]))
    # Lucene weighs a phrase by all its terms, but "COVID-19" is one word.
    weight = (NAME_WEIGHT if token[0].istitle() else 1) / len(words)
    return Words(index_terms(token[0]), len(words) == 1 and not term(words[0]), weight)


def _conjunction(parts: list[Query]) -> Query:
    """Stop words are dropped, unless they are all there is, as in The Who."""
    stop_words = [part for part in parts if isinstance(part, Words) and part.is_stop_word]
    kept = [part for part in parts if part not in stop_words]
    if stop_words and all(isinstance(part, Not) for part in kept):
        kept.insert(0, Words(tuple(word.phrase[0] for word in stop_words)))
    return All(tuple(kept)) if len(kept) > 1 else kept[0]
