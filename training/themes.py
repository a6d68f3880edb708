"""Choose the themes' settings on each half of `wikipedia`, and score them on the other.

python -m training.themes DATA
"""

import argparse
from bisect import bisect_left
from dataclasses import replace
from itertools import product
from pathlib import Path

from storyline.analytics.themes.assignment import Place, sort_into_themes
from storyline.analytics.themes.clustering import TUNED, ThemeSettings
from storyline.model import Tracking
from storyline.model.chain_documents import ChainDocument
from training.story_sets import Score, StorySet, load
from training.themes_replay import Tracked, tracked
from training.themes_scoring import HELD_OUT, TUNING, theme_score

GRID = [
    ThemeSettings(replace(TUNED.kernel, terms=terms, lasting=lasting), overlap)
    for terms, lasting, overlap in product((0.2, 0.3), (0.5, 0.7), (0.13, 0.15, 0.17))
]


def themes_of(documents: list[ChainDocument], grouping: ThemeSettings) -> dict[str, str]:
    """Each chain's theme, as one ingest into an empty collection would give it."""
    places = [(document.ended, document.chain) for document in documents]

    def around(place: Place, before: int, after: int) -> list[tuple[ChainDocument, None]]:
        index = bisect_left(places, place)
        return [(d, None) for d in documents[max(0, index - before) : index + after]]

    return sort_into_themes("training", dict.fromkeys(places), (), around, grouping)[0].themes


def scores(story_set: StorySet, news: Tracked, grouping: ThemeSettings) -> list[Score]:
    """The score on each half."""
    theme_of = themes_of(news.documents, grouping)
    themes = {url: theme_of.get(chain) for url, chain in news.chains.items()}
    return [theme_score(story_set, news.chains, themes, half) for half in (TUNING, HELD_OUT)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds stories/")
    story_set = load(parser.parse_args().data, "wikipedia")
    news = tracked(story_set, Tracking())
    results = {grouping: scores(story_set, news, grouping) for grouping in {TUNED, *GRID}}
    for tuned, scored in ((TUNING, HELD_OUT), (HELD_OUT, TUNING)):
        best = max(GRID, key=lambda grouping: results[grouping][tuned].f1)
        print(
            f"Chosen on half {tuned}: {best}\n  on half {scored}: {_summary(results[best][scored])}"
        )
    print(f"Shipped, held out: {_summary(results[TUNED][HELD_OUT])}")
    print(f"Chains alone, held out: {_summary(theme_score(story_set, news.chains, {}))}")


def _summary(score: Score) -> str:
    return f"F1 {score.f1:.3f}, precision {score.precision:.3f}, recall {score.recall:.3f}"


if __name__ == "__main__":
    main()
