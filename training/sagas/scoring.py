"""The labelled sagas of the two streams, which of them are held out, and saga F1."""

import csv
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from pathlib import Path


def labels(data: Path, stream: str) -> dict[str, str]:
    """The saga of each labelled URL."""
    with (data / "sagas" / f"{stream}.csv").open(encoding="utf-8", newline="") as file:
        return {row["url"]: row["saga"] for row in csv.DictReader(file)}


def saga_f1(truth: Mapping[str, str], found: Mapping[str, Hashable]) -> dict[str, float]:
    """For each labelled saga, the best `2 × shared / (labelled + found)` of any found saga.

    `found` counts all of a saga's articles, labelled or not. An article in none stands alone.

    >>> saga_f1({"a": "flood", "b": "flood"}, {"a": 1, "c": 1})
    {'flood': 0.6666666666666666}
    """
    true_sizes, found_sizes = Counter(truth.values()), Counter(found.values())
    best: defaultdict[str, float] = defaultdict(float)
    for (saga, group), shared in Counter((s, found.get(url)) for url, s in truth.items()).items():
        shared, size = (1, 1) if group is None else (shared, found_sizes[group])
        best[saga] = max(best[saga], 2 * shared / (true_sizes[saga] + size))
    return dict(best)
