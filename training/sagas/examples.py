"""Label the pairs of sagas that come up while a training set is grouped."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from storyline.analytics.sagas.candidates import Candidates
from storyline.analytics.sagas.features import Features
from storyline.analytics.sagas.grouping import Decide
from storyline.analytics.sagas.profiles import indicator
from storyline.analytics.text.chain_vectors import Floats, Indices
from training.sagas.sets import TrainingSet

TOPIC = 15  # articles
# The labelled sagas are all large stories. These pairs are a sample of everything else.
PAIR_LABELS = Path(__file__).with_name("pair_labels.txt")
PAIR_WEIGHT = 8


class Examples(NamedTuple):
    features: Floats
    targets: Floats  # 0 to 1
    weights: Floats
    folds: Indices


class Recorder:
    """Decides as it is told to, and keeps the pairs about which the labels say something."""

    def __init__(self, news: TrainingSet, decide: Decide) -> None:
        self.decide = decide
        self.examples: list[Examples] = []
        self._random = np.random.default_rng(0)
        self._folds = news.folds()
        column = {saga: n for n, saga in enumerate(dict.fromkeys(news.truth.values()))}
        members = [*news.chains, *news.lone]
        counts = Counter(
            (row, column[news.truth[id]])
            for row, member in enumerate(members)
            for id in news.articles[member.id]
            if id in news.truth
        )
        self._counts = csr_array(
            (list(counts.values()), np.array(list(counts)).T), shape=(len(members), len(column))
        )
        totals = self._counts.sum(axis=0)
        self._worth = np.sqrt(np.median(totals) / totals.clip(1))
        self._sizes = np.array([member.size for member in members])
        row = {id: n for n, chain in enumerate(news.chains) for id in news.articles[chain.id]}
        self._labelled = [
            (row[one], row[other], int(same))
            for name, one, other, same in np.loadtxt(PAIR_LABELS, str)
            if name == news.name.replace(" ", "-") and one in row and other in row
        ]

    def __call__(self, pairs: Candidates) -> Floats:
        labels, saga = np.unique(pairs.labels, return_inverse=True)
        sizes = np.bincount(saga, self._sizes[pairs.rows])
        shares = (indicator(saga) @ self._counts[pairs.rows]).toarray() / sizes[:, None]
        smaller, larger = np.searchsorted(labels, [pairs.smaller, pairs.larger])
        # The rules that made the labels miss some members, so half of a saga is enough to name it.
        main, known = shares.argmax(axis=1), shares.max(axis=1) >= 0.5
        named, other = np.where(known[larger], [larger, smaller], [smaller, larger])
        targets = ((shares[other, main[named]] - 0.1) / 0.5).clip(0, 1)
        # Every labelled saga counts alike in the score, so an article of a small one counts more.
        weights = sizes[smaller] ** 0.7 * np.where(known[named], self._worth[main[named]], 1)
        # Most pairs have no label. A large group that is no labelled saga is often a mere topic.
        topics = ~known[named] & (sizes[larger] >= TOPIC) & (self._random.random(len(named)) < 0.5)
        about = Features(*pairs.features.T)
        topics &= (about.same_language > 0) & (about.lone == 0) & (sizes[smaller] < TOPIC)
        targets[topics] = np.nan
        found = Examples(pairs.features, targets, weights, self._folds[pairs.smaller])
        keep = known[named] | topics
        for index, same in self._labelled_among(pairs):
            keep[index], targets[index] = True, same
            weights[index] = PAIR_WEIGHT * sizes[smaller[index]] ** 0.35
        self.examples.append(Examples(*(column[keep] for column in found)))
        return self.decide(pairs)

    def _labelled_among(self, pairs: Candidates) -> Iterator[tuple[int, int]]:
        """The index and the label of each pair that is in `PAIR_LABELS`."""
        saga = dict(zip(pairs.rows.tolist(), pairs.labels.tolist(), strict=True))
        known = {frozenset((saga.get(a), saga.get(b))): same for a, b, same in self._labelled}
        for index, pair in enumerate(zip(pairs.smaller, pairs.larger, strict=True)):
            if (same := known.get(frozenset(pair))) is not None:
                yield index, same
