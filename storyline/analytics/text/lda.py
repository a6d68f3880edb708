"""A chain's top terms, by latent Dirichlet allocation."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import chain, zip_longest

from storyline.analytics.text.words import term, words

TERMS = 10
TEXTS_PER_TOPIC = 20
MOST_TOPICS = 3
MOST_TEXTS = 120  # spread evenly over a longer chain


def top_terms(texts: Sequence[str]) -> list[str]:
    """The best terms of each of a story's LDA topics in turn, the largest topic first.

    There is a topic for every twenty texts, up to three. LDA with one topic ranks terms by their
    counts, so a small story needs no model. Terms are spelled as they most often are.

    >>> top_terms(["Dam bursts in Tarn", "Tarn floods as the dam fails", "Dams checked"])[:2]
    ['Dam', 'Tarn']
    """
    topics = min(len(texts) // TEXTS_PER_TOPIC, MOST_TOPICS)
    written = [words(text) for text in texts[:: -(-len(texts) // MOST_TEXTS) or 1]]
    spellings = Counter(chain.from_iterable(written))
    counts: Counter[str] = Counter()
    spelled: dict[str, str] = {}
    for word, count in spellings.most_common():
        if (stem := term(word)) and not stem.isdigit():
            counts[stem] += count
            spelled.setdefault(stem, word.removesuffix("'s"))
    ranked = [stem for stem, _ in counts.most_common()]
    if topics > 1 and (shared := [stem for stem in ranked if counts[stem] > 1]):
        ranked = [*_by_topic(written, shared, topics), *ranked]
    return [spelled[stem] for stem in list(dict.fromkeys(ranked))[:TERMS]]


def _by_topic(
    written: Sequence[Sequence[str]], vocabulary: Sequence[str], topics: int
) -> list[str]:
    from sklearn.decomposition import LatentDirichletAllocation
    from sklearn.feature_extraction.text import CountVectorizer

    counts = CountVectorizer(analyzer=partial(map, term), vocabulary=vocabulary).transform(written)
    model = LatentDirichletAllocation(topics, max_iter=3, max_doc_update_iter=10, random_state=0)
    weights = model.fit(counts).components_
    best = [(-weights[topic]).argsort()[:TERMS] for topic in (-weights.sum(axis=1)).argsort()]
    return [vocabulary[number] for turn in zip_longest(*best) for number in turn]
