"""Name a theme in its chains' own words."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from storyline.analytics.text.chain_vectors import Corpus
from storyline.analytics.text.key_phrases import in_own_words
from storyline.model.chain_documents import ThemeLabel, Wording

MEMBERS = 40  # a theme is named after this many of its most salient chains
TERMS = 10
PHRASES = 3


def name_themes(
    themes: Mapping[str, Mapping[Wording, str]], background: Sequence[Wording]
) -> dict[str, ThemeLabel]:
    """Name each theme from its chains' wordings and headlines.

    A term scores `(Σ weight) × (chains that use it − 0.75) × rarity × (1 + nameness / 2)`, so
    what the chains share comes before what one of them repeats. The label is the best terms, each
    grown into the phrase in which the chains usually have it.
    """
    members = [wording for own in themes.values() for wording in own]
    corpus = Corpus.of([*members, *set(background).difference(members)])
    importance = corpus.rarity() * (1 + corpus.nameness() / 2)
    vocabulary = list(corpus.vocabulary)

    starts = np.cumsum([0, *map(len, themes.values())])
    shape = len(themes), corpus.weights.shape[0]
    having = csr_array((np.ones(len(members)), np.arange(len(members)), starts), shape=shape)
    weights, users = having @ corpus.weights, having @ (corpus.weights.copy() > 0)
    users.data -= 0.75
    scores = weights * users
    scores.data *= importance[scores.indices]

    namings = {}
    for row, (theme, own) in enumerate(themes.items()):
        entries = slice(*scores.indptr[row : row + 2])
        found = zip(-scores.data[entries].round(4), scores.indices[entries], strict=True)
        best = [
            t for _, t in sorted((score, vocabulary[column]) for score, column in found)[:TERMS]
        ]
        phrases = in_own_words(best, own.items())
        label = ", ".join([p for p in phrases if not p.isdigit()][:PHRASES] or phrases[:PHRASES])
        namings[theme] = ThemeLabel(label[:1].upper() + label[1:], tuple(phrases))
    return namings
