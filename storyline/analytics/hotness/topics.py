"""Match articles against a topic's term list, and suggest further terms."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import log, sqrt

from storyline.analytics.search.terms import Phrase, content_term, index_terms, index_words
from storyline.errors import InputError
from storyline.model import Rules

NORMALISER = 0.3  # so that by default one match in a title is enough, as a short list needs
MOST_TERMS = 5000
LONGEST_TERM = 200


def phrases(terms: Sequence[str]) -> list[Phrase]:
    """A topic's distinct terms as the index holds them."""
    if len(terms) > MOST_TERMS or any(len(each) > LONGEST_TERM for each in terms):
        raise InputError(f"A topic has at most {MOST_TERMS:,} terms of {LONGEST_TERM} characters.")
    if found := list(dict.fromkeys(filter(None, map(index_terms, terms)))):
        return found
    raise InputError("A topic needs at least one term with letters or digits in it.")


def is_on_topic(in_title: int, in_summary: int, rules: Rules) -> bool:
    """Whether `min(1, (α × matches in title + β × matches in summary) / 0.3) > threshold`.

    >>> [is_on_topic(*matches, Rules()) for matches in [(1, 0), (0, 1), (0, 2)]]
    [True, False, True]
    """
    score = (rules.title_weight * in_title + rules.summary_weight * in_summary) / NORMALISER
    return round(min(1, score), 9) > rules.threshold


def any_match(rules: Rules = Rules()) -> Rules:
    """The rules with weights under which one match anywhere is enough."""
    return replace(rules, title_weight=NORMALISER, summary_weight=NORMALISER)


def rule(rules: Rules) -> str:
    """How terms are matched, in words.

    >>> rule(any_match())
    'any match'
    >>> rule(Rules())
    "the hotness paper's rule: 1 match in the title, or 2 in the summary"
    """
    in_title, in_summary = (
        next((n for n in range(1, 100) if is_on_topic(n * title, n * summary, rules)), None)
        for title, summary in ((1, 0), (0, not rules.titles_only))
    )
    if in_title == 1 and (in_summary == 1 or rules.titles_only):
        return "any match" + " in the title" * rules.titles_only
    needs = [
        f"{in_title} match{'es' * (in_title != 1)} in the title" if in_title else "",
        f"{in_summary} in the summary" if in_summary else "",
    ]
    return f"the hotness paper's rule: {', or '.join(filter(None, needs)) or 'nothing matches'}"


def matcher(topic: Iterable[Phrase]) -> Callable[[str], int]:
    """A function that counts a topic's matches in index terms that are joined by spaces.

    Matches do not overlap, and the longest wins.

    >>> matcher([("bank",), ("bank", "run")])("bank run at the bank")
    2
    """
    starting: defaultdict[str, list[list[str]]] = defaultdict(list)
    for phrase in sorted(topic, key=len, reverse=True):
        starting[phrase[0]].append(list(phrase))
    singles = frozenset(first for first, group in starting.items() if len(group[-1]) == 1)
    longer = frozenset(first for first, group in starting.items() if len(group[0]) > 1)

    def count(text: str) -> int:
        terms = text.split()
        if longer.isdisjoint(terms):
            return sum(map(singles.__contains__, terms))
        found = free_from = 0
        for i in [i for i, each in enumerate(terms) if each in starting]:
            for phrase in starting[terms[i]] if i >= free_from else ():
                if terms[i : i + len(phrase)] == phrase:
                    found, free_from = found + 1, i + len(phrase)
                    break
        return found

    return count


def suggestions(
    on_topic: Sequence[str], others: Sequence[str], topic: Iterable[Phrase], count: int
) -> list[tuple[str, int, float]]:
    """Words that mark the texts on a topic, each with the number of those texts and its lift.

    Lift is a word's share of the texts on the topic over its share of the others. Words are
    ranked by `sqrt(texts) × ln(lift)`, and spelled as they most often are.
    """
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text in on_topic:
        for stem, word in {content_term(word): word for word in index_words(text)}.items():
            spellings[stem][word] += 1
    elsewhere = Counter(
        stem for text in others for stem in set(map(content_term, index_words(text)))
    )
    known = {"", *(stem for phrase in topic for stem in phrase)}
    found = []
    for stem, forms in spellings.items():
        texts = forms.total()
        lift = (texts / len(on_topic)) / ((elsewhere[stem] + 1) / (len(others) + 1))
        if texts > 1 and lift > 2 and stem not in known and not stem.isdigit():
            found.append((forms.most_common(1)[0][0], texts, lift))
    return sorted(found, key=lambda each: (-sqrt(each[1]) * log(each[2]), each[0]))[:count]
