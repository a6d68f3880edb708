"""A chain's top terms, by latent Dirichlet allocation."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest

lazy from sklearn.decomposition import LatentDirichletAllocation
lazy from sklearn.feature_extraction.text import CountVectorizer

from storyline.analytics.text.words import term_in, words

TERMS = 10
TEXTS_PER_TOPIC = 20
MOST_TOPICS = 3
MOST_TEXTS = 120  # spread evenly over a longer chain


def top_terms(texts: Sequence[tuple[str, str]]) -> list[str]:
    """The best terms of each of a story's LDA topics in turn, the largest topic first.

    There is a topic for every twenty texts, up to three. LDA with one topic ranks terms by their
    counts, so a small story needs no model. Terms are spelled as they most often are.
    Each text comes with its language.

    >>> top_terms([("Dam bursts in Tarn", "en"), ("Tarn dam fails", "en"), ("Dams", "en")])[:2]
    ['Dam', 'Tarn']
    >>> top_terms([("Most się zawalił", "pl"), ("Na moście się stoi, most się chwieje", "pl")])[0]
    'Most'
    """
    topics = min(len(texts) // TEXTS_PER_TOPIC, MOST_TOPICS)
    written = [_with_terms(*each) for each in texts[:: -(-len(texts) // MOST_TEXTS) or 1]]
    spellings = Counter(chain.from_iterable(written))
    counts: Counter[str] = Counter()
    spelled: dict[str, str] = {}
    for (word, stem), count in spellings.most_common():
        if stem and not stem.isdigit():
            counts[stem] += count
            spelled.setdefault(stem, word.removesuffix("'s"))
    ranked = [stem for stem, _ in counts.most_common()]
    if topics > 1 and (shared := [stem for stem in ranked if counts[stem] > 1]):
        stems = [[stem for _, stem in text] for text in written]
        ranked = [*_by_topic(stems, shared, topics), *ranked]
    return [spelled[stem] for stem in list(dict.fromkeys(ranked))[:TERMS]]


def _with_terms(text: str, language: str) -> list[tuple[str, str]]:
    found = words(text)
    return list(zip(found, map(term_in(language), found), strict=True))


def _by_topic(stems: Sequence[Sequence[str]], vocabulary: Sequence[str], topics: int) -> list[str]:
    counts = CountVectorizer(analyzer=list, vocabulary=vocabulary).transform(stems)
    model = LatentDirichletAllocation(topics, max_iter=3, max_doc_update_iter=10, random_state=0)
    weights = model.fit(counts).components_
    best = [(-weights[topic]).argsort()[:TERMS] for topic in (-weights.sum(axis=1)).argsort()]
    return [vocabulary[number] for turn in zip_longest(*best) for number in turn]
