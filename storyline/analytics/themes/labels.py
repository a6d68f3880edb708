"""Label each theme with key phrases from its chains."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from storyline.analytics.text.chain_vectors import Corpus
from storyline.analytics.text.key_phrases import phrases_by_stem
from storyline.analytics.themes.phrasing import as_phrase
from storyline.model.chain_documents import ThemeLabel, Wording

MEMBERS = 40  # a theme is named after this many of its most salient chains
TERMS = 10


def name_themes(
    themes: Mapping[str, Mapping[Wording, str]], background: Sequence[Wording]
) -> dict[str, ThemeLabel]:
    """Name each theme from its chains' wordings and headlines.

    A term scores `(Σ weight) × (chains that use it − 0.75) × IDF × (1 + capitalised share / 2)`,
    so terms that the chains share rank above terms that one of them repeats. The best terms are
    extended to the phrases in which they usually occur, and the label is made of those.
    """
    members = [wording for headlines in themes.values() for wording in headlines]
    corpus = Corpus.of([*members, *set(background).difference(members)])
    importance = corpus.rarity() * (1 + corpus.nameness() / 2)
    vocabulary = list(corpus.vocabulary)

    starts = np.cumsum([0, *map(len, themes.values())])
    shape = len(themes), corpus.weights.shape[0]
    membership = csr_array((np.ones(len(members)), np.arange(len(members)), starts), shape=shape)
    weights, chain_counts = membership @ corpus.weights, membership @ (corpus.weights.copy() > 0)
    chain_counts.data -= 0.75
    scores = weights * chain_counts
    scores.data *= importance[scores.indices]

    labels = {}
    for row, (theme, headlines) in enumerate(themes.items()):
        entries = slice(*scores.indptr[row : row + 2])
        found = zip(-scores.data[entries].round(4), scores.indices[entries], strict=True)
        ranked = sorted((score, vocabulary[column]) for score, column in found)
        strongest = {term: -score for score, term in ranked[:TERMS]}
        phrases = phrases_by_stem(list(strongest), headlines.items())
        labels[theme] = ThemeLabel(
            as_phrase(phrases, strongest, headlines), tuple(phrases.values())
        )
    return labels
