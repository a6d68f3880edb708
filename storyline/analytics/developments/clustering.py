"""Group a saga's articles by the event that they are about."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from storyline.analytics.developments.similarity import MEMORY, Floats, Text, hours_of, similarities

DECAY_HOURS = 12
MIN_AFFINITY = 0.075
# Clustering is quadratic, so a saga is taken a block at a time.
BLOCK, BLOCK_ARTICLES = timedelta(days=3), 1000
OPEN = timedelta(days=1)  # a cluster that began this near a block's end is made again in the next


class Cluster(NamedTuple):
    texts: list[Text]  # in time order
    alike: Floats  # their similarities


def clusters(texts: Sequence[Text], context: Sequence[Text] = ()) -> Iterator[Cluster]:
    """Average-link clusters on `similarity × exp(−hours apart / DECAY_HOURS)`.

    The texts are in time order. The `context` is more of the saga, which only says what is old.
    """
    known = sorted([*context, *texts], key=_time)
    carried: list[Text] = []
    start = 0
    while start < len(texts):
        stop = bisect_left(texts, _time(texts[start]) + BLOCK, key=_time)
        stop = min(stop, start + BLOCK_ARTICLES)
        block = carried + list(texts[start:stop])
        began, ended = _time(block[0]), _time(block[-1])
        inside = {text.article.id for text in block}
        around = known[
            bisect_left(known, began - MEMORY, key=_time) : bisect_left(known, ended, key=_time)
        ]
        past = [text for text in around if text.article.id not in inside][-BLOCK_ARTICLES:]
        alike = similarities(block, past)
        still_open: list[int] = []
        for rows in _average_link(alike, hours_of(block)):
            middle = rows[len(rows) // 2]
            recent = stop < len(texts) and _time(block[middle]) > _time(texts[stop]) - OPEN
            if recent and middle >= len(block) - BLOCK_ARTICLES:
                still_open += rows
            else:
                yield Cluster([block[row] for row in rows], alike[rows][:, rows])
        carried, start = [block[row] for row in sorted(still_open)], stop


def _time(text: Text) -> datetime:
    return text.article.at


def _average_link(alike: Floats, hours: Floats) -> list[list[int]]:
    affinity = alike * np.exp(-abs(hours[:, None] - hours) / DECAY_HOURS)
    pairs = affinity[~np.tri(len(hours), dtype=bool)]
    if pairs.min(initial=1) >= MIN_AFFINITY:
        return [list(range(len(hours)))]
    labels = fcluster(linkage((1 - pairs).clip(0), "average"), 1 - MIN_AFFINITY, "distance")
    found: dict[int, list[int]] = {}
    for row, label in enumerate(labels.tolist()):
        found.setdefault(label, []).append(row)
    return list(found.values())
