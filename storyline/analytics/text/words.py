"""Words, stems, stop words and TF-IDF. Importing this loads no heavy library."""

from __future__ import annotations

import re
import threading
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain

import Stemmer
lazy import numpy as np
lazy import stopwordsiso
lazy from scipy.sparse import csr_array

from storyline.analytics.text.memo import by_language

STOP_WORDS = frozenset(
    """
    a about above according across after again against ago ahead all almost along already also
    although always am amid among an and another any anyone anything are aren't around as at be
    became because become becomes been before being between both but by can can't cannot could
    couldn't did didn't do does doesn't doing don't done down during each either else even ever
    every few for from further get gets getting got had hadn't has hasn't have haven't having he
    he'd he'll her here hers herself him himself his how however i i'd i'll i'm i've if in
    including into is isn't it it'll its itself just let like many may me might more most much must
    my myself neither no nor not now of off often on once one only onto or other others our ours
    ourselves out over own per perhaps quite rather really said same say saying says she she'd
    she'll should shouldn't since so some someone something still such than that the their theirs
    them themselves then there these they they'd they'll they're they've this those though through
    to too toward towards under until up upon us very via was wasn't we we'd we'll we're we've were
    weren't what when where whether which while who whom whose why will with within without won't
    would wouldn't yet you you'd you'll you're you've your yours yourself
    """.split()  # noqa: SIM905
)

# Thai, Lao, Myanmar, Khmer, kana and Han are written without spaces between words.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc\u3400-\u9fff"
# `\w` leaves out combining marks, which would cut Indic and Arabic words at each vowel.
_LETTER = r"[\w\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff]"
_WORD = re.compile(rf"{_LETTER}+(?:'{_LETTER}+)*")
_ASCII_WORD = re.compile(r"\w+(?:'\w+)*", re.ASCII)
_TYPOGRAPHY = re.compile("[‘“”–—…£€\u00a0]")  # often all that keeps a text from being ASCII
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_DOTTED = re.compile(r"\.(?<=\b[A-Z]\.)(?:[A-Z]\b\.?)+")
_URL = re.compile(r"https?://\S*")
_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")

_HIRAGANA = re.compile("[\u3041-\u309f]")  # Japanese writes its particles and endings in it

_stemmer_lock = threading.Lock()  # a Snowball stemmer keeps its work in progress inside itself


def words(text: str) -> list[str]:
    """The words of a text, with their case kept.

    Scripts written without spaces give overlapping pairs of characters.

    >>> words("The U.S. won’t re-open 2 ports")
    ['The', 'US', "won't", 're', 'open', '2', 'ports']
    >>> words("東京都で地震")
    ['東京', '京都', '都で', 'で地', '地震']
    """
    text = _DOTTED.sub(lambda match: match[0].replace(".", "") + " ", text.replace("’", "'"))
    if text.isascii() or (text := _TYPOGRAPHY.sub(" ", text)).isascii():
        return _ASCII_WORD.findall(text)
    return _WORD.findall(_UNSPACED_RUN.sub(_in_pairs, unicodedata.normalize("NFKC", text)))


def without_urls(text: str) -> str:
    return _URL.sub("", text)


def is_unspaced(word: str) -> bool:
    """Whether it is in a script that `words` cuts into pairs of characters."""
    return not word.isascii() and bool(_UNSPACED_RUN.match(word))


def _in_pairs(match: re.Match[str]) -> str:
    run = match[0]
    return f" {' '.join(run[i : i + 2] for i in range(max(1, len(run) - 1)))} "


@lru_cache(maxsize=1 << 14)
def stem(word: str, language: str = "en") -> str:
    """The Snowball stem of a word, in lower case and without Latin accents.

    `language` is an ISO 639-1 code. Where Snowball has no stemmer for it, the word stays whole.

    >>> stem("Élections"), stem("Turkey's"), stem("wyborów", "pl"), stem("wyborach", "pl")
    ('elect', 'turkey', 'wybor', 'wybor')
    """
    # English borrows words with and without their accents. Other stemmers need theirs.
    word = _folded(word) if language == "en" else word.lower()
    if stemmer := _stemmer(language):
        with _stemmer_lock:
            word = stemmer.stemWord(word)
    return _folded(word)


