"""How themes and resurgences are scored on the `wikipedia` story set, and on which rows.

Half of the set is about COVID, and is ingested but not scored. The other rows are split in two by
a hash of their theme's name. The shipped settings were chosen on the `TUNING` half alone.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from storyline.model import Tracking, fingerprint
from training.story_sets import Score, StorySet, b_cubed

TUNING, HELD_OUT = 0, 1

_COVID = re.compile("COVID|oronavirus")


def scored_rows(story_set: StorySet, half: int | None = None) -> frozenset[str]:
    """The URLs of the rows that are scored: those of one half, or of both."""
    return frozenset(
        url
        for url, theme in story_set.themes.items()
        if not _COVID.search(theme) and half in (None, int(fingerprint(theme), 16) % 2)
    )


def theme_score(
    story_set: StorySet,
    chains: Mapping[str, str | None],
    themes: Mapping[str, str | None],
    half: int | None = HELD_OUT,
) -> Score:
    """B-cubed of the themes, given each URL's chain and theme as `export articles` has them.

    An article with no theme counts as its chain, and with no chain as itself. Rows of the other
    half still count against a theme that takes them in; rows about COVID do not.
    """
    found: dict[str, Hashable] = {url: ("chain", id) for url, id in chains.items() if id}
    found |= {url: ("theme", id) for url, id in themes.items() if id}
    truth = {url: story_set.themes[url] for url in scored_rows(story_set)}
    return b_cubed(truth, found, scored_rows(story_set, half))


@dataclass(frozen=True)
class Labelled:
    """A chain with its true story."""

    story: str  # that of most of its articles, or of the earliest in a tie
    began: datetime
    ended: datetime
    urls: tuple[str, ...]

    def mostly_in(self, rows: Collection[str]) -> bool:
        return 2 * sum(url in rows for url in self.urls) > len(self.urls)


def label_chains(story_set: StorySet, chains: Mapping[str, str | None]) -> dict[str, Labelled]:
    """Label each chain, given each URL's chain."""
    members = defaultdict(list)
    for article in sorted(story_set.articles, key=lambda article: (article.at, article.id)):
        if chain := chains.get(article.id):
            members[chain].append(article)
    return {
        chain: Labelled(
            Counter(story_set.stories[a.id] for a in articles).most_common(1)[0][0],
            articles[0].at,
            articles[-1].at,
            tuple(article.id for article in articles),
        )
        for chain, articles in members.items()
    }


@dataclass(frozen=True)
class ResurgenceScore:
    edges: int  # from the scored chains
    correct: int  # of those, the edges between two chains of one story
    returns: int  # the scored chains whose story had an earlier, dead chain
    found: int  # of those, the chains with a correct edge

    @property
    def precision(self) -> float:
        return self.correct / max(1, self.edges)

    @property
    def recall(self) -> float:
        return self.found / max(1, self.returns)


def resurgence_score(
    story_set: StorySet,
    chains: Mapping[str, str | None],
    edges: Iterable[tuple[str, str]],
    half: int | None = HELD_OUT,
) -> ResurgenceScore:
    """Score `RESURGES` edges, as (later, earlier) ids, given each URL's chain.

    A chain is scored when most of its articles are, wherever its edge leads. An earlier chain is
    dead when its last article is a tracker's window or more before the later one's first, however
    long before. An edge to a chain whose articles have all moved on to later chains is left out:
    the export gives that chain no rows, and the edge would be right for free.
    """
    labelled, rows = label_chains(story_set, chains), scored_rows(story_set, half)
    scored = {id for id, chain in labelled.items() if chain.mostly_in(rows)}
    first_end: dict[str, datetime] = {}
    for chain in labelled.values():
        first_end[chain.story] = min(chain.ended, first_end.get(chain.story, chain.ended))
    returns = {
        id
        for id in scored
        if labelled[id].began - first_end[labelled[id].story] >= Tracking().window
    }
    counted = [
        (later, earlier) for later, earlier in edges if later in scored and earlier in labelled
    ]
    correct = {
        later for later, earlier in counted if labelled[later].story == labelled[earlier].story
    }
    return ResurgenceScore(len(counted), len(correct), len(returns), len(correct & returns))
