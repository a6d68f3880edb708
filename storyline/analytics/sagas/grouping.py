"""Group chains into sagas, a week at a time, and then add the articles that are in no chain.

A new chain starts as a saga by itself. It is compared with whole sagas, never with their single
chains, so one misleading chain cannot join two stories. A saga that has grown is compared again.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set

import numpy as np

from storyline.analytics.sagas.candidates import Candidates, for_articles, for_sagas
from storyline.analytics.sagas.features import Features
from storyline.analytics.sagas.horizon import LARGE, STEP
from storyline.analytics.sagas.profiles import Members, Profiles, Window
from storyline.analytics.text.chain_vectors import Floats, Indices
from storyline.model.sagas import Constraints, Grouping, Member

THRESHOLD = 0.5
# Two halves of a large story are a worse fault than a missing edge between two small chains.
LARGE_THRESHOLD, SMALL_THRESHOLD = 0.45, 0.7
ACROSS_LANGUAGES_THRESHOLD = 0.4
_ROUNDS = 8  # in one step; each can only join sagas that the one before it changed
_NONE = Constraints()

type Decide = Callable[[Candidates], Floats]


def group(
    chains: Sequence[Member],
    articles: Sequence[Member],
    decide: Decide,
    settled: Mapping[str, str] = {},
    grown: Set[str] = frozenset(),
    constraints: Constraints = _NONE,
) -> Grouping:
    """Put every chain in a saga, and those articles that belong to one.

    `settled` has the saga of each chain that is not to be judged. Those sagas may be joined, but
    are never split. Those with a chain that has `grown` are compared with others again.
    """
    if not chains:
        return Grouping([], {}, {})
    members = Members([*chains, *articles])
    sagas = _Sagas(chains, len(articles), settled, constraints.apart)
    # Chains that overlap one that was taken out stay together, in the saga that it left.
    left = dict(constraints.apart)
    sagas.force((left.get(a, a), left.get(b, b)) for a, b in constraints.overlapping)
    is_chain = np.arange(len(sagas.labels)) < len(chains)
    is_settled = np.array([member.id in settled for member in (*chains, *articles)])
    due = [row for row, c in enumerate(chains) if c.id in grown or c.id not in settled]

    for rows in _steps(members, np.array(due, np.intp)):
        begun = is_settled | (members.began <= members.ended[rows].max())
        window = Window(members, np.flatnonzero(is_chain & begun & members.near(rows)))
        asking = sagas.labels[rows]
        for _ in range(_ROUNDS):
            pairs = for_sagas(Profiles(window, sagas.labels), sagas.labels, asking)
            asking = sagas.join(_best_first(pairs, decide(pairs), _thresholds(pairs)))
            if not len(asking):
                break
    sagas.force(constraints.merged)

    hosts: dict[str, str] = {}
    for rows in _steps(members, np.flatnonzero(~is_chain)):
        window = Window(members, np.append(np.flatnonzero(is_chain & members.near(rows)), rows))
        pairs = for_articles(Profiles(window, sagas.labels), sagas.labels, rows)
        for article, saga, _ in _best_first(pairs, decide(pairs), THRESHOLD):
            hosts.setdefault(articles[article - len(chains)].id, chains[saga].id)

    groups = defaultdict(list)
    for chain, label in zip(chains, sagas.labels.tolist(), strict=False):
        groups[label].append(chain.id)
    scores = {chains[row].id: round(score, 3) for row, score in sagas.scores.items()}
    return Grouping(list(groups.values()), hosts, scores)


class _Sagas:
    """Each member's saga, which is labelled with the row of one of its members."""

    def __init__(
        self,
        chains: Sequence[Member],
        articles: int,
        settled: Mapping[str, str],
        apart: Iterable[tuple[str, str]],
    ) -> None:
        self._rows = {chain.id: row for row, chain in enumerate(chains)}
        self._apart = [(self._rows[one], self._rows[other]) for one, other in apart]
        self.scores: dict[int, float] = {}  # the chance at which each chain first joined another
        self.labels = np.arange(len(chains) + articles)
        first: dict[str, int] = {}
        for chain, saga in settled.items():
            self.labels[self._rows[chain]] = first.setdefault(saga, self._rows[chain])

    def force(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Join the sagas of these chains, whatever their text says."""
        for pair in pairs:
            one, other = (int(self.labels[self._rows[chain]]) for chain in pair)
            if one != other and self._allowed(one, other, {}):
                self.labels[self.labels == one] = other

    def join(self, pairs: Iterable[tuple[int, int, float]]) -> Indices:
        """Put smaller sagas into larger ones, and return those to be compared again.

        In one round a saga either takes others in or is taken in, so that no join rests on another.
        """
        moved: dict[int, int] = {}
        again: set[int] = set()
        taken_out = {int(self.labels[row]) for row, _ in self._apart}
        for smaller, larger, chance in pairs:
            if smaller in moved or smaller in again or smaller in taken_out:
                continue
            if not self._allowed(smaller, larger, moved):
                continue
            if larger in moved:
                again.add(smaller)
                continue
            moved[smaller] = larger
            again.add(larger)
            self.scores.setdefault(smaller, chance)
            self.scores.setdefault(larger, chance)
        renamed = np.arange(len(self.labels))
        renamed[list(moved)] = list(moved.values())
        self.labels = renamed[self.labels]
        return np.array(sorted(again) if moved else [], np.intp)

    def _allowed(self, one: int, other: int, moved: Mapping[int, int]) -> bool:
        sides = ((int(self.labels[row]) for row in pair) for pair in self._apart)
        return all({moved.get(saga, saga) for saga in pair} != {one, other} for pair in sides)


def _steps(members: Members, rows: Indices) -> Iterator[Indices]:
    """The rows in batches, by when they ended."""
    rows = rows[np.argsort(members.ended[rows], kind="stable")]
    ends = members.ended[rows]
    start = 0
    while start < len(rows):
        stop = int(np.searchsorted(ends, ends[start] + STEP.days))
        yield rows[start:stop]
        start = stop


def _thresholds(pairs: Candidates) -> Floats:
    about, large = Features(*pairs.features.T), np.log(LARGE - 0.5)
    return np.select(
        [about.same_language == 0, about.smaller_size > large, about.larger_size < large],
        [ACROSS_LANGUAGES_THRESHOLD, LARGE_THRESHOLD, SMALL_THRESHOLD],
        THRESHOLD,
    )


def _best_first(
    pairs: Candidates, chances: Floats, threshold: Floats | float
) -> Iterator[tuple[int, int, float]]:
    order = np.argsort(-chances, kind="stable")
    order = order[(chances >= threshold)[order]]
    columns = pairs.smaller, pairs.larger, chances
    return zip(*(column[order].tolist() for column in columns), strict=True)
