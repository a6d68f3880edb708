"""Cutting text into the tokens that the tagger and the sentiment model read."""

import re
from collections.abc import Sequence
from enum import IntEnum

TOKEN = re.compile(
    r"""
    (?:[A-Za-z]\.){2,}                                      # U.S.
    | (?:Mrs?|Ms|Dr|St|Jr|Sr|Gov|Sen|Rep|Gen|Lt|Inc|Corp|Co|Ltd|[A-Z])\.(?!\w)
    | \w+ (?: &\w+ | ['’](?![sS]\b)\w+ | [\u0300-\u036f]+\w* )*  # AT&T, O'Neill, but not Kyiv's
    | ['’][sS]\b
    | \S
    """,
    re.VERBOSE,
)


class Casing(IntEnum):
    """How a passage uses capitals, and so how much a capital says."""

    SENTENCE = 0
    TITLE = 1
    UPPER = 2
    LOWER = 3


def tokenise(text: str) -> list[str]:
    """The words and marks of a text.

    >>> tokenise("O'Neill's U.S.-China deal")
    ["O'Neill", "'s", 'U.S.', '-', 'China', 'deal']
    """
    return TOKEN.findall(text)


def tagger_tokens(text: str) -> list[re.Match[str]]:
    """The tokens with their offsets. A spaced hyphen is read as a dash, since it joins no name."""
    return list(TOKEN.finditer(text.replace(" - ", " – ").replace("‐", "-").replace("‑", "-")))


def casing(tokens: Sequence[str]) -> Casing:
    """Title Case is when four fifths of the words of four letters or more have a capital.

    >>> casing(tokenise("Storm Closes the Port")).name, casing(tokenise("Storm hits Oslo")).name
    ('TITLE', 'SENTENCE')
    """
    joined = "".join(tokens)
    if joined.isupper():
        return Casing.UPPER
    if joined.islower():
        return Casing.LOWER
    initials = [token[0].isupper() for token in tokens if len(token) > 3 and token.isalpha()]
    return Casing.TITLE if sum(initials) >= 0.8 * len(initials) else Casing.SENTENCE
