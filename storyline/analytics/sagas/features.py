"""What the classifier is told about a pair of sagas."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from storyline.analytics.sagas.profiles import Profiles, indicator, lengths, row_sums, scaled
from storyline.analytics.text.chain_vectors import Floats, Indices


class Features(NamedTuple):
    """Of pairs of sagas, a smaller and a larger. Cosines are of TF-IDF profiles."""

    terms: Floats  # cosine, with names counted double
    names: Floats  # cosine on names alone
    words: Floats  # cosine on all but names
    key_terms: Floats  # cosine of the squared weights, which the top few terms decide
    other_terms: Floats  # the cosine without the term that adds most to it
    name_prefixes: Floats  # cosine on the names' first letters
    larger_covered: Floats  # how much of the larger's profile the smaller has
    larger_key_covered: Floats  # the same for its top few terms
    smaller_covered: Floats
    smaller_key_covered: Floats
    best_exclusive: Floats  # the most that a shared term belongs to the larger and no other saga
    mean_exclusive: Floats
    meaning: Floats  # cosine of the embeddings
    same_language: Floats
    lone: Floats  # whether the smaller is an article in no chain
    smaller_size: Floats  # ln articles
    larger_size: Floats
    smaller_named: Floats  # how much of its profile is names
    larger_named: Floats
    larger_focus: Floats  # how many of its articles have its top terms
    same_days: Floats  # ln of the share of the larger's articles within days of the smaller's
    same_weeks: Floats  # the same within weeks
    afterwards: Floats  # the share of the larger's articles that came before the smaller's
    larger_burst: Floats  # the share of its articles that are within days of each other
    best_shared: Floats  # the weight of the heaviest term that both have
    best_shared_name: Floats  # the same among the names' first letters
    rival_terms: Floats  # the smaller's best cosine with another saga in the larger's language
    rival_meaning: Floats
    smaller_distinct: Floats  # ln of its weight in terms that few other sagas use
    larger_distinct: Floats
    smaller_distinct_covered: Floats  # how much of that weight the larger has
    larger_distinct_covered: Floats


def features(profiles: Profiles, smaller: Indices, larger: Indices, *, lone: bool) -> Features:
    pair, term, in_smaller, in_larger = _shared(profiles.shares, smaller, larger)
    importance, is_name = profiles.importance[term], profiles.is_name[term]
    small, large = in_smaller * importance, in_larger * importance

    def total(values: Floats) -> Floats:
        return np.bincount(pair, values, len(smaller))

    def most(values: Floats) -> Floats:
        found = np.zeros(len(smaller), values.dtype)
        np.maximum.at(found, pair, values)
        return found

    def both(values: Floats) -> Floats:
        return values[smaller] * values[larger]

    vectors, sizes = profiles.vectors, profiles.sizes
    names = scaled(vectors, profiles.is_name)
    length, name_length = lengths(vectors), lengths(names)
    word_length = lengths(scaled(vectors, ~profiles.is_name))
    key_mass = row_sums(vectors, vectors.data**4)
    prefixes = names @ indicator(profiles.window.prefixes).T
    of_larger, of_smaller = np.minimum(1, small / large), np.minimum(1, large / small)
    elsewhere = profiles.uses[term] - in_smaller * sizes[smaller][pair]
    exclusive = in_larger * sizes[larger][pair] / (elsewhere + 1)

    days, calendar = profiles.days, profiles.window.calendar
    later_by = calendar - calendar[:, None]
    hosts, host = np.unique(larger, return_inverse=True)

    def in_time(kernel: Floats, rows: Indices) -> Floats:
        """The kernel's mean over pairs of days, one of the larger's and one of these rows'."""
        spread, when = days[hosts] @ kernel.astype(np.float32), days[rows].tocoo()
        return np.bincount(when.row, when.data * spread[host[when.row], when.col], len(rows))

    within_days, within_weeks = 0.5 ** (abs(later_by) / 2), 0.5 ** (abs(later_by) / 14)
    terms = total(small * large) / both(length)
    meaning = np.vecdot(profiles.meanings[smaller], profiles.meanings[larger])
    shared_prefixes = prefixes[smaller].minimum(prefixes[larger])
    contest = smaller * (profiles.languages.max() + 1) + profiles.languages[larger]
    # A new story brings new names. A term's weight here is its share of the saga, cubed, times the
    # saga's share of all its uses.
    shares = profiles.shares
    distinct = row_sums(shares, shares.data**4 / (profiles.uses[shares.indices] + 1))
    per_use = 1 / (profiles.uses[term] + 1)
    return Features(
        terms=terms,
        names=total(small * large * is_name) / both(name_length),
        words=total(small * large * ~is_name) / both(word_length),
        key_terms=total((small * large) ** 2) / both(np.sqrt(key_mass)),
        other_terms=(total(small * large) - most(small * large)) / both(length),
        name_prefixes=(prefixes[smaller] * prefixes[larger]).sum(axis=1) / both(lengths(prefixes)),
        larger_covered=total(of_larger * large**2) / length[larger] ** 2,
        larger_key_covered=total(of_larger * large**4) / key_mass[larger],
        smaller_covered=total(of_smaller * small**2) / length[smaller] ** 2,
        smaller_key_covered=total(of_smaller * small**4) / key_mass[smaller],
        best_exclusive=most(exclusive * in_smaller * np.sqrt(in_larger)),
        mean_exclusive=total(exclusive * small**2) / length[smaller] ** 2,
        meaning=meaning,
        same_language=(profiles.languages[smaller] == profiles.languages[larger]).astype(float),
        lone=np.full(len(smaller), float(lone)),
        smaller_size=np.log(sizes[smaller]),
        larger_size=np.log(sizes[larger]),
        smaller_named=(name_length / length)[smaller] ** 2,
        larger_named=(name_length / length)[larger] ** 2,
        larger_focus=(key_mass / row_sums(vectors, vectors.data**4 / profiles.shares.data))[larger],
        same_days=np.log(in_time(within_days, smaller) + 0.003),
        same_weeks=np.log(in_time(within_weeks, smaller) + 0.003),
        afterwards=in_time((1 + np.sign(later_by)) / 2, smaller),
        larger_burst=in_time(within_days, larger),
        best_shared=most(np.minimum(small, large)) / profiles.greatest_rarity,
        best_shared_name=shared_prefixes.max(axis=1).toarray() / profiles.greatest_rarity,
        rival_terms=_best_other(terms, contest),
        rival_meaning=_best_other(meaning, contest),
        smaller_distinct=np.log(distinct * sizes + 1e-3)[smaller],
        larger_distinct=np.log(distinct * sizes + 1e-3)[larger],
        smaller_distinct_covered=total(of_smaller * in_smaller**4 * per_use) / distinct[smaller],
        larger_distinct_covered=total(of_larger * in_larger**4 * per_use) / distinct[larger],
    )


def _best_other(values: Floats, groups: Indices) -> Floats:
    """For each value, the largest other one in its group, or zero.

    >>> _best_other(np.array([1.0, 3.0, 2.0, 5.0]), np.array([0, 0, 0, 1])).tolist()
    [3.0, 2.0, 3.0, 0.0]
    """
    order = np.lexsort((-values, groups))
    _, firsts, group = np.unique(groups[order], return_index=True, return_inverse=True)
    rival = firsts[group] + (firsts[group] == np.arange(len(order)))
    has_rival = np.bincount(group)[group] > 1
    found = np.zeros_like(values)
    found[order[has_rival]] = values[order[rival[has_rival]]]
    return found


def _shared(
    matrix: csr_array, first: Indices, second: Indices
) -> tuple[Indices, Indices, Floats, Floats]:
    """For each column that both rows of a pair have: the pair, the column and the two values."""
    one, other = matrix[first], matrix[second]
    in_one, in_other = one * other.sign(), other * one.sign()
    pair = np.repeat(np.arange(len(first)), np.diff(in_one.indptr))
    return pair, in_one.indices, in_one.data, in_other.data
