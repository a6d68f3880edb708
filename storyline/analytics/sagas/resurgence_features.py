"""Find the dead chains that a new one might revive, and compute features of each pair."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from scipy.sparse import csr_array

from storyline.analytics.sagas.resurgence_horizon import DAY, HORIZON, utc_midnight
from storyline.analytics.text.chain_vectors import Corpus, Floats, Indices, weighted
from storyline.analytics.text.embeddings import unit_vectors
from storyline.model.chain_documents import ChainDocument

CANDIDATES = 5
NAME = 0.6  # a term that is capitalised more often than this counts as a name
FEATURES = "terms", "names", "words", "meaning", "days"


@dataclass(frozen=True)
class Batch:
    """One day's new chains and their candidates, each named by its index in `documents`."""

    documents: Sequence[ChainDocument]
    new: list[int]
    later: Indices
    earlier: Indices
    evidence: Floats  # a row of FEATURES for each pair
    vocabulary: Mapping[str, int]
    importance: Floats  # of each term in the vocabulary


def gather(
    documents: Iterable[ChainDocument],
    days: Iterable[datetime],
    dead_before: Callable[[datetime], datetime],
) -> Iterator[Batch]:
    """Compare the chains that began on these days with the dead ones within the horizon.

    Term statistics come from the chains that ended in the horizon before the day. So nothing
    depends on later news, nor on which other days are asked for.
    """
    ordered = sorted(documents, key=lambda document: (document.ended, document.chain))
    corpus = Corpus.of([document.wording for document in ordered])
    ends = [document.ended for document in ordered]
    seconds = np.array([at.timestamp() for at in ends])
    new: dict[datetime, list[int]] = {day: [] for day in days}
    for row, document in enumerate(ordered):
        new.get(utc_midnight(document.began), []).append(row)

    for day, rows in new.items():
        if not rows:
            continue
        start = bisect_left(ends, day - HORIZON)
        past = slice(start, bisect_left(ends, day))
        dead = np.array([bisect_left(ends, dead_before(ordered[row].began)) for row in rows])
        nameness = corpus.nameness(past)
        importance = corpus.rarity(past) * (1 + nameness)

        arrivals = weighted(corpus.weights[rows], importance)
        pool = weighted(corpus.weights[start : max(start, dead.max())], importance)
        cosines = (pool @ arrivals.T).toarray().T
        cosines[np.arange(pool.shape[0]) >= (dead - start)[:, None]] = 0
        first, second = _closest(cosines)
        later, earlier = np.array(rows)[first], second + start

        sides = corpus.weights[later], corpus.weights[earlier]
        names = _cosines(*sides, importance * (nameness > NAME))
        words = _cosines(*sides, importance * (nameness <= NAME))
        centre = corpus.centre(past)
        meanings = [unit_vectors(corpus.meanings[side] - centre) for side in (later, earlier)]
        began = np.array([ordered[row].began.timestamp() for row in later])
        gap = (began - seconds[earlier]) / DAY.total_seconds()
        evidence = np.column_stack(
            [cosines[first, second], names, words, np.vecdot(*meanings), np.log1p(gap)]
        )
        yield Batch(ordered, rows, later, earlier, evidence, corpus.vocabulary, importance)


def _closest(cosines: Floats) -> tuple[Indices, Indices]:
    """The rows and columns of each row's largest few values."""
    least = np.full(len(cosines), 0.05)
    if cosines.shape[1] > CANDIDATES:
        least = np.maximum(least, np.partition(cosines, -CANDIDATES, axis=1)[:, -CANDIDATES])
    rows, columns = np.nonzero(cosines >= least[:, None])
    return rows, columns


def _cosines(first: csr_array, second: csr_array, importance: Floats) -> Floats:
    """The cosine of each row with its counterpart."""
    return np.asarray((weighted(first, importance) * weighted(second, importance)).sum(axis=1))
