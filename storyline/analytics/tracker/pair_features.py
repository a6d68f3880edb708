"""The features from which the classifier decides whether two clusters tell the same story."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from storyline.analytics.tracker.arrays import (
    Floats,
    Indices,
    dense_dots,
    membership,
    shared_columns,
    sparse_dots,
)
from storyline.analytics.tracker.window import Pairs, Window


class PairFeatures(NamedTuple):
    """One value of each feature for each pair of clusters. A lone article is a cluster of one."""

    shared_words: Floats  # the root of the cosine of their TF-IDF centroids
    mean_words: Floats  # the root of the mean cosine, over all pairs of their articles
    breadth: Floats  # the logarithm of the effective number of shared terms
    smaller_covered: Floats  # the share of its centroid that is in terms which the other has too
    larger_covered: Floats
    shared_names: Floats  # the cosine of their centroids of names
    other_names: Floats  # high where both have names, and these differ
    smaller_names_missed: Floats  # the share of its text that is names which the other lacks
    larger_names_missed: Floats
    mean_meaning: Floats  # the mean cosine of embeddings, over all pairs of their articles
    central_meaning: Floats  # the cosine of their embeddings' centroids
    smaller: Floats  # the logarithm of its size
    larger: Floats
    cohesion: Floats  # the length of the mean embedding, for the looser one
    larger_cohesion: Floats  # the length of its mean TF-IDF vector
    smaller_nearest: Floats  # the mean strength of its articles' strongest ties
    larger_nearest: Floats
    attachment: Floats  # the root of the share of their ties that join them, for the more tied
    weaker_attachment: Floats
    density: Floats  # how close the neighbours are, for the one in the emptier place
    higher_density: Floats
    same_outlet: Floats  # the share of pairs of their articles that are from one outlet
    length: Floats  # of the texts, for the one with the shorter
    language_density: Floats  # high where most articles are one of many on their story
    language_size: Floats  # the logarithm; more articles give more chance resemblances
    language_meaning: Floats  # low where the embeddings know the language badly


class _Overlap(NamedTuple):
    """How the sums of two clusters' sparse vectors overlap."""

    cosine: Floats
    lengths: tuple[Floats, Floats]
    covered: tuple[Floats, Floats]  # the share of each squared length that is in shared columns
    columns: Floats  # the effective number of shared ones


def pair_features(window: Window, labels: Indices, pairs: Pairs) -> tuple[PairFeatures, Floats]:
    """The features of pairs of clusters, and the days between their mean times.

    `labels` names the cluster of each article.
    """
    clusters, ends = np.unique(np.concatenate([pairs.first, pairs.second]), return_inverse=True)
    members = membership(labels)[clusters]
    size = np.diff(members.indptr).astype(float)
    first, second = np.split(ends, 2)
    small = np.where(size[first] <= size[second], first, second)
    large = first + second - small

    def mean(values: Floats) -> Floats:
        return np.asarray(members @ values / size)

    def lesser(values: Floats) -> Floats:
        return np.asarray(np.minimum(values[small], values[large]))

    def greater(values: Floats) -> Floats:
        return np.asarray(np.maximum(values[small], values[large]))

    words = _overlap(members @ window.words, small, large)
    names = _overlap(members @ window.names, small, large)
    meaning = members @ window.meaning
    dots, norms = dense_dots(meaning, small, large), np.sqrt(np.vecdot(meaning, meaning) + 1e-12)
    age, degree, density = mean(window.age), members @ window.degree, mean(window.density)
    named, nearest = mean(window.name_share), mean(window.nearest)
    article_pairs = size[small] * size[large]
    features = PairFeatures(
        shared_words=np.sqrt(words.cosine),
        mean_words=np.sqrt(words.cosine * words.lengths[0] * words.lengths[1] / article_pairs),
        breadth=np.log(np.maximum(words.columns, 1)),
        smaller_covered=words.covered[0],
        larger_covered=words.covered[1],
        shared_names=names.cosine,
        other_names=lesser(named) * (1 - names.cosine) ** 2,
        smaller_names_missed=named[small] * (1 - names.covered[0]),
        larger_names_missed=named[large] * (1 - names.covered[1]),
        mean_meaning=dots / article_pairs,
        central_meaning=dots / (norms[small] * norms[large]),
        smaller=np.log(size[small]),
        larger=np.log(size[large]),
        cohesion=lesser(norms / size),
        larger_cohesion=words.lengths[1] / size[large],
        smaller_nearest=nearest[small],
        larger_nearest=nearest[large],
        attachment=np.sqrt(pairs.strength / (lesser(degree) + 0.5)),
        weaker_attachment=np.sqrt(pairs.strength / (greater(degree) + 0.5)),
        density=lesser(density),
        higher_density=greater(density),
        same_outlet=sparse_dots(members @ window.outlets, small, large) / article_pairs,
        length=lesser(mean(window.length)),
        language_density=lesser(mean(window.language_density)),
        language_size=lesser(mean(window.language_size)),
        language_meaning=lesser(mean(window.language_meaning)),
    )
    return features, np.abs(age[small] - age[large])


def _overlap(sums: csr_array, first: Indices, second: Indices) -> _Overlap:
    pair, in_first, in_second = shared_columns(sums, first, second)

    def total(values: Floats) -> Floats:
        return np.bincount(pair, values, len(first)).astype(float)

    squares = sums.power(2).sum(axis=1) + 1e-12
    lengths = np.sqrt(squares[first]), np.sqrt(squares[second])
    dots = total(in_first * in_second)
    return _Overlap(
        cosine=dots / (lengths[0] * lengths[1]),
        lengths=lengths,
        covered=(total(in_first**2) / squares[first], total(in_second**2) / squares[second]),
        columns=dots**2 / (total((in_first * in_second) ** 2) + 1e-12),
    )
