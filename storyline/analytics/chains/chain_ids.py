"""Stable chain ids. An id follows the majority of its articles, and always resolves."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from itertools import count

from storyline.model import Article, ChainId, MeasuredSnapshot, fingerprint

type Group = Sequence[MeasuredSnapshot]  # snapshots that links join, in page order


def without_articles(ids: Iterable[ChainId], moved: Set[str], leaving: Set[str]) -> list[ChainId]:
    """Drop moved and removed articles from each id, so that the id does not follow them.

    An id with only moved articles keeps them. One left with none takes the rest of its chain's.
    """
    ids = list(ids)
    staying: defaultdict[str | None, set[str]] = defaultdict(set)
    for chain_id in ids:
        if leaving and chain_id.chain:
            staying[chain_id.chain] |= chain_id.articles - leaving
    left = (i.articles - leaving or frozenset(staying[i.chain]) or i.articles for i in ids)
    return [replace(i, articles=kept - moved or kept) for i, kept in zip(ids, left, strict=True)]


def relocate(
    ids: Iterable[ChainId], groups: Sequence[Group], old_chains: Mapping[str, str], revision: int
) -> dict[ChainId, MeasuredSnapshot]:
    """Anchor each id in the group with most of its articles, and give the anchor's snapshot.

    The old anchor breaks a tie. An id that no group has an article of is left out. `old_chains`
    has the chain that each unchanged snapshot was in. An id that moves to another chain counts
    as issued at this `revision`, so that it never takes the place of an id that is in use.
    """
    listings: defaultdict[str, dict[int, list[MeasuredSnapshot]]] = defaultdict(dict)
    for index, group in enumerate(groups):
        for measured in group:
            for article in measured.snapshot.articles:
                listings[article].setdefault(index, []).append(measured)

    def anchor(old: ChainId, index: int) -> tuple[tuple[object, ...], str, MeasuredSnapshot]:
        """The sort key, article and snapshot of the group's listing nearest the old anchor."""
        articles = [old.article] if index in listings[old.article] else old.articles
        return min(
            ((article != old.article, abs(p.at - old.at), p.at, article, index), article, p)
            for article in articles
            for p in listings[article].get(index, ())
        )

    found = {}
    for old in ids:
        votes = Counter(index for article in old.articles for index in listings[article])
        if not votes:
            continue
        most = max(votes.values())
        anchors = {index: anchor(old, index) for index, n in votes.items() if n == most}
        winner = min(anchors, key=anchors.__getitem__)
        _, article, measured = anchors[winner]
        same_chain = old.chain and any(
            old_chains.get(p.id, old.chain) == old.chain for p in groups[winner]
        )
        issued = old.issued if same_chain else revision
        found[replace(old, article=article, at=measured.at, issued=issued)] = measured
    return found


def name_chains(
    chains: Sequence[Group],
    groups: Sequence[Group],
    located: Mapping[ChainId, MeasuredSnapshot],
    taken: Set[str],
    articles: Mapping[str, Article],
    collection: str,
    revision: int,
) -> list[list[ChainId]]:
    """For each chain, the ids that resolve to it, oldest first. The oldest is its name.

    A chain is one of the `groups`, or several that users merged. One with no id is issued one.
    """

    def issue(measured: MeasuredSnapshot) -> ChainId:
        # The oldest article, unlike the lead, stays the same while an open edition fills up.
        anchor = min(measured.snapshot.articles, key=lambda id: (articles[id].at, id))
        parts = collection, anchor, measured.at.isoformat()
        # The letter keeps a spreadsheet from reading an id such as 1234e567 as a number.
        names = ("c" + fingerprint(*parts, str(attempt), size=7)[1:] for attempt in count())
        name = next(name for name in names if name not in taken)
        return ChainId(name, anchor, measured.at, revision, name, frozenset())

    anchored: defaultdict[str, list[ChainId]] = defaultdict(list)
    for chain_id, measured in located.items():
        anchored[measured.id].append(chain_id)
    chain_of = {measured.id: index for index, chain in enumerate(chains) for measured in chain}
    chain_ids: list[list[ChainId]] = [[] for _ in chains]
    for group in groups:
        ids = [chain_id for measured in group for chain_id in anchored[measured.id]]
        ids = ids or [min((issue(p) for p in group if p.at == group[0].at), key=_age)]
        chain_ids[chain_of[group[0].id]] += _share_articles(group, ids)
    by_age = (sorted(ids, key=_age) for ids in chain_ids)
    return [[replace(chain_id, chain=ids[0].id) for chain_id in ids] for ids in by_age]


def _share_articles(group: Group, ids: Iterable[ChainId]) -> list[ChainId]:
    """Give a group's new articles to its oldest id. The others keep theirs, in case it splits."""
    oldest, *younger = sorted(ids, key=_age)
    listed = frozenset[str]().union(*(measured.snapshot.articles for measured in group))
    rest = listed.difference(*(chain_id.articles for chain_id in younger))
    return [
        replace(oldest, articles=rest | (oldest.articles & listed) | {oldest.article}),
        *younger,
    ]


def _age(chain_id: ChainId) -> tuple[object, ...]:
    return chain_id.issued, chain_id.id != chain_id.chain, chain_id.at, chain_id.id
