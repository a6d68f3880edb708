"""A story set's chains and their documents, made with no database."""

from dataclasses import dataclass

import networkx as nx

from storyline.analytics.chains.edition_times import EditionTimes
from storyline.analytics.text.chain_documents import spread, wordings
from storyline.model import Tracking
from storyline.model.chain_documents import ChainDocument
from training.story_sets import StorySet
from training.tracker_replay import lineage, replay


@dataclass(frozen=True)
class Tracked:
    documents: list[ChainDocument]  # in the order of their ends
    chains: dict[str, str]  # each listed article's latest
    timeline: EditionTimes


def tracked(story_set: StorySet, tracking: Tracking) -> Tracked:
    by_id = {article.id: article for article in story_set.articles}
    editions = replay(story_set.articles, tracking)
    members = {}
    for nodes in sorted(nx.weakly_connected_components(lineage(editions)), key=max):
        ids = {id for day, position in nodes for id in editions[day].snapshots[position].articles}
        members[f"{len(members):06}"] = sorted(
            map(by_id.__getitem__, ids), key=lambda a: (a.at, a.id)
        )
    written = wordings([spread(articles) for articles in members.values()])
    documents = [
        ChainDocument(chain, articles[0].at, articles[-1].at, wording)
        for (chain, articles), wording in zip(members.items(), written, strict=True)
    ]
    return Tracked(
        sorted(documents, key=lambda document: (document.ended, document.chain)),
        {article.id: chain for chain, articles in members.items() for article in articles},
        EditionTimes((edition.at for edition in editions), tracking),
    )
