"""The features from which the classifier decides whether two clusters tell the same story."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from storyline.analytics.tracker.arrays import (
    Floats,
    Indices,
    dense_dots,
    membership,
    sparse_dots,
    sparse_products,
)
from storyline.analytics.tracker.window import Pairs, Window


class PairFeatures(NamedTuple):
    """One value of each feature for each pair of clusters. A lone article is a cluster of one."""

    shared_words: Floats  # the root of the cosine of their TF-IDF centroids
    shared_names: Floats  # the cosine of their centroids of names
    mean_meaning: Floats  # the mean cosine of embeddings, over all pairs of their articles
    central_meaning: Floats  # the cosine of their embeddings' centroids
    smaller: Floats  # the logarithm of the smaller size
    larger: Floats
    attachment: Floats  # the root of the share of their ties that join them, for the more tied
    density: Floats  # how close the neighbours are, for the one in the emptier place
    length: Floats  # of the texts, for the one with the shorter
    language_density: Floats  # high where most articles are one of many on their story
    language_size: Floats  # the logarithm; more articles give more chance resemblances
    shared_titles: Floats
    mean_words: Floats
    breadth: Floats
    other_names: Floats
    same_outlet: Floats
    cohesion: Floats
    attachment2: Floats
    density2: Floats


def pair_features(window: Window, labels: Indices, pairs: Pairs) -> tuple[PairFeatures, Floats]:
    """The features of pairs of clusters, and the days between their mean times.

    `labels` names the cluster of each article.
    """
    clusters, ends = np.unique(np.concatenate([pairs.first, pairs.second]), return_inverse=True)
    a, b = np.split(ends, 2)
    members = membership(labels)[clusters]
    size = np.diff(members.indptr).astype(float)

    def norms(sums: csr_array) -> Floats:
        return np.asarray(np.sqrt(sums.power(2).sum(axis=1) + 1e-12))

    def mean(values: Floats) -> Floats:
        return np.asarray(members @ values / size)

    def lesser(values: Floats) -> Floats:
        return np.asarray(np.minimum(values[a], values[b]))

    words, names, titles = members @ window.words, members @ window.names, members @ window.titles
    word_norms, name_norms, title_norms = norms(words), norms(names), norms(titles)
    products = sparse_products(words, a, b)
    word_dots = products.sum(axis=1)
    name_cosine = sparse_dots(names, a, b) / (name_norms[a] * name_norms[b])
    meaning = members @ window.meaning
    dots, squares = dense_dots(meaning, a, b), np.vecdot(meaning, meaning)
    age, degree, density = mean(window.age), members @ window.degree, mean(window.density)
    named = mean(window.words.multiply(window.names).sum(axis=1))
    features = PairFeatures(
        shared_words=np.sqrt(word_dots / (word_norms[a] * word_norms[b])),
        shared_names=name_cosine,
        mean_meaning=dots / (size[a] * size[b]),
        central_meaning=dots / np.sqrt(squares[a] * squares[b] + 1e-12),
        smaller=np.log(lesser(size)),
        larger=np.log(np.maximum(size[a], size[b])),
        attachment=np.sqrt(pairs.strength / (lesser(degree) + 0.5)),
        density=lesser(density),
        length=lesser(mean(window.length)),
        language_density=lesser(mean(window.language_density)),
        language_size=lesser(mean(window.language_size)),
        shared_titles=np.sqrt(sparse_dots(titles, a, b) / (title_norms[a] * title_norms[b])),
        mean_words=np.sqrt(word_dots / (size[a] * size[b])),
        breadth=2 * np.log(np.maximum(word_dots / norms(products), 1)),
        other_names=lesser(named) * (1 - name_cosine) ** 2,
        same_outlet=sparse_dots(members @ window.outlets, a, b) / (size[a] * size[b]),
        cohesion=lesser(np.sqrt(squares) / size),
        attachment2=np.sqrt(pairs.strength / (np.maximum(degree[a], degree[b]) + 0.5)),
        density2=np.maximum(density[a], density[b]),
    )
    return features, np.abs(age[a] - age[b])
