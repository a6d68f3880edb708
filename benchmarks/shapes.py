"""Track a month of many feeds, with no database, and look for shapeless chains among the largest.

A chain is shapeless when under 60% of its titles have any of its five most telling words. A word
is its first five letters. It is telling when it is over five times as common in the chain as
overall, and the most telling have the highest count × ln of that ratio.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import log
from pathlib import Path

import networkx as nx

from benchmarks.harness import parser, print_table
from storyline.model import Article, Edition, Tracking
from training.tracker_data import feed_file
from training.tracker_replay import lineage, replay

LARGEST = 30
LEAST_SHARE = 0.6


def chains_of(editions: Sequence[Edition]) -> list[set[str]]:
    """The article ids of each chain, largest first."""
    chains = [
        {id for index, position in nodes for id in editions[index].snapshots[position].articles}
        for nodes in nx.weakly_connected_components(lineage(editions))
    ]
    return sorted(chains, key=len, reverse=True)


def shapes(
    articles: Sequence[Article], chains: Sequence[set[str]]
) -> Iterator[tuple[float, list[str]]]:
    """For each chain, the share of its titles that have a telling word, and those words."""
    words = {a.id: {word[:5] for word in re.findall(r"\w+", a.title.lower())} for a in articles}
    overall = Counter(word for title in words.values() for word in title)
    for chain in chains:
        counts = Counter(word for id in chain for word in words[id])
        ratios = {w: n / len(chain) / (overall[w] / len(words)) for w, n in counts.items()}
        telling = sorted((-counts[w] * log(ratio), w) for w, ratio in ratios.items() if ratio > 5)
        top = [word for _, word in telling[:5]]
        yield sum(not words[id].isdisjoint(top) for id in chain) / len(chain), top


def report(path: Path) -> None:
    articles = feed_file(path)
    editions = replay(articles, Tracking())
    largest = chains_of(editions)[:LARGEST]
    found = list(shapes(articles, largest))
    print_table(
        ("articles", "titles with a telling word", "telling words"),
        (
            (len(chain), f"{share:.0%}", " ".join(words))
            for chain, (share, words) in zip(largest, found, strict=True)
        ),
    )
    graph = lineage(editions)
    counts = {
        f"shapeless among the {LARGEST} largest": sum(share < LEAST_SHARE for share, _ in found),
        "merges": sum(degree > 1 for _, degree in graph.in_degree),
        "splits": sum(degree > 1 for _, degree in graph.out_degree),
    }
    print_table(("measure", "count"), counts.items())


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--file", default="stream-wide/2023-08.jsonl.gz")
    chosen = arguments.parse_args()
    report(chosen.data / chosen.file)