@cache
def _stemmer(language: str) -> Stemmer.Stemmer | None:
    try:
        return Stemmer.Stemmer(language, 0)
    except KeyError:
        return None


@cache
def stop_words(language: str) -> frozenset[str]:
    # The library's English list has words such as "fire", "bill" and "world", which make news.
    if language == "en":
        return STOP_WORDS
    return frozenset(stopwordsiso.stopwords(language))


def folded_words(text: str) -> list[str]:
    """The words of a text in lower case, without Latin accents or apostrophes.

    >>> folded_words("Sinéad O’Hara")
    ['sinead', 'ohara']
    """
    return [_folded(word).replace("'", "") for word in words(text)]


def _folded(word: str) -> str:
    word = word.casefold()
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", word)))


def term(word: str, language: str = "en") -> str:
    """A word's stem, or "" for a stop word or a single Latin character.

    >>> term("Floods"), term("it's"), term("who"), term("WHO"), term("oraz", "pl")
    ('flood', '', '', 'who', '')
    """
    return term_in(language)(word)


@by_language
def term_in(word: str, language: str) -> str:
    if len(word) == 1 and word.isascii():
        return ""
    if language == "ja" and _HIRAGANA.search(word):
        return ""
    if word not in ("US", "WHO") and word.lower().removesuffix("'s") in stop_words(language):
        return ""
    return stem(word, language)


def terms(text: str, language: str = "en") -> list[str]:
    """The stems of a text's words, in order, without stop words.

    >>> terms("Rescuers are searching the flooded villages")
    ['rescuer', 'search', 'flood', 'villag']
    """
    return list(filter(None, map(term_in(language), words(text))))


def tfidf(documents: Sequence[Iterable[str]]) -> csr_array:
    """One row of unit length for each document's terms, so that a dot product is a cosine.

    A term that occurs `tf` times in a document, and in `df` of the `n` documents, weighs
    `(1 + ln tf) × (1 + ln((1 + n) / (1 + df)))`. Columns are in order of first occurrence.

    >>> rows = tfidf([["dam", "burst"], ["dam", "burst"], ["vote"]])
    >>> (rows @ rows.T).toarray().round(2).tolist()
    [[1.0, 1.0, 0.0], [1.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
    """
    matrix, _ = count_terms(documents)
    frequency = np.bincount(matrix.indices, minlength=matrix.shape[1])
    idf = 1 + np.log((1 + len(documents)) / (1 + frequency))
    matrix.data = ((1 + np.log(matrix.data)) * idf[matrix.indices]).astype(np.float32)
    return unit_rows(matrix)


def count_terms(documents: Sequence[Iterable[str]]) -> tuple[csr_array, list[str]]:
    """How often each document holds each term, and the term of each column.

    >>> counts, vocabulary = count_terms([["dam", "burst", "dam"], ["burst"]])
    >>> counts.toarray().tolist(), vocabulary
    ([[2.0, 1.0], [0.0, 1.0]], ['dam', 'burst'])
    """
    rows = [tuple(document) for document in documents]
    flat = list(chain.from_iterable(rows))
    column = {term: index for index, term in enumerate(dict.fromkeys(flat))}
    columns = np.fromiter(map(column.__getitem__, flat), np.int32, len(flat))
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    counts = csr_array(
        (np.ones(len(flat), np.float32), columns, starts), shape=(len(rows), len(column))
    )
    counts.sum_duplicates()
    return counts, list(column)


def unit_rows(matrix: csr_array) -> csr_array:
    """The matrix with each row scaled to length 1. Empty rows stay empty."""
    row = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    lengths = np.sqrt(np.bincount(row, matrix.data**2, minlength=matrix.shape[0]))
    scaled = matrix.copy()
    scaled.data /= np.maximum(lengths, 1e-12)[row]
    return scaled
