"""Title a large saga with the phrase by which its articles refer to it, such as "Lorn dam burst".

As in RAKE (Rose and others, 2010), stop words and punctuation mark where a phrase begins and ends.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import mode

from storyline.analytics.text.chain_documents import FURNITURE, TITLE_CHARACTERS, in_title_case
from storyline.analytics.text.memo import by_language
from storyline.analytics.text.words import terms

SMALLEST = 20  # articles; a smaller saga is better told by its leading chain's headline
SAMPLE = 400  # titles that are read
PHRASE_WORDS = 5
LEAST_USES = 3
LEAST_COVERAGE = 0.5  # the sum, over a phrase's terms, of the share of titles that have each

_CLAUSE = re.compile(r"\w[\w'’-]*(?:(?: |[,.](?=\w)|(?<=\b[A-Z])\. ?)\w[\w'’-]*)*")
_INSIDE = frozenset(("of", "in", "on", "for", "to"))  # the stop words that a phrase may have
# What follows these is seldom a noun phrase.
_BEFORE_VERBS = frozenset(
    "to and or is are was were be been has have had will would could can may not who that".split()  # noqa: SIM905
)

type _Stems = tuple[str, ...]


def key_phrase(titles: Sequence[tuple[str, str]]) -> str | None:
    """The phrase that sums up these titles, each given with its language, if any one does.

    A phrase scores by how often it stands whole, and by how many titles have each of its terms.

    >>> titles = "Lorn dam burst: ten hurt", "Inquiry into Lorn dam burst", "After Lorn dam burst"
    >>> key_phrase([(title, "en") for title in titles])
    'Lorn dam burst'
    """
    language = mode(its for _, its in titles)
    texts = dict.fromkeys(title[:TITLE_CHARACTERS] for title, its in titles if its == language)
    having: Counter[str] = Counter()
    spellings: defaultdict[_Stems, Counter[str]] = defaultdict(Counter)
    uses: Counter[_Stems] = Counter()
    for text in texts:
        distinct, phrases, weight = _read(text, language)
        having.update(distinct)
        for stems, written in phrases:
            uses[stems] += 1
            spellings[stems][written] += weight

    def coverage(stems: _Stems) -> float:
        return sum(having[stem] for stem in set(stems)) / len(texts)

    fit = [p for p, count in uses.items() if count >= LEAST_USES and coverage(p) >= LEAST_COVERAGE]
    if not fit:
        return None
    best = max(fit, key=lambda stems: uses[stems] ** 0.4 * coverage(stems) * len(stems) ** 0.5)
    [(phrase, _)] = spellings[best].most_common(1)
    return phrase[0].upper() + phrase[1:] if phrase.split()[0].islower() else phrase


@lru_cache(maxsize=1 << 14)  # a running saga is titled again at every update
def _read(title: str, language: str) -> tuple[_Stems, list[tuple[_Stems, str]], int]:
    """A title's distinct stems, its phrases, and the weight of their spellings."""
    weight = 1 if in_title_case(title) else 100  # Title Case does not show which words are names
    return tuple(set(terms(title, language))), list(_phrases(title, language)), weight


@by_language
def _stems(word: str, language: str) -> _Stems:
    return tuple(stem for stem in terms(word, language) if stem not in FURNITURE)


def _phrases(title: str, language: str) -> Iterator[tuple[_Stems, str]]:
    """The stems and text of each run of words that is likely to be a whole noun phrase.

    It is a label that opens the title, or it follows a stop word or a possessive. The second holds
    in English alone: in many languages a noun changes its form after a preposition.
    """
    for clause in _CLAUSE.finditer(title):
        words = clause[0].split()
        stems = list(map(_stems(language), words))
        is_label = not clause.start() and title.startswith((":", ". "), clause.end())
        for start in range(len(words)):
            before = words[start - 1].lower() if start else ""
            follows = start and (not stems[start - 1] or before.endswith(("'s", "’s")))
            if not stems[start] or before in _BEFORE_VERBS:
                continue
            for stop in range(start + 2, min(start + PHRASE_WORDS, len(words)) + 1):
                inside = words[stop - 1].lower() in _INSIDE or _is_of_the(words[stop - 2 : stop])
                if not (stems[stop - 1] or inside):
                    break
                opens = (follows and language == "en") or (is_label and not start)
                closes = stop == len(words) or (
                    not stems[stop] and (follows or not any(stems[stop:]))
                )
                if opens and closes and stems[stop - 1] and not _cuts_a_name(words, stop):
                    run = tuple(stem for its in stems[start:stop] for stem in its)
                    yield run, " ".join(words[start:stop]).rstrip("'’")


def _is_of_the(words: Sequence[str]) -> bool:
    return [word.lower() for word in words] == ["of", "the"]


def _cuts_a_name(words: Sequence[str], stop: int) -> bool:
    """Whether a name such as "Bank of England" goes on past the word before `stop`."""
    rest = " ".join(words[stop : stop + 3])
    return words[stop - 1][0].isupper() and bool(re.match(r"[Oo]f (?:[Tt]he )?[A-Z]", rest))
