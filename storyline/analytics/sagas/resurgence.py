"""Choose the one dead chain, if any, that each new chain takes up."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np

from storyline.analytics.chains.edition_times import HOUR
from storyline.analytics.sagas.resurgence_features import FEATURES, Batch, gather
from storyline.analytics.text.chain_vectors import Floats
from storyline.analytics.text.key_phrases import in_own_words
from storyline.model.chain_documents import ChainDocument, Overlap, Resurgence, Wording

EVIDENCE_TERMS = 8
LEAST_TERMS = 2  # one word in common is no event, even if it is all that either chain says


@dataclass(frozen=True)
class Judge:
    """A logistic regression on the evidence, whose weights `training/resurgence.py` fitted.

    The two limits are set, not learned. The labels count all of a war as one story, and so cannot
    teach that two chains with only their names in common are two events.
    """

    weights: tuple[float, ...] = (1.36, 1.37, 0.19, 6.22, -0.02)
    bias: float = -4.37
    threshold: float = 0.7
    least_words: float = 0.15

    def scores(self, evidence: Floats) -> Floats:
        chance = 1 / (1 + np.exp(-(evidence @ self.weights + self.bias)))
        worded = evidence[:, FEATURES.index("words")] >= self.least_words
        return np.asarray(chance * worded).round(3)


FITTED = Judge()


class _Claim(NamedTuple):
    """The best is the greatest: the highest score, and then the latest life."""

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
    judge: Judge = FITTED,
) -> Iterator[Resurgence]:
    """The resurgences among the chains that began on these days.

    `documents` must hold those chains, all that ended within their horizon, and all in `overlaps`.
    """
    by_id = {document.chain: document for document in documents}
    claims: defaultdict[str, dict[str, _Claim]] = defaultdict(dict)
    for o in overlaps:
        claims[o.later][o.earlier] = _Claim(
            overlap_score(o), by_id[o.earlier].ended, o.earlier, o.shared, o.gap_hours
        )

    for batch in gather(documents, days, dead_before):
        for later, claim in _by_text(batch, judge):
            shared = claims[later].get(claim.earlier, claim)
            claims[later][claim.earlier] = shared._replace(score=max(shared.score, claim.score))
        for new in map(batch.documents.__getitem__, batch.new):
            if own := claims.get(new.chain):
                best = max(own.values())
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


def _by_text(batch: Batch, judge: Judge) -> Iterator[tuple[str, _Claim]]:
    scores = judge.scores(batch.evidence)
    for pair in np.flatnonzero(scores >= judge.threshold):
        later, earlier = batch.documents[batch.later[pair]], batch.documents[batch.earlier[pair]]
        if len(set(later.wording.terms).intersection(earlier.wording.terms)) < LEAST_TERMS:
            continue
        gap = (later.began - earlier.ended) / HOUR
        yield later.chain, _Claim(float(scores[pair]), earlier.ended, earlier.chain, 0, gap)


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
