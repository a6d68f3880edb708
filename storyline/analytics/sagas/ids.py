"""Which chains are judged again after a change, and which id each saga then has."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from itertools import count

from storyline.analytics.sagas.horizon import STEP
from storyline.model import fingerprint
from storyline.model.sagas import Membership, SagaId


def to_judge(changed: Set[str], sagas: Iterable[Sequence[Membership]]) -> set[str]:
    """The changed chains, and the recent ones of their sagas, which were judged on early reports.

    A saga's largest chain stays with its older chains, since they may have joined on its account.
    """
    judged = set(changed)
    for chains in sagas:
        latest = max(member.ended for member in chains)
        judged.update(member.chain for member in chains if latest - member.ended < STEP)
        if not judged.issuperset(member.chain for member in chains):
            judged.discard(max(chains, key=lambda member: (member.size, member.chain)).chain)
    return judged


def name_sagas(
    groups: Sequence[Sequence[str]],
    sizes: Mapping[str, int],
    before: Mapping[str, SagaId],
    settled: Set[str],
    elsewhere: Set[str],
) -> tuple[list[str | None], dict[str, str]]:
    """Each group's id if it inherits one, and the successor of each id that goes out of use.

    An id stays with its `settled` chains, or else follows most of its articles. Of several ids in
    one group the oldest survives. `before` has the id that each chain had. The ids that have
    settled chains `elsewhere`, out of view, follow no judged chain.
    """
    votes: defaultdict[SagaId, Counter[int]] = defaultdict(Counter)
    kept = {before[chain].id for chain in settled} | elsewhere
    for index, group in enumerate(groups):
        for chain in group:
            if chain in before and (chain in settled or before[chain].id not in kept):
                votes[before[chain]][index] += sizes[chain]

    names: list[str | None] = [None] * len(groups)
    successors = {}
    for old in sorted(votes, key=lambda old: (old.issued, -votes[old].total(), old.id)):
        [(index, _)] = votes[old].most_common(1)
        if name := names[index]:
            successors[old.id] = name
        else:
            names[index] = old.id
    return names, successors


def issue(chains: Iterable[str], issued_before: Callable[[Iterable[str]], Set[str]]) -> list[str]:
    """A new id for the saga of each of these chains."""
    chains, ids = list(chains), dict[str, str]()
    for attempt in count():
        names = {c: "s" + fingerprint(c, str(attempt), size=7)[1:] for c in chains if c not in ids}
        if not names:
            break
        taken = issued_before(names.values())
        ids |= {chain: name for chain, name in names.items() if name not in taken}
    return [ids[chain] for chain in chains]
