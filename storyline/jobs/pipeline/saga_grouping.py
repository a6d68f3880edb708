"""Read what a change bears on, group it into sagas, and work out how the stored sagas change."""

from collections.abc import Mapping, Sequence
from functools import partial

from storyline.analytics.sagas import ids
from storyline.analytics.sagas.classifier import shipped_classifier
from storyline.analytics.sagas.grouping import group
from storyline.analytics.sagas.horizon import HORIZON, LARGE, LONG_HORIZON, periods_around
from storyline.analytics.text.chain_documents import wordings
from storyline.graph import saga_corrections, saga_members, sagas, sequels
from storyline.graph.connection import Run
from storyline.graph.saga_members import Period, Placed
from storyline.jobs.pipeline.context import JobContext
from storyline.model import Article
from storyline.model.chain_documents import Wording
from storyline.model.sagas import Constraints, Grouping, Member, SagaChanges, SagaCorrection

# Each collection's latest lone articles, which its next update judges again.
_last_wordings: dict[str, dict[Article, Wording]] = {}
_MOST_KEPT = 10_000


def regroup(
    context: JobContext, collection: str, revisions: range, periods: Sequence[Period]
) -> SagaChanges:
    """Judge the chains that changed in these revisions, and the lone articles of these periods."""
    read = context.read
    lone = context.articles(saga_members.lone_articles(read, collection, periods)).values()
    worded = _last_wordings.pop(collection, {})
    unworded = [article for article in lone if article not in worded]
    written = context.workers.start(wordings, [[article] for article in unworded], len)

    changed = set(saga_members.changed_chains(read, collection, revisions))
    known = saga_members.chains(read, changed)
    touched = saga_members.memberships(read, {saga.id for _, saga in known.values() if saga})
    judged = ids.to_judge(changed, touched.values())

    relisted = sequels.sharing_articles(read, collection, changed) | judged
    corrections = saga_corrections.in_force(read, collection)
    constraints = Constraints(
        overlapping=[(o.later, o.earlier) for o in sequels.overlaps(read, relisted)],
        merged=[(x.one, x.other) for x in corrections if x.kind is SagaCorrection.MERGE],
        apart=[(x.one, x.other) for x in corrections if x.kind is SagaCorrection.SEPARATE],
    )
    times = [chain.ended for chain, _ in known.values()] + [article.at for article in lone]
    wanted = judged.union(
        *constraints.overlapping,
        *constraints.merged,
        *constraints.apart,
        saga_members.chains_in(read, collection, periods_around(times, HORIZON)),
        saga_members.chains_in(read, collection, periods_around(times, LONG_HORIZON), LARGE),
    )
    known |= saga_members.chains(read, wanted - known.keys())
    before = {chain: saga for chain, (_, saga) in known.items() if saga}
    judged |= known.keys() - before.keys()
    judged |= {one for one, other in constraints.apart if before.get(one) == before.get(other)}

    worded |= {article: its() for article, its in zip(unworded, written, strict=True)}
    recent = sorted(lone, key=lambda article: article.at)[-_MOST_KEPT:]
    _last_wordings[collection] = {article: worded[article] for article in recent}
    grouping = group(
        sorted((chain for chain, _ in known.values()), key=lambda chain: (chain.began, chain.id)),
        [Member(a.id, a.at, a.at, 1, worded[a]) for a in lone],
        shipped_classifier(),
        {chain: saga.id for chain, saga in before.items() if chain not in judged},
        changed,
        constraints,
    )
    names, successors = ids.name_sagas(
        grouping.groups,
        {id: chain.size for id, (chain, _) in known.items()},
        before,
        settled=before.keys() - judged,
        elsewhere={id for id, its in touched.items() if any(m.chain not in judged for m in its)},
    )
    new = _new_ids(read, grouping, names, known)
    saga_of = {
        chain: name or new[index]
        for index, (chains, name) in enumerate(zip(grouping.groups, names, strict=True))
        for chain in chains
    }
    hosted = {article: saga_of[chain] for article, chain in grouping.hosts.items()}
    stored = saga_members.articles_in_sagas(read, collection, periods)
    return SagaChanges(
        new=list(new.values()),
        chains={chain: saga_of[chain] for chain in (judged | relisted) & saga_of.keys()},
        scores=grouping.scores,
        articles={a: s for a, s in (dict.fromkeys(stored) | hosted).items() if s != stored.get(a)},
        successors=successors,
        wordings={id: chain.wording for id, (chain, _) in known.items()},
    )


def _new_ids(
    read: Run, grouping: Grouping, names: Sequence[str | None], known: Mapping[str, Placed]
) -> dict[int, str]:
    """By group, an id for each that inherits none: one that it once had, or else a new one."""
    groups = {
        index: sorted(chains, key=lambda chain: -known[chain][0].size)
        for index, chains in enumerate(grouping.groups)
        if not names[index]
    }
    unused = sagas.unused_ids(read, (chain for chains in groups.values() for chain in chains))
    revived = {n: unused[c] for n, chains in groups.items() for c in chains[::-1] if c in unused}
    leads = {index: chains[0] for index, chains in groups.items() if index not in revived}
    fresh = ids.issue(leads.values(), partial(sagas.issued, read))
    return revived | dict(zip(leads, fresh, strict=True))
