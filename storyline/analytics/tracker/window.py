"""The window's articles as vectors, and which of them are worth comparing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack

from storyline.analytics.text.embeddings import unit_vectors
from storyline.analytics.text.words import unit_rows
from storyline.analytics.tracker.arrays import (
    Floats,
    Indices,
    Mask,
    dense_dots,
    sparse_dots,
    strongest,
)
from storyline.analytics.tracker.reading import CAPITAL, UNTOLD, Reading, read
from storyline.model import Article, Kind

SUMMARY_TERM_WEIGHT = 0.5
NEIGHBOURS = 10
TERMS_SEARCHED = 12
ARTICLES_PER_TERM = 48
SEARCH_BATCH = 4096
# A small window says little about what is common, so it is padded with this many imagined
# articles that share no term, and this many whose meaning is neutral.
UNSEEN_FOR_TERMS = 100
UNSEEN_FOR_MEANING = 20


class Pairs(NamedTuple):
    """Pairs of articles or of clusters, and the strength of the ties between them."""

    first: Indices
    second: Indices
    strength: Floats

    def where(self, keep: Mask | Indices) -> Pairs:
        return Pairs(self.first[keep], self.second[keep], self.strength[keep])


@dataclass(frozen=True)
class Window:
    """One row for each article, oldest first. Words, names and meaning have unit length."""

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

    def __len__(self) -> int:
        return len(self.articles)


def survey(articles: Sequence[Article], span: timedelta) -> Window:
    """Weigh the terms of one or more articles against each other, and tie each to its nearest."""
    readings = read(articles)
    words, names, titles = _term_vectors(readings)
    meaning = unit_vectors(np.array([reading.meaning for reading in readings]))
    # What the whole window shares, such as its language or its trade, tells no stories apart.
    meaning = unit_vectors(meaning - meaning.sum(axis=0) / (len(articles) + UNSEEN_FOR_MEANING))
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
    )


def _term_vectors(readings: Sequence[Reading]) -> tuple[csr_array, csr_array, csr_array]:
    """TF-IDF vectors of all terms and of the names among them, and a 1 for each title's terms.

    A name is a term that the window capitalises in mid-sentence, which needs no tagger and lets
    plain sentences explain the headlines in Title Case.
    """
    terms = list(chain.from_iterable(reading.terms for reading in readings))
    column = {term: index for index, term in enumerate(dict.fromkeys(terms))}
    columns = np.fromiter(map(column.__getitem__, terms), np.int32, len(terms))
    lengths = [len(reading.terms) for reading in readings]
    starts = np.cumsum([0, *lengths], dtype=np.int32)
    title_ends = starts[:-1] + [reading.in_title for reading in readings]
    in_title = np.arange(len(terms)) < np.repeat(title_ends, lengths)

    capitals = np.frombuffer(b"".join(reading.capitals for reading in readings), np.uint8)
    told = np.bincount(columns, capitals != UNTOLD)
    named = (np.bincount(columns, capitals == CAPITAL) + 0.25) / (told + 0.5)
    idf = np.log((len(readings) + UNSEEN_FOR_TERMS) / (np.bincount(columns) + 0.5))
    weights = np.where(in_title, 1, SUMMARY_TERM_WEIGHT) * idf[columns]

    def matrix(values: Floats | Mask) -> csr_array:
        shape = (len(readings), max(len(column), 1))
        rows = csr_array((values, columns, starts), shape=shape, dtype=np.float32, copy=True)
        rows.eliminate_zeros()
        return rows

    names = weights * np.where(named > 0.3, named**2, 0)[columns]
    return unit_rows(matrix(weights)), unit_rows(matrix(names)), matrix(in_title)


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
