"""Choose the earlier chain of its saga that each chain takes up, and give the evidence."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from datetime import datetime

import numpy as np

from storyline.analytics.chains.edition_times import HOUR
from storyline.analytics.sagas.horizon import DAY
from storyline.analytics.text.chain_vectors import Corpus, weighted
from storyline.analytics.text.key_phrases import as_written
from storyline.model.chain_documents import Overlap, Wording
from storyline.model.sagas import Membership, Sequel, SequelKind

CANDIDATES = 100  # the chains of its saga that began last before it
EVIDENCE_TERMS = 8

type Options = dict[Membership, list[Membership]]


def options(sagas: Iterable[Sequence[Membership]], changed: Set[str]) -> Options:
    """The earlier chains that each chain may follow, for those whose edge has to be chosen.

    Every chain but a saga's first follows exactly one, so the edges form a tree.
    """
    found: Options = {}
    for chains in sagas:
        ordered = sorted(chains, key=lambda member: (member.began, -member.size, member.chain))
        earlier: set[str | None] = set()
        for index, member in enumerate(ordered):
            if member.chain in changed or member.follows not in (earlier or {None}):
                found[member] = ordered[max(0, index - CANDIDATES) : index]
            earlier.add(member.chain)
    return found


def sequels(
    choices: Options,
    wordings: Mapping[str, Wording],
    overlaps: Iterable[Overlap],
    dead_before: Callable[[datetime], datetime],
) -> Iterator[Sequel]:
    """A chain follows the one whose articles it lists again, or else the most alike.

    Likeness is weighed up for a large chain, and down for one that ended long before. `wordings`
    has those of all the chains in `choices`, and of others against which their terms stand out.
    """
    corpus = Corpus.of(list(wordings.values()))
    row = {chain: index for index, chain in enumerate(wordings)}
    importance = corpus.rarity() * (1 + corpus.nameness())
    vectors = weighted(corpus.weights, importance)
    meanings = corpus.meanings - corpus.centre()
    returns = defaultdict(list)
    for overlap in overlaps:
        returns[overlap.later].append(overlap)

    pairs = [(later, earlier) for later, its in choices.items() for earlier in its]
    first, second = (np.array([row[pair[side].chain] for pair in pairs], int) for side in (0, 1))
    likeness = (vectors[first] * vectors[second]).sum(axis=1)
    likeness += np.einsum("ij,ij->i", meanings[first], meanings[second]).clip(0) ** 2 / 2
    alike = iter(likeness.tolist())

    def evidence(later: str, earlier: str) -> tuple[str, ...]:
        """The names and words that add most to the cosine of the two."""
        before = dict(zip(wordings[earlier].terms, wordings[earlier].weights, strict=True))
        shares = {
            term: weight * before[term] * float(importance[corpus.vocabulary[term]]) ** 2
            for term, weight in zip(wordings[later].terms, wordings[later].weights, strict=True)
            if term in before
        }
        best = sorted(shares, key=shares.__getitem__, reverse=True)[:EVIDENCE_TERMS]
        return tuple(as_written(best, [(wordings[later], ""), (wordings[earlier], "")]))

    for later, its in choices.items():
        fits = {earlier: next(alike) * _prominence(later, earlier) for earlier in its}
        if again := returns[later.chain]:
            o = max(again, key=lambda overlap: (overlap_score(overlap), -overlap.gap_hours))
            facts = overlap_score(o), evidence(o.later, o.earlier), o.shared, o.gap_hours
            yield Sequel(o.later, o.earlier, SequelKind.RESURGENCE, *facts)
        elif fits:
            earlier = max(reversed(fits), key=fits.__getitem__)
            yield Sequel(
                later.chain,
                earlier.chain,
                _kind(later, earlier, dead_before(later.began)),
                later.score or 1.0,
                evidence(later.chain, earlier.chain),
                shared_articles=0,
                gap_hours=(later.began - earlier.ended) / HOUR,
            )


def overlap_score(overlap: Overlap) -> float:
    """`(1 + shared / the smaller chain's articles) / 2`: any shared article is enough.

    >>> overlap_score(Overlap("new", "old", shared=1, later_size=2, earlier_size=9, gap_hours=5))
    0.75
    """
    return round((1 + overlap.shared / min(overlap.later_size, overlap.earlier_size)) / 2, 3)


def _prominence(later: Membership, earlier: Membership) -> float:
    days = max(0, (later.began - earlier.ended) / DAY)
    return float(earlier.size**0.1 / (1 + days) ** 0.15)


def _kind(later: Membership, earlier: Membership, dead_before: datetime) -> SequelKind:
    if earlier.ended < dead_before:
        return SequelKind.RESURGENCE
    return SequelKind.OFFSHOOT if later.began <= earlier.ended else SequelKind.SEQUEL
