"""What lay behind a subject's days: the stories with most of its articles, as told then."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

from storyline.analytics.text.words import terms
from storyline.model import Kind

DRIVERS = 3


@dataclass(frozen=True)
class Driver:
    id: str  # of a chain or a development
    articles: Sequence[str]


def drivers(memberships: Iterable[tuple[str, str]]) -> list[Driver]:
    """The stories with most articles, from pairs of an article and a story that it is in."""
    members = defaultdict(list)
    for article, story in memberships:
        members[story].append(article)
    largest = sorted(members, key=lambda story: (-len(members[story]), story))[:DRIVERS]
    return [Driver(story, members[story]) for story in largest]


def typical_title(articles: Sequence[tuple[str, str]]) -> str:
    """From titles with their articles' kinds, the one that has most in common with the rest.

    Reports go before other kinds, since a live blog's title may be from a later day.

    >>> titles = "Town floods", "Dam fails, town floods", "Dam fails"
    >>> typical_title([(title, "report") for title in titles])
    'Dam fails, town floods'
    """
    words = {title: set(terms(title)) for title, _ in articles}
    counts = Counter(word for title, _ in articles for word in words[title])

    def rank(article: tuple[str, str]) -> tuple[bool, float, str]:
        title, kind = article
        shared = sum(counts[word] - 1 for word in words[title]) / sqrt(len(words[title]) or 1)
        return kind != Kind.REPORT, -shared, title

    return min(articles, key=rank)[0]
