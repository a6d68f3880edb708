"""Mean average precision of search against BM25 (bm25s), with stories' names as the queries.

The queries are the `wikipedia` set's stories of five or more articles, and a story's articles are
the ones to find. They are split in two by a hash; the weights were chosen on the first half.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import fmean

import bm25s
import Stemmer

from benchmarks.harness import Install, fresh_install, parser, print_table
from storyline.api.schema import execute
from storyline.model import fingerprint
from training import story_sets

DEPTH = 1000
Searcher = Callable[[str], list[str]]


def average_precision(ranked: Sequence[str], relevant: set[str]) -> float:
    ranks = [rank for rank, url in enumerate(ranked, 1) if url in relevant]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(relevant)


def bm25(story_set: story_sets.StorySet) -> Searcher:
    tokenize = partial(bm25s.tokenize, stemmer=Stemmer.Stemmer("english"), show_progress=False)
    index = bm25s.BM25()
    index.index(
        tokenize([f"{a.title} {a.summary}" for a in story_set.articles]), show_progress=False
    )

    def search(text: str) -> list[str]:
        [found], [scores] = index.retrieve(tokenize(text), k=DEPTH, show_progress=False)
        return [
            story_set.articles[i].id for i, score in zip(found, scores, strict=True) if score > 0
        ]

    return search


def ours(install: Install, expansion: str, text: str) -> list[str]:
    query = f"""query ($text: String) {{
        articles(search: $text, expansion: {expansion}, first: {DEPTH}) {{ nodes {{ url }} }}
    }}"""
    response = execute(install.graph, query, {"text": text})
    if "errors" in response:
        raise SystemExit(response["errors"][0]["message"])
    return [node["url"] for node in response["data"]["articles"]["nodes"]]


def scores(
    story_set: story_sets.StorySet, searchers: dict[str, Searcher]
) -> Iterator[tuple[str, ...]]:
    stories = defaultdict(set)
    for url, story in story_set.stories.items():
        stories[story].add(url)
    for label, search in searchers.items():
        halves: tuple[list[float], ...] = [], []
        for story, urls in stories.items():
            if len(urls) >= 5:
                halves[int(fingerprint(story), 16) % 2].append(
                    average_precision(search(story), urls)
                )
        yield label, *(f"{fmean(half):.3f} ({len(half)})" for half in halves)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--wikipedia", action="store_true", help="also ask Wikipedia to expand")
    chosen = arguments.parse_args()
    wikipedia = story_sets.load(chosen.data, "wikipedia")
    with fresh_install() as install:
        install.run("ingest", wikipedia.path)
        expansions = ["NONE", "CORPUS"] + ["WIKIPEDIA"] * chosen.wikipedia
        searchers = {"bm25s": bm25(wikipedia)}
        searchers |= {f"Storyline, {name}": partial(ours, install, name) for name in expansions}
        print_table(
            ("search", "first half (queries)", "held-out half"), scores(wikipedia, searchers)
        )
