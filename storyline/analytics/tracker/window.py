"""The window's articles as vectors, and the ties between nearest neighbours."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, vstack

from storyline.analytics.text.embeddings import unit_vectors
from storyline.analytics.text.words import unit_rows
from storyline.analytics.tracker.arrays import (
    Floats,
    Indices,
    Mask,
    dense_dots,
    membership,
    sparse_dots,
    strongest,
)
from storyline.analytics.tracker.article_features import (
    CAPITAL,
    UNKNOWN_CASE,
    ArticleFeatures,
    features_of,
)
from storyline.model import Article, Kind

SUMMARY_TERM_WEIGHT = 0.5
SUMMARY_MEANING_WEIGHT = 0.7
NEIGHBOURS = 10
TERMS_SEARCHED = 12
ARTICLES_PER_TERM = 48
SEARCH_BATCH = 4096
# A few articles say little about what is common, so statistics are smoothed as if there were this
# many more, which share no term and whose meaning is neutral.
TERM_SMOOTHING = 100
LANGUAGE_SMOOTHING = 20
OUTLET_SMOOTHING = 30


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
    length: Floats  # the logarithm of its number of terms
    age: Floats  # before the newest article, in thirds of the window: days, by default
    live: Mask
    outlets: csr_array  # a 1 in the column of its outlet
    language_size: Floats  # the logarithm of the number of articles in its language
    language_density: Floats  # their mean density

    def __len__(self) -> int:
        return len(self.articles)


def build_window(articles: Sequence[Article], span: timedelta) -> Window:
    """Weigh the terms of one or more articles against each other, and tie each to its nearest.

    What a language or an outlet has in common tells no stories apart, so it is taken out.
    """
    features = features_of(articles)
    language = _numbered(each.language for each in features)
    outlet = _numbered(
        (a.outlet or a.id, f.language) for a, f in zip(articles, features, strict=True)
    )
    words, names, titles, informative = _term_vectors(features, language, outlet)

    embedded = np.array([each.meanings for each in features])
    summaries = SUMMARY_MEANING_WEIGHT * informative.astype(np.float32)[:, None] * embedded[:, 1]
    meaning = unit_vectors(embedded[:, 0] + summaries)
    meaning -= _group_means(meaning, language, LANGUAGE_SMOOTHING)
    meaning = unit_vectors(meaning - _group_means(meaning, outlet, OUTLET_SMOOTHING))

    live = np.array([article.kind is Kind.LIVE for article in articles])
    first, second = _neighbours(words, findable=~live)
    similarity = (sparse_dots(words, first, second) + dense_dots(meaning, first, second)) / 2
    strength = np.maximum(similarity, 0.01)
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
        length=np.log1p(np.diff(words.indptr)),
        age=(times.max() - times) / (span.total_seconds() / 3),
        live=live,
        outlets=membership(outlet).T.tocsr(),
        language_size=np.log(np.bincount(language))[language],
        language_density=_group_means(outgoing[:, None] / NEIGHBOURS, language, 0)[:, 0],
    )


def _numbered(keys: Iterable[Hashable]) -> Indices:
    """A number for each key, counting up in order of first occurrence."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)


def _group_means(rows: Floats, groups: Indices, smoothing: float) -> NDArray[np.float32]:
    """For each row, the mean of its group, as if that had `smoothing` more rows of zeros."""
    means = membership(groups) @ rows / (np.bincount(groups) + smoothing)[:, None]
    return np.asarray(means, np.float32)[groups]


def _term_vectors(
    features: Sequence[ArticleFeatures], language: Indices, outlet: Indices
) -> tuple[csr_array, csr_array, csr_array, Floats]:
    """TF-IDF of all terms, of names and of titles, and the share of each summary that is news.

    A name is a term that the window capitalises in mid-sentence, which needs no tagger and lets
    plain sentences explain the headlines in Title Case. Boilerplate is a term that many summaries
    have and hardly any title does, such as "Comments" or "Continue reading".
    """
    columns = _numbered(chain.from_iterable(each.terms for each in features))
    lengths = [len(each.terms) for each in features]
    rows = np.repeat(np.arange(len(features)), lengths)
    starts = np.cumsum([0, *lengths])
    in_title = np.arange(len(rows)) < (starts[:-1] + [each.in_title for each in features])[rows]

    cases = np.frombuffer(b"".join(each.cases for each in features), np.uint8)
    known = np.bincount(columns, cases != UNKNOWN_CASE)
    named = (np.bincount(columns, cases == CAPITAL) + 0.25) / (known + 0.5)

    def within(groups: Indices) -> tuple[Indices, Indices]:
        """For each use of a term: the articles of its group that have the term, and all of them."""
        keys = groups[rows] * len(columns) + columns
        _, key, counts = np.unique(keys, return_inverse=True, return_counts=True)
        return counts[key], np.bincount(groups)[groups[rows]]

    # A term is as common as it is in the window, the language or the outlet, whichever is most.
    uses = np.bincount(columns)
    rate = (uses[columns] + 0.5) / (len(features) + TERM_SMOOTHING)
    count, size = within(language)
    rate = np.maximum(rate, (count - 1) / (size + TERM_SMOOTHING))
    count, size = within(outlet)
    rate = np.maximum(rate, (count - 3) / (size + OUTLET_SMOOTHING) * (count > size / 5))

    news = np.minimum(10 * (np.bincount(columns, in_title) + 2) / uses, 1)[columns] ** 2
    weights = np.where(in_title, 1, SUMMARY_TERM_WEIGHT * news) * -np.log(rate)
    in_summary = np.bincount(rows, ~in_title, len(features))
    informative = (np.bincount(rows, news * ~in_title, len(features)) + 0.01) / (in_summary + 0.01)

    def matrix(values: Floats) -> csr_array:
        shape = (len(features), max(len(uses), 1))
        layout = columns.astype(np.int32), starts.astype(np.int32)
        vectors = csr_array((values, *layout), shape=shape, dtype=np.float32)
        vectors.eliminate_zeros()
        return unit_rows(vectors)

    names = weights * np.where(named > 0.3, named**2, 0)[columns]
    return matrix(weights), matrix(names), matrix(weights * in_title), informative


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
