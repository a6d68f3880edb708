"""Making do with languages other than English, the only one that the embeddings know well."""

import re
from collections.abc import Sequence
from functools import lru_cache
from hashlib import shake_128

import numpy as np
from numpy.typing import NDArray

from storyline.analytics.text.embeddings import DIMENSIONS

# Spanish, Portuguese, French, Italian, German, Dutch, Russian and Arabic, less the words that are
# common in English. They match in lower case only, which spares Los Angeles and El Salvador.
_FUNCTION_WORDS = frozenset(
    """
    al con de del el en es la las lo los para por que se su sus tras un una ao com da das dos em na
    não nas nos os pela pelo um uma au aux avec ce dans des du est et le les ne pas qui sur une
    après à alla che dei della delle di gli il nel nella non sul è auf aus bei dem der ein eine
    einem einen einer für im ist mit nach nicht sich und vom von vor wird zu zum zur über aan bij
    dat een het naar niet op te uit voor в во для за из и к как на не о об от по после при с у
    что في من على إلى عن مع أن بعد
    """.split()  # noqa: SIM905
)
_HIRAGANA = re.compile("[\u3041-\u309f]")  # Japanese writes its particles and endings in it
_LAST_LATIN = "\u024f"


def is_function_word(word: str) -> bool:
    """Whether a word is only grammar in one of the commoner languages.

    >>> is_function_word("los"), is_function_word("Los"), is_function_word("した")
    (True, False, True)
    """
    return word in _FUNCTION_WORDS or _HIRAGANA.search(word) is not None


def is_latin(word: str) -> bool:
    return word[0] <= _LAST_LATIN


def spelling(words: Sequence[str]) -> NDArray[np.float32]:
    """A stand-in for the embedding of words in other scripts, of about length 1 for each word.

    The embeddings spell those letter by letter, and so find any two texts in one script alike.
    Here each piece of a word has a random direction, so texts are alike only by what they share.

    >>> flood, floods, vote = (spelling([word]) for word in ("наводнение", "наводнения", "выборы"))
    >>> bool(flood @ floods > 0.7 and abs(flood @ vote) < 0.2)
    True
    """
    return np.asarray(np.sum([_spelling(word) for word in words], axis=0, dtype=np.float32))


@lru_cache(maxsize=1 << 15)
def _spelling(word: str) -> NDArray[np.float32]:
    width = 1 if len(word) <= 2 else 3  # a pair of Han characters is two meanings
    pieces = [word[start : start + width] for start in range(len(word) - width + 1)]
    noise = b"".join(shake_128(piece.encode()).digest(DIMENSIONS // 8) for piece in pieces)
    signs = np.unpackbits(np.frombuffer(noise, np.uint8)).reshape(-1, DIMENSIONS) * 2.0 - 1
    return np.asarray(signs.sum(axis=0) / np.sqrt(signs.size), np.float32)
