"""The collections that the saga classifier learns from, tracked with no database."""

import pickle
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import networkx as nx
import numpy as np

from storyline.analytics.sagas.members import members_of
from storyline.analytics.text.chain_vectors import Indices
from storyline.analytics.tracker.edition import UNLISTED
from storyline.ingest import ReadOptions, read
from storyline.model import Article, Edition, Tracking
from storyline.model.sagas import Grouping, Member
from training.sagas.scoring import labels
from training.tracker_data import with_kinds
from training.tracker_replay import lineage, replay

STREAMS = "stream-2023", "stream-wide"
# The rest of the time is the first fold. Each has half of August, the only month with Polish news.
SECOND_FOLD = datetime(2023, 5, 1, tzinfo=UTC), datetime(2023, 8, 16, tzinfo=UTC)


@dataclass(frozen=True)
class TrainingSet:
    name: str
    chains: list[Member]
    lone: list[Member]
    articles: Mapping[str, Sequence[str]]  # the ids of each member's articles
    truth: Mapping[str, str]  # the saga of each labelled article
    polish: Set[str]  # the labelled articles that are in Polish

    def folds(self) -> Indices:
        """The fold of each chain, and then of each lone article, by when it began."""
        start, stop = SECOND_FOLD
        return np.array([start <= m.began < stop for m in (*self.chains, *self.lone)], np.intp)

    def found(self, grouping: Grouping) -> dict[str, int]:
        """The saga of each article that is in one. An article counts for its latest chain."""
        saga = {chain: n for n, chains in enumerate(grouping.groups) for chain in chains}
        found = {id: saga[chain.id] for chain in self.chains for id in self.articles[chain.id]}
        return found | {id: saga[chain] for id, chain in grouping.hosts.items()}


def training_sets(data: Path, cache: Path) -> list[TrainingSet]:
    """Both streams, and the BBC's articles with each as a chain, as on a page of single links."""
    if not cache.exists():
        found = []
        for stream in STREAMS:
            files = sorted((data / stream).glob("*.gz"))
            articles = with_kinds(a for f in files for a in read(str(f), ReadOptions()).articles)
            found += from_editions(data, stream, articles, replay(articles, Tracking()))
        cache.write_bytes(pickle.dumps(found))
    return pickle.loads(cache.read_bytes())


def from_editions(
    data: Path, stream: str, articles: Sequence[Article], editions: Sequence[Edition]
) -> list[TrainingSet]:
    sagas = labels(data, stream)
    by_id = {article.id: article for article in articles}
    chains = [
        map(by_id.__getitem__, {id for e, at in nodes for id in editions[e].snapshots[at].articles})
        for nodes in sorted(nx.weakly_connected_components(lineage(editions)), key=max)
    ]
    found = [_training_set(stream, articles, chains, sagas)]
    if stream == STREAMS[0]:
        bbc = [a for a in articles if "bbc" in (a.outlet or "") and a.kind not in UNLISTED]
        found.append(_training_set("one outlet", bbc, ([article] for article in bbc), sagas))
    return found


def _training_set(
    name: str,
    articles: Sequence[Article],
    chains: Iterable[Iterable[Article]],
    sagas: Mapping[str, str],
) -> TrainingSet:
    held = {f"c{n}": sorted(chain, key=lambda a: (a.at, a.id)) for n, chain in enumerate(chains)}
    listed = {article.id for chain in held.values() for article in chain}
    lone = {a.id: [a] for a in articles if a.id not in listed and a.kind not in UNLISTED}
    labelled = [article for article in articles if article.url in sagas]
    return TrainingSet(
        name,
        members_of(held),
        members_of(lone),
        {id: [article.id for article in its] for id, its in (held | lone).items()},
        {article.id: sagas[article.url] for article in labelled},
        {article.id for article in labelled if article.language == "pl"},
    )
