"""Label the pairs of sagas that come up while a course is grouped."""

from collections import Counter, defaultdict
from statistics import median_low
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from storyline.analytics.sagas.candidates import Candidates
from storyline.analytics.sagas.grouping import Decide
from storyline.analytics.sagas.profiles import indicator
from storyline.analytics.text.chain_vectors import Floats, Indices
from training.sagas.courses import Course

SECOND_FOLD_FROM = 5  # May
# The sagas of stream-wide that stream-2023 has too, and a few of its Polish ones.
_SECOND_FOLD = "Maui", "Prigozhin", "Niger", "Letby", "Idalia", "Rubiales", "Fukushima", "Radio"
_SECOND_FOLD += "Niedzielski", "Giertych"


class Examples(NamedTuple):
    features: Floats
    targets: Floats  # 0 to 1
    weights: Floats
    folds: Indices


def folds(course: Course) -> dict[str, int]:
    """Each saga's fold, by the month of its middle article. One month is split by name."""
    months = defaultdict(list)
    for article, saga in course.truth.items():
        months[saga].append(course.months[article])
    if len(set(course.months.values())) == 1:
        return {saga: int(any(word in saga for word in _SECOND_FOLD)) for saga in months}
    return {saga: int(median_low(its) >= SECOND_FOLD_FROM) for saga, its in months.items()}


class Recorder:
    """Decides as it is told to, and keeps the pairs in which one side is a labelled saga."""

    def __init__(self, course: Course, decide: Decide) -> None:
        self.decide = decide
        self.examples: list[Examples] = []
        fold_of = folds(course)
        self._folds = np.array(list(fold_of.values()))
        column = {saga: n for n, saga in enumerate(fold_of)}
        members = [*course.chains, *course.lone]
        counts = Counter(
            (row, column[course.truth[id]])
            for row, member in enumerate(members)
            for id in course.articles[member.id]
            if id in course.truth
        )
        self._counts = csr_array(
            (list(counts.values()), np.array(list(counts)).T), shape=(len(members), len(column))
        )
        self._sizes = np.array([member.size for member in members])

    def __call__(self, pairs: Candidates) -> Floats:
        labels, saga = np.unique(pairs.labels, return_inverse=True)
        sizes = np.bincount(saga, self._sizes[pairs.rows])
        shares = (indicator(saga) @ self._counts[pairs.rows]).toarray() / sizes[:, None]
        smaller, larger = np.searchsorted(labels, [pairs.smaller, pairs.larger])
        # The rules that made the labels miss some members, so half of a saga is enough to name it.
        main, known = shares.argmax(axis=1), shares.max(axis=1) >= 0.5
        named, other = np.where(known[larger], [larger, smaller], [smaller, larger])
        targets = ((shares[other, main[named]] - 0.1) / 0.5).clip(0, 1)
        found = Examples(pairs.features, targets, sizes[smaller] ** 0.5, self._folds[main[named]])
        self.examples.append(Examples(*(column[known[named]] for column in found)))
        return self.decide(pairs)
