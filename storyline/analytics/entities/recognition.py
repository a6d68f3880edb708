"""From articles to their mentions."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from storyline.analytics.entities.credits import without_credits
from storyline.analytics.entities.pipelines import Occurrence, find_names
from storyline.analytics.entities.relevance import relevance
from storyline.analytics.entities.tokens import Casing, casing
from storyline.model import Article, EntityType, Mention

LONGEST_PASSAGE = 5000  # characters; some feeds put a whole report in the summary
LONGEST_NAME = 100
_BATCH = 256
_ROYAL_TITLE = re.compile(r"\b(?:King|Queen|Prince|Princess|Pope) $")
_ROYAL_NAME = re.compile(r"\w+(?: [IVX]+)?")


class _Use(NamedTuple):
    in_title: bool
    start: int
    type: EntityType
    sentiment: float


def recognise(
    articles: Sequence[Article], pipeline: str | None = None
) -> list[tuple[Mention, ...]]:
    """For each article, a mention for each distinct name in its title and summary, in order.

    An article's mentions depend on that article alone. `pipeline` names an installed spaCy pipeline
    or a folder to use instead of ours; InputError is raised if it cannot be loaded.
    """
    batches = (articles[start : start + _BATCH] for start in range(0, len(articles), _BATCH))
    return [mentions for batch in batches for mentions in _recognise(batch, pipeline)]


def _recognise(articles: Sequence[Article], pipeline: str | None) -> Iterator[tuple[Mention, ...]]:
    from storyline.analytics.entities.sentiment import sentiments  # brings NumPy and SciPy

    texts = [_passage(text) for article in articles for text in (article.title, article.body)]
    names = list(map(_with_royal_titles, texts, find_names(texts, pipeline), strict=False))
    for number, article in enumerate(articles):
        title, summary = 2 * number, 2 * number + 1
        names[title] = _mend_title(texts[title], names[title], texts[summary], names[summary])
        for each in (title, summary):
            names[each] = without_credits(texts[each], names[each], article.outlet, each == title)
    scores = sentiments(texts, [[name[:2] for name in found] for found in names])
    for title in range(0, len(texts), 2):
        uses: dict[str, list[_Use]] = {}
        for each in (title, title + 1):
            for (start, end, type), score in zip(names[each], scores[each], strict=True):
                if end - start <= LONGEST_NAME:
                    use = _Use(each == title, start, type, score)
                    uses.setdefault(texts[each][start:end], []).append(use)
        yield tuple(_mention(text, found) for text, found in uses.items())


def _passage(text: str) -> str:
    # spaCy refuses lone surrogates, which JSON feeds can carry.
    return " ".join(text[:LONGEST_PASSAGE].encode(errors="ignore").decode().split())


def _with_royal_titles(text: str, names: list[Occurrence]) -> list[Occurrence]:
    """Royals and popes have no surname, so only the title tells Prince Harry from any Harry."""
    for index, name in enumerate(names):
        if name.type is EntityType.PERSON and _ROYAL_NAME.fullmatch(text, name.start, name.end):
            earliest = max(name.start - len("Princess "), names[index - 1].end if index else 0)
            if title := _ROYAL_TITLE.search(text, earliest, name.start):
                names[index] = name._replace(start=title.start())
    return names


def _mend_title(
    title: str, names: list[Occurrence], summary: str, summary_names: list[Occurrence]
) -> list[Occurrence]:
    """Title Case hides which words are names, but the summary's capitals show it."""
    if not summary or casing(title.split()) is not Casing.TITLE:
        return names
    names = [
        name
        for name in names
        if (written := title[name.start : name.end]) in summary
        or written.isupper()
        or _find(written.lower(), summary) < 0
    ]
    for first, last, type in summary_names:
        start = _find(summary[first:last], title)
        end = start + last - first
        if start >= 0 and all(end <= name.start or name.end <= start for name in names):
            names.append(Occurrence(start, end, type))
    return sorted(names)


def _find(words: str, text: str) -> int:
    """Where the text first has these whole words, or -1."""
    start = text.find(words)
    while start >= 0:
        end = start + len(words)
        if not any(map(str.isalnum, chain(text[start - 1 : start], text[end : end + 1]))):
            break
        start = text.find(words, end)
    return start


def _mention(text: str, uses: Sequence[_Use]) -> Mention:
    # On a tie the later use wins, since a summary gives more context than a headline.
    types = [use.type for use in reversed(uses)]
    return Mention(
        text,
        max(types, key=types.count),
        len(uses),
        relevance(
            (use.start for use in uses if use.in_title),
            (use.start for use in uses if not use.in_title),
        ),
        round(sum(use.sentiment for use in uses) / len(uses), 2),
    )
