"""The labelled sagas of the two streams, and how found sagas are scored against them."""

import csv
import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Set
from pathlib import Path
from statistics import fmean, mode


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


def across_languages(
    truth: Mapping[str, str], found: Mapping[str, Hashable], polish: Set[str]
) -> float:
    """The share of Polish articles that are with most of the English ones of their labelled saga.

    A saga counts if it has five English articles. With no such Polish article the result is NaN.

    >>> across_languages(dict.fromkeys("abcdefg", "flood"), dict.fromkeys("abcdef", 1), {"f", "g"})
    0.5
    """
    english = defaultdict(list)
    for article, saga in truth.items():
        if article not in polish:
            english[saga].append(found.get(article, article))
    main = {saga: mode(groups) for saga, groups in english.items() if len(groups) >= 5}
    together = [found.get(a) == main[truth[a]] for a in polish if truth[a] in main]
    return fmean(together or [math.nan])
