"""Query expansion, from the best matches (pseudo-relevance feedback) or Wikipedia titles."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from storyline.analytics.search.lucene import Alternative
from storyline.analytics.search.terms import Phrase, content_term, index_terms, index_words

FEEDBACK = 15  # the best matches that are read
_TERMS = 10
_WEIGHT = 0.5
_TOGETHER = 3


def from_matches(
    texts: Sequence[str], asked: Collection[Phrase], any_word: bool
) -> list[Alternative]:
    """The terms that most of the best matches share, weighted by their share of those matches.

    Where a match needs every word, one such term would let in too much, so the top three must
    occur together.

    >>> found = from_matches(["Dam bursts in Tarn", "Tarn dam fails", "A dam"], [("dam",)], True)
    >>> [(alternative.phrases, round(alternative.weight, 2)) for alternative in found]
    [((('tarn',),), 0.33)]
    """
    counts = Counter(
        t for text in texts for t in sorted(set(map(content_term, index_words(text)))) if t
    )
    best = [((t,), n) for t, n in counts.most_common() if n > 1 and (t,) not in asked][:_TERMS]
    if any_word:
        return [Alternative((phrase,), _WEIGHT * count / len(texts)) for phrase, count in best]
    together = tuple(phrase for phrase, _ in best[:_TOGETHER])
    return [Alternative(together, _WEIGHT)] if len(together) == _TOGETHER else []


def from_titles(titles: Iterable[str]) -> list[Alternative]:
    """Encyclopedia titles as phrases, without a disambiguator such as in "Mercury (planet)"."""
    phrases = dict.fromkeys(index_terms(title.partition(" (")[0]) for title in titles)
    return [Alternative((phrase,), _WEIGHT) for phrase in phrases if phrase]
