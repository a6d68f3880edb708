"""Turn stems back into the words, names and phrases that were written."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import chain

from storyline.analytics.text.words import terms
from storyline.model.chain_documents import Wording

PHRASE_WORDS = 4
PHRASE_SHARE = 0.4  # of the chains that use a term

_CLAUSE = re.compile(r"[\w'’-]+(?:(?: |[,.](?=\d))[\w'’-]+)+")  # 500,000 stays whole

_Stems = tuple[str, ...]
_word_terms = lru_cache(maxsize=1 << 14)(terms)


def as_written(stems: Sequence[str], chains: Collection[tuple[Wording, str]]) -> list[str]:
    """The phrases of `phrases_by_stem` alone."""
    return list(phrases_by_stem(stems, chains).values())


def phrases_by_stem(
    stems: Sequence[str], chains: Collection[tuple[Wording, str]]
) -> dict[str, str]:
    """Each stem as these chains write it, given each chain's wording and headline.

    A term is extended to the longest phrase that it is often part of, in two chains at least. One
    that an earlier phrase covers is left out, and so is "Libyan" after "Libya".
    """
    spellings: dict[str, list[str]] = {stem: [] for stem in stems}
    chain_counts: Counter[str] = Counter()
    counts: Counter[_Stems] = Counter()
    written: dict[_Stems, str] = {}
    for wording, headline in chains:
        for stem in spellings.keys() & wording.terms:
            index = wording.terms.index(stem)
            # A chain that shows whether the word takes a capital outvotes those in Title Case.
            spellings[stem] += [wording.words[index]] * (10 if wording.capitals[index] else 1)
            chain_counts[stem] += 1
        texts = (*_CLAUSE.findall(headline), *wording.names)
        ngrams = dict(ngram for text in texts for ngram in _ngrams(text, wording.language))
        counts.update(ngrams.keys())
        written |= ngrams
    common = sorted(
        (run for run, n in counts.items() if n > 1), key=lambda r: (-len(r), -counts[r])
    )

    phrases: dict[str, str] = {}
    covered: set[str] = set()
    for stem, variants in spellings.items():
        word = max(dict.fromkeys(variants), key=variants.count)
        if stem in covered or (word[0].isupper() and stem[:4] + "…" in covered):
            continue
        min_count = PHRASE_SHARE * chain_counts[stem]
        run = next(
            (r for r in common if stem in r and counts[r] >= min_count and covered.isdisjoint(r)),
            (),
        )
        phrases[stem] = written.get(run, word)
        covered.update(run, [stem], [stem[:4] + "…"] if word[0].isupper() else [])
    return phrases


@lru_cache(maxsize=1 << 14)
def _ngrams(text: str, language: str) -> list[tuple[_Stems, str]]:
    """The stems and text of each word n-gram that has no stop word at either end.

    >>> [written for _, written in _ngrams("the Bay of Lorn's oil", "en")]
    ['Bay of Lorn', "Bay of Lorn's oil", "Lorn's oil"]
    """
    words = [word.strip("'") for word in text.replace("’", "'").split()]
    stems = [_word_terms(word, language) for word in words]  # a hyphenated word has several
    runs = (
        (tuple(chain.from_iterable(stems[start:stop])), " ".join(words[start:stop]))
        for start in range(len(words))
        if stems[start]
        for stop in range(start + 1, min(start + PHRASE_WORDS, len(words)) + 1)
        if stems[stop - 1]
    )
    return [(run, written.removesuffix("'s")) for run, written in runs if len(run) > 1]
