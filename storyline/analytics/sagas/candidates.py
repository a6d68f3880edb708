"""Find the pairs of sagas that may be one story."""

from dataclasses import dataclass

import numpy as np

from storyline.analytics.sagas.features import features
from storyline.analytics.sagas.profiles import Profiles, lengths
from storyline.analytics.text.chain_vectors import Floats, Indices

BY_TERMS, BY_MEANING = 3, 2  # candidates for each saga
LEAST_TERMS = 2  # one shared word is too little evidence, however short the chains are
SMALLEST_HOST = 3  # articles in a saga that a lone article may join
_AT_ONCE = 256


@dataclass(frozen=True)
class Candidates:
    """Pairs of sagas, by their labels."""

    smaller: Indices
    larger: Indices
    features: Floats  # a row of `Features` for each pair
    rows: Indices  # the members in view
    labels: Indices  # the saga of each of them


def for_sagas(profiles: Profiles, labels: Indices, asking: Indices) -> Candidates:
    """Pair each of the `asking` sagas with its nearest."""
    askers = np.flatnonzero(profiles.is_main & np.isin(profiles.sagas, asking))
    one, other = _nearest(profiles, askers, np.arange(len(profiles.sagas)))
    sizes = profiles.saga_sizes
    swap = (sizes[one] > sizes[other]) | ((sizes[one] == sizes[other]) & (one < other))
    smaller, larger = np.unique(np.where(swap, [other, one], [one, other]), axis=1)
    shared = (profiles.shares[smaller] * profiles.shares[larger]).sign().sum(axis=1)
    keep = (shared >= LEAST_TERMS) | (profiles.languages[smaller] != profiles.languages[larger])
    # A few articles in another language must not take their whole saga along.
    keep &= profiles.is_main[smaller]
    return _described(profiles, labels, smaller[keep], larger[keep], lone=False)


def for_articles(profiles: Profiles, labels: Indices, articles: Indices) -> Candidates:
    """Pair each lone article with its nearest sagas."""
    askers = np.flatnonzero(np.isin(profiles.sagas, articles))
    hosts = np.flatnonzero(profiles.saga_sizes >= SMALLEST_HOST)
    return _described(profiles, labels, *_nearest(profiles, askers, hosts), lone=True)


def _described(
    profiles: Profiles, labels: Indices, smaller: Indices, larger: Indices, *, lone: bool
) -> Candidates:
    rows = profiles.window.rows
    table = np.column_stack(features(profiles, smaller, larger, lone=lone)).astype(np.float32)
    return Candidates(profiles.sagas[smaller], profiles.sagas[larger], table, rows, labels[rows])


def _nearest(profiles: Profiles, askers: Indices, hosts: Indices) -> tuple[Indices, Indices]:
    """Each asker's nearest hosts by terms, and by meaning in each language."""
    found = [np.empty((2, 0), np.intp)]
    terms = (profiles.vectors[hosts] / lengths(profiles.vectors)[hosts, None]).T.tocsr()
    languages = profiles.languages[hosts]
    pools = [hosts[languages == language] for language in np.unique(languages)]
    meanings = [profiles.meanings[pool].T for pool in pools]
    for start in range(0, len(askers) if len(hosts) else 0, _AT_ONCE):
        rows = askers[start : start + _AT_ONCE]
        by_terms = (profiles.vectors[rows] @ terms).toarray()
        found += _largest(by_terms, rows, hosts, BY_TERMS)
        for pool, meaning in zip(pools, meanings, strict=True):
            found += _largest(profiles.meanings[rows] @ meaning - 0.3, rows, pool, BY_MEANING)
    one, other = np.unique(np.hstack(found), axis=1)
    apart = profiles.sagas[one] != profiles.sagas[other]
    return one[apart], other[apart]


def _largest(values: Floats, rows: Indices, columns: Indices, count: int) -> list[Indices]:
    """Each row, paired with the other columns of its `count` largest values above zero."""
    each, found = np.arange(len(rows)), []
    itself = np.searchsorted(columns, rows).clip(max=len(columns) - 1)
    values[each, itself] *= columns[itself] != rows
    for _ in range(count):
        best = values.argmax(axis=1)
        found.append(np.stack([rows, columns[best]])[:, values[each, best] > 0])
        values[each, best] = 0
    return found
