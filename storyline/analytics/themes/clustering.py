"""Cluster one window of chains into themes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from storyline.analytics.text.chain_vectors import Corpus, Indices, weighted
from storyline.analytics.themes.affinity import Kernel, affinities
from storyline.analytics.themes.density import merge_dense
from storyline.analytics.themes.shared_words import split_likeness
from storyline.model.chain_documents import ChainDocument

_DAY = 86_400


@dataclass(frozen=True)
class ThemeSettings:
    """The clustering parameters. `training/themes.py` compares them with others."""

    kernel: Kernel = field(default_factory=Kernel)
    overlap: float = 0.15  # above which two clusters merge
    # Their other terms must add this share of what their two main shared terms add to their
    # cosine, or else add an ample amount.
    beyond_name: float = 0.4
    ample: float = 0.1


TUNED = ThemeSettings()


def group(
    documents: Sequence[ChainDocument], assigned: Mapping[str, str], grouping: ThemeSettings
) -> list[list[ChainDocument]]:
    """Cluster the documents. Chains that are already `assigned` to one theme stay together."""
    if not documents:
        return []
    seeds: dict[tuple[bool, str], int] = {}
    keys = ((d.chain in assigned, assigned.get(d.chain, d.chain)) for d in documents)
    start = np.array([seeds.setdefault(key, len(seeds)) for key in keys])
    days = np.array([(d.began.timestamp() + d.ended.timestamp()) / 2 / _DAY for d in documents])
    corpus = Corpus.of([d.wording for d in documents])
    terms = weighted(corpus.weights, corpus.rarity())

    def share_a_subject(labels: Indices, first: Indices, second: Indices) -> NDArray[np.bool_]:
        name, rest = split_likeness(terms, labels, first, second)
        return rest >= np.minimum(grouping.beyond_name * name, grouping.ample)

    affinity = affinities(corpus, days, grouping.kernel)
    labels = merge_dense(affinity, start, grouping.overlap, share_a_subject)
    groups = defaultdict(list)
    for document, label in zip(documents, labels.tolist(), strict=True):
        groups[label].append(document)
    return list(groups.values())
