"""The words that set some outlets' headlines apart from the others' on the same subject.

Monroe, Colaresi and Quinn (2008), "Fightin' Words": log-odds with an informative Dirichlet prior.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise
from math import log, sqrt
from typing import NamedTuple

from storyline.analytics.text.words import stem, term, words

PRIOR = 20  # headlines' worth of pull toward a word's share over all outlets
CLEAR = 3  # standard errors; of the hundreds of words that are tried, several pass 2 by chance
EXAMPLES = 2
_LEAST_SCORE = 0.75
_FEW_HEADLINES = 5  # up to this many, a word that is in only one of them is still listed
_ROOM_FOR_RARE_WORDS = 3  # such a word is listed only among the first so many

# These label a format, and say nothing about how a story is told.
_LABEL_WORDS = """
    analysis briefing breaking editorial exclusive explained happened latest letters live news
    newsletter opinion photos pictures podcast update video watch wideo zdjęcia relacja
"""
_LABELS = frozenset(map(stem, _LABEL_WORDS.split()))

type _Term = tuple[str, ...]  # a stem, or those of two adjacent words


class Headline(NamedTuple):
    article: str
    outlet: str
    title: str
    language: str


@dataclass(frozen=True)
class Word:
    text: str  # as these outlets most often spell it
    count: int  # their headlines that have it
    other_count: int
    log_odds: float
    score: float  # the log-odds over their standard error
    example_ids: list[str]  # of articles


@dataclass(frozen=True)
class Wording:
    total: int  # distinct headlines
    other_total: int
    words: list[Word]


def wording(
    headlines: Iterable[Headline], sides: Mapping[str, Set[str]], most: int
) -> dict[str, Wording]:
    """Each side's outlets against all others, in the language of most of that side's headlines."""
    distinct = {(each.outlet, each.title.casefold()): each for each in headlines}
    parsed = {headline: _terms(headline) for headline in distinct.values()}
    by_outlet = defaultdict(list)
    everywhere = defaultdict[str, Counter[_Term]](Counter)
    for headline, terms in parsed.items():
        by_outlet[headline.outlet].append(headline)
        everywhere[headline.language].update(terms.keys())
    totals = Counter(headline.language for headline in parsed)

    found = {}
    for name, outlets in sides.items():
        theirs = [headline for outlet in sorted(outlets) for headline in by_outlet[outlet]]
        for language, _ in Counter(headline.language for headline in theirs).most_common(1):
            chosen = {h: parsed[h] for h in theirs if h.language == language}
            other_total = totals[language] - len(chosen)
            ranked = _ranked(chosen, everywhere[language], other_total) if other_total else []
            found[name] = Wording(len(chosen), other_total, _varied(ranked, most))
    return found


def log_odds(count: int, total: int, other_count: int, other_total: int) -> tuple[float, float]:
    """The log of the ratio of two sides' odds that a headline has a word, and its z-score.

    Each side is given `PRIOR` more headlines, which have the word as often as both sides together.

    >>> [round(figure, 2) for figure in log_odds(10, 40, 2, 80)]
    [1.79, 2.97]
    """
    share = (count + other_count) / (total + other_total)
    having = count + PRIOR * share, other_count + PRIOR * share
    lacking = total + PRIOR - having[0], other_total + PRIOR - having[1]
    ratio = log(having[0] / lacking[0]) - log(having[1] / lacking[1])
    return ratio, ratio / sqrt(sum(1 / cell for cell in (*having, *lacking)))


def _terms(headline: Headline) -> dict[_Term, str]:
    """A headline's words and pairs of adjacent words, each as it is spelled there."""

    def stem_of(word: str) -> str:
        is_noise = word.isdigit() or stem(word) in _LABELS or _names(word, headline.outlet)
        return "" if is_noise else term(word, headline.language)

    stems = [(stem_of(word), word.removesuffix("'s")) for word in words(headline.title)]
    return {(a,): word for a, word in stems if a} | {
        (a, b): f"{first} {second}" for (a, first), (b, second) in pairwise(stems) if a and b
    }


def _names(word: str, outlet: str) -> bool:
    """Whether a word is the outlet's name, as "Fox" is that of foxnews.com."""
    name = outlet.partition(".")[0]
    return word.lower() in (name, name.removeprefix("the").removesuffix("news"))


def _ranked(
    headlines: Mapping[Headline, Mapping[_Term, str]], everywhere: Counter[_Term], other_total: int
) -> Iterator[tuple[_Term, set[str], Word]]:
    """Each term with the ids of the articles that have it, the most telling first."""
    having = defaultdict(list)
    for headline, terms in headlines.items():
        for each in terms:
            having[each].append(headline)
    total, scored = len(headlines), []
    for each, holders in having.items():
        count, other_count = len(holders), everywhere[each] - len(holders)
        is_repeated = count > 1 or (total <= _FEW_HEADLINES and len(each) == 1)
        if is_repeated and count * other_total > other_count * total:
            scored.append((log_odds(count, total, other_count, other_total), each, other_count))
    scored.sort(key=lambda row: (-row[0][1], -len(row[1]), row[1]))
    for (ratio, score), each, other_count in scored:
        if score >= _LEAST_SCORE:
            holders = having[each]
            ids = [headline.article for headline in holders]
            text = _spelling([headlines[headline][each] for headline in holders])
            yield each, set(ids), Word(text, len(ids), other_count, ratio, score, ids[:EXAMPLES])


def _spelling(forms: Sequence[str]) -> str:
    """The commonest form, in lower case if it is ever so: some outlets capitalise every word."""
    [(commonest, _)] = Counter(form.lower() for form in forms).most_common(1)
    cased = Counter(form for form in forms if form.lower() == commonest)
    return commonest if commonest in cased else cased.most_common(1)[0][0]


def _varied(ranked: Iterable[tuple[_Term, set[str], Word]], most: int) -> list[Word]:
    """Leave out a term that shares a word, and most of its headlines, with a more telling one."""
    kept: list[tuple[_Term, set[str], Word]] = []
    for each, ids, word in ranked:
        if len(kept) == most:
            break
        if word.count == 1 and len(kept) >= _ROOM_FOR_RARE_WORDS:
            continue
        if not any(
            {*each} & {*other} and 2 * len(ids & seen) > len(ids) for other, seen, _ in kept
        ):
            kept.append((each, ids, word))
    return [word for _, _, word in kept]
