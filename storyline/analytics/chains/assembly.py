"""From snapshots to chains: links, events, ids and profiles."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from storyline.analytics.chains import linking
from storyline.analytics.chains.arrivals import arrivals
from storyline.analytics.chains.chain_ids import name_chains, relocate
from storyline.analytics.chains.corrections import manual_links, page_order
from storyline.analytics.chains.edition_times import EditionTimes
from storyline.analytics.chains.syndication import originals
from storyline.analytics.salience.profile import profile
from storyline.analytics.salience.regression import regression_salience
from storyline.analytics.salience.weighted import salience
from storyline.model import (
    Article,
    AssembledChains,
    Chain,
    ChainId,
    Collection,
    Cover,
    MeasuredSnapshot,
    Merge,
    SnapshotState,
    Timing,
    fingerprint,
)


def assemble_chains(
    collection: Collection,
    snapshots: Iterable[MeasuredSnapshot],
    timeline: EditionTimes,
    articles: Mapping[str, Article],
    ids: Sequence[ChainId] = (),
    merges: Sequence[Merge] = (),
    revision: int = 0,
    old_chains: Mapping[str, str] | None = None,
) -> AssembledChains:
    """Make the chains of some snapshots, which must include every snapshot linked to them.

    `ids` were issued earlier; all are returned, each pointing at the chain that it now names.
    `old_chains` has the chain that each unchanged snapshot was in.
    """
    ordered = sorted(snapshots, key=page_order)
    links = list(linking.links(ordered, timeline))
    events = linking.events(ordered, links, timeline)
    unmerged = linking.components(ordered, links)
    located = relocate(ids, unmerged, old_chains or {}, revision)
    links += manual_links(merges, {i.id: measured for i, measured in located.items()}, unmerged)
    by_id = {measured.id: measured for measured in ordered}
    sources: defaultdict[str, list[MeasuredSnapshot]] = defaultdict(list)
    for link in links:
        sources[link.target].append(by_id[link.source])

    groups = linking.components(ordered, links)
    taken = {chain_id.id for chain_id in ids}
    names = name_chains(groups, unmerged, located, taken, articles, collection.name, revision)
    states: dict[str, SnapshotState] = {}
    chains = []
    for group, (name, *former) in zip(groups, names, strict=True):
        listed: dict[str, datetime] = {}
        for measured in group:
            score = salience(measured, timeline.spacing(measured.at).hours, collection.weighting)
            states[measured.id] = SnapshotState(name.id, score, events[measured.id])
            for article in measured.snapshot.articles:
                listed.setdefault(article, measured.at)
        members = _in_time_order(listed, articles, collection)
        posts = {post for measured in group for post in measured.snapshot.social}
        reports = [article for article in members if article.id not in posts] or members
        copies = originals(reports)
        summary = profile(group, states, sources, members, timeline, collection.weighting)
        chains.append(
            Chain(
                name.id,
                tuple(chain_id.id for chain_id in former),
                summary,
                regression_salience(summary, collection.regression),
                tuple(Cover(a.id, listed[a.id], copies.get(a.id)) for a in members),
                reports[0].id,
                arrivals(reports),
                fingerprint(*(part for a in members for part in (a.title, a.body, a.kind))),
            )
        )

    resolved = {chain_id.id: replace(chain_id, chain=None) for chain_id in ids}
    resolved.update((chain_id.id, chain_id) for chain_ids in names for chain_id in chain_ids)
    return AssembledChains(chains, states, links, list(resolved.values()))


def _in_time_order(
    listed: Mapping[str, datetime], articles: Mapping[str, Article], collection: Collection
) -> list[Article]:
    """A chain's articles, oldest first.

    An aggregator's pages seldom date their links, so there all go by when they were first listed.
    """
    dated = [
        articles[id] if collection.tracking else replace(articles[id], at=at, timing=Timing.EXACT)
        for id, at in listed.items()
    ]
    return sorted(dated, key=lambda article: (article.at, article.id))
