"""Cluster one window of chains into themes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from storyline.analytics.text.chain_vectors import Corpus
from storyline.analytics.themes.affinity import Kernel, affinities
from storyline.analytics.themes.density import merge_dense
from storyline.model.chain_documents import ChainDocument

_DAY = 86_400


@dataclass(frozen=True)
class ThemeSettings:
    """The clustering parameters. `training/themes.py` compares them with others."""

    kernel: Kernel = field(default_factory=Kernel)
    overlap: float = 0.15  # above which two clusters merge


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
    affinity = affinities(Corpus.of([d.wording for d in documents]), days, grouping.kernel)
    labels = merge_dense(affinity, start, grouping.overlap)
    groups = defaultdict(list)
    for document, label in zip(documents, labels.tolist(), strict=True):
        groups[label].append(document)
    return list(groups.values())
