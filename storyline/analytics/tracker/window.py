"""The window's articles as vectors, and the ties between nearest neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, vstack

from storyline.analytics.text.embeddings import unit_vectors
from storyline.analytics.tracker.arrays import (
    Floats,
    Indices,
    Mask,
    dense_dots,
    maxima,
    membership,
    numbered,
    sparse_dots,
    strongest,
)
from storyline.analytics.tracker.article_features import features_of
from storyline.analytics.tracker.term_vectors import OUTLET_SMOOTHING, term_vectors
from storyline.model import Article, Kind

SUMMARY_MEANING_WEIGHT = 0.7
NEIGHBOURS = 10
TERMS_SEARCHED = 12
ARTICLES_PER_TERM = 48
SEARCH_BATCH = 4096
LANGUAGE_SMOOTHING = 20  # articles of neutral meaning, added to each language
USUAL_MEANING = 1.5  # the embeddings' cosine over the words' cosine, where there are few ties


class Pairs(NamedTuple):
    """Pairs of articles or of clusters, and the strength of the ties between them."""

    first: Indices
    second: Indices
    strength: Floats

    def where(self, keep: Mask | Indices) -> Pairs:
        return Pairs(self.first[keep], self.second[keep], self.strength[keep])


@dataclass(frozen=True)
class Window:
    """One row for each article, oldest first. Words, names, titles and meaning have unit length."""

    articles: Sequence[Article]
    words: csr_array
    names: csr_array
    titles: csr_array
    meaning: Floats
    ties: Pairs  # from each article to its nearest neighbours
    density: Floats  # the mean strength of an article's ties
    degree: Floats  # the strength of all ties from and to it
    nearest: Floats  # the strength of its strongest tie
    length: Floats  # the logarithm of its number of words
    name_share: Floats
    age: Floats  # before the newest article, in thirds of the window: days, by default
    live: Mask
    outlets: csr_array  # a 1 in the column of its outlet
    language_size: Floats  # the logarithm of the number of articles in its language
    language_density: Floats  # their mean density
    language_meaning: Floats  # the slope of the embeddings' cosine on the words', over their ties

    def __len__(self) -> int:
        return len(self.articles)


def build_window(articles: Sequence[Article], span: timedelta) -> Window:
    """Weigh the terms of one or more articles against each other, and tie each to its nearest.

    What a language or an outlet has in common tells no stories apart, so it is taken out.
    """
    features = features_of(articles)
    language = numbered(each.language for each in features)
    outlet = numbered(
        (a.outlet or a.id, f.language) for a, f in zip(articles, features, strict=True)
    )
    words, names, titles, name_share, informative = term_vectors(features, language, outlet)

    embedded = np.array([each.meanings for each in features])
    summaries = SUMMARY_MEANING_WEIGHT * informative.astype(np.float32)[:, None] * embedded[:, 1]
    meaning = unit_vectors(embedded[:, 0] + summaries)
    meaning -= _group_means(meaning, language, LANGUAGE_SMOOTHING)
    meaning = unit_vectors(meaning - _group_means(meaning, outlet, OUTLET_SMOOTHING))

    live = np.array([article.kind is Kind.LIVE for article in articles])
    first, second = _neighbours(words, findable=~live)
    by_words, by_meaning = sparse_dots(words, first, second), dense_dots(meaning, first, second)
    strength = np.maximum((by_words + by_meaning) / 2, 0.01)
    products, squares = (
        np.bincount(language[first], by_words * each, language.max() + 1)[language]
        for each in (by_meaning, by_words)
    )
    outgoing = np.bincount(first, strength, len(articles))
    times = np.array([article.at.timestamp() for article in articles])
    return Window(
        articles,
        words,
        names,
        titles,
        meaning,
        Pairs(first, second, strength),
        density=outgoing / NEIGHBOURS,
        degree=np.add(outgoing, np.bincount(second, strength, len(articles)), dtype=float),
        nearest=maxima(first, strength, len(articles)).clip(0),
        length=np.log1p([each.length for each in features]),
        name_share=name_share,
        age=(times.max() - times) / (span.total_seconds() / 3),
        live=live,
        outlets=membership(outlet).T.tocsr(),
        language_size=np.log(np.bincount(language))[language],
        language_density=_group_means(outgoing[:, None] / NEIGHBOURS, language, 0)[:, 0],
        language_meaning=(products + USUAL_MEANING) / (squares + 1),
    )


def _group_means(rows: Floats, groups: Indices, smoothing: float) -> NDArray[np.float32]:
    """For each row, the mean of its group, as if that had `smoothing` more rows of zeros."""
    means = membership(groups) @ rows / (np.bincount(groups) + smoothing)[:, None]
    return np.asarray(means, np.float32)[groups]


def _neighbours(words: csr_array, findable: Mask) -> tuple[Indices, Indices]:
    """Each article's nearest by shared terms, through an inverted index.

    An article looks up only its strongest terms, and a term lists only the articles in which it is
    strongest, so the search costs the same for each article however large the window is.
    """
    index = strongest(
        (diags_array(findable.astype(np.float32)) @ words).T.tocsr(), ARTICLES_PER_TERM
    )
    shared = words.copy()
    shared.data *= np.bincount(words.indices)[words.indices] > 1
    shared.eliminate_zeros()
    queries = strongest(shared, TERMS_SEARCHED)
    batches = (queries[i : i + SEARCH_BATCH] for i in range(0, len(findable), SEARCH_BATCH))
    # One more than is wanted, since an article usually finds itself.
    found = vstack([strongest(batch @ index, NEIGHBOURS + 1) for batch in batches]).tocoo()
    other = found.row != found.col
    return found.row[other].astype(np.intp), found.col[other].astype(np.intp)
