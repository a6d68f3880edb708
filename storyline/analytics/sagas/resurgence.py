"""Choose the one dead chain, if any, that each new chain revives."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from storyline.analytics.chains.edition_times import HOUR
from storyline.analytics.sagas.resurgence_features import FEATURES, Batch, gather
from storyline.analytics.text.chain_vectors import Floats
from storyline.analytics.text.key_phrases import in_own_words
from storyline.model.chain_documents import ChainDocument, Overlap, Resurgence, Wording

EVIDENCE_TERMS = 8
LEAST_TERMS = 2  # one shared word is too little evidence, however short the chains are


@dataclass(frozen=True)
class Classifier:
    """A logistic regression on the features of a pair of chains.

    The two thresholds are set by hand. The training labels count a whole war as one story, so
    they cannot teach that two chains which share only names are different events.
    """

    weights: tuple[float, ...]
    bias: float
    threshold: float = 0.7
    least_words: float = 0.15

    def scores(self, evidence: Floats) -> Floats:
        chance = 1 / (1 + np.exp(-(evidence @ self.weights + self.bias)))
        worded = evidence[:, FEATURES.index("words")] >= self.least_words
        return np.asarray(chance * worded).round(3)


def _shipped_classifier() -> Classifier:
    """The classifier that `training/resurgence.py` fitted."""
    stored = json.loads(files(__package__).joinpath("weights.json").read_text(encoding="utf-8"))
    return Classifier(tuple(stored["weights"]), stored["bias"])


FITTED = _shipped_classifier()


class _Candidate(NamedTuple):
    """A dead chain that a new one may revive. Sorts by score, then by the time of its end."""

    score: float
    ended: datetime
    earlier: str
    shared_articles: int
    gap_hours: float


def resurgences(
    documents: Sequence[ChainDocument],
    days: Iterable[datetime],
    overlaps: Iterable[Overlap],
    dead_before: Callable[[datetime], datetime],
    classifier: Classifier = FITTED,
) -> Iterator[Resurgence]:
    """The resurgences among the chains that began on these days.

    `documents` must hold those chains, all that ended within their horizon, and all in `overlaps`.
    """
    by_id = {document.chain: document for document in documents}
    candidates: defaultdict[str, dict[str, _Candidate]] = defaultdict(dict)
    for o in overlaps:
        candidates[o.later][o.earlier] = _Candidate(
            overlap_score(o), by_id[o.earlier].ended, o.earlier, o.shared, o.gap_hours
        )

    for batch in gather(documents, days, dead_before):
        for later, candidate in _by_text(batch, classifier):
            shared = candidates[later].get(candidate.earlier, candidate)
            candidates[later][candidate.earlier] = shared._replace(
                score=max(shared.score, candidate.score)
            )
        for new in map(batch.documents.__getitem__, batch.new):
            if revivable := candidates.get(new.chain):
                best = max(revivable.values())
                terms = _shared_words(new.wording, by_id[best.earlier].wording, batch)
                yield Resurgence(
                    new.chain, best.earlier, best.score, terms, best.shared_articles, best.gap_hours
                )


def overlap_score(overlap: Overlap) -> float:
    """`(1 + shared / the smaller chain's articles) / 2`: any shared article is enough.

    >>> overlap_score(Overlap("new", "old", shared=1, later_size=2, earlier_size=9, gap_hours=5))
    0.75
    """
    return round((1 + overlap.shared / min(overlap.later_size, overlap.earlier_size)) / 2, 3)


def _by_text(batch: Batch, classifier: Classifier) -> Iterator[tuple[str, _Candidate]]:
    scores = classifier.scores(batch.evidence)
    for pair in np.flatnonzero(scores >= classifier.threshold):
        later, earlier = batch.documents[batch.later[pair]], batch.documents[batch.earlier[pair]]
        if len(set(later.wording.terms).intersection(earlier.wording.terms)) < LEAST_TERMS:
            continue
        gap = (later.began - earlier.ended) / HOUR
        yield later.chain, _Candidate(float(scores[pair]), earlier.ended, earlier.chain, 0, gap)


def _shared_words(later: Wording, earlier: Wording, batch: Batch) -> tuple[str, ...]:
    """The names and words that add most to the cosine of the two."""
    before = dict(zip(earlier.terms, earlier.weights, strict=True))
    shares = {
        term: weight * before[term] * float(batch.importance[batch.vocabulary[term]]) ** 2
        for term, weight in zip(later.terms, later.weights, strict=True)
        if term in before
    }
    best = sorted(shares, key=shares.__getitem__, reverse=True)[:EVIDENCE_TERMS]
    return tuple(in_own_words(best, [(later, ""), (earlier, "")]))
