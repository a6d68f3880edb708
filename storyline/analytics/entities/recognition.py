"""From articles to their mentions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from storyline.analytics.entities import boundaries
from storyline.analytics.entities.credits import without_credits
from storyline.analytics.entities.introductions import facts
from storyline.analytics.entities.names import is_acronym
from storyline.analytics.entities.pipelines import find_names
from storyline.analytics.entities.relevance import relevance
from storyline.model import Article, EntityType, Mention
lazy from storyline.analytics.entities.sentiment import sentiments

LONGEST_PASSAGE = 5000  # characters; some feeds put a whole report in the summary
LONGEST_NAME = 100
_BATCH = 256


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
    texts = [_passage(text) for article in articles for text in (article.title, article.body)]
    names = list(map(boundaries.corrected, texts, find_names(texts, pipeline), strict=False))
    foreign = [None if pipeline or each.language == "en" else each.language for each in articles]
    for number, article in enumerate(articles):
        title, summary = 2 * number, 2 * number + 1
        names[title] = boundaries.by_summary(
            texts[title], names[title], texts[summary], names[summary]
        )
        for each in (title, summary):
            if language := foreign[number]:
                names[each] = boundaries.in_other_language(texts[each], names[each], language)
            names[each] = without_credits(texts[each], names[each], article.outlet, each == title)
    scores = sentiments(texts, [[name[:2] for name in found] for found in names])
    for title in range(0, len(texts), 2):
        uses: dict[str, list[_Use]] = {}
        stated: dict[str, dict[str, str]] = {}
        for each in (title, title + 1):
            text, found = texts[each], names[each]
            for (start, end, type), score in zip(found, scores[each], strict=True):
                if end - start <= LONGEST_NAME:
                    use = _Use(each == title, start, type, score)
                    uses.setdefault(text[start:end], []).append(use)
            title_case = bool(found) and each == title and boundaries.is_title_case(text)
            for index, field, value in facts(text, found, title_case):
                stated.setdefault(text[found[index].start : found[index].end], {})[field] = value
        yield tuple(
            _mention(text, found, stated.get(text, {}), bool(foreign[title // 2]))
            for text, found in uses.items()
        )


def _passage(text: str) -> str:
    # spaCy refuses lone surrogates, which JSON feeds can carry.
    return " ".join(text[:LONGEST_PASSAGE].encode(errors="ignore").decode().split())


def _mention(text: str, uses: Sequence[_Use], stated: dict[str, str], foreign: bool) -> Mention:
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
        tentative=foreign and " " not in text and not is_acronym(text),
        **stated,
    )
