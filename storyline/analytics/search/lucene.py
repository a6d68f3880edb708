"""Compile a search to Lucene's syntax. Terms are always quoted, so input is never syntax."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from storyline.analytics.search.query import All, Either, Not, Query, Words, is_plain, parse, wanted
from storyline.analytics.search.terms import Phrase, content_term, index_term, index_words
from storyline.model.search import Search

SUMMARY_WEIGHT = 0.5  # against a match in the title
PAIR_WEIGHT = 0.1  # for two of the words side by side, as they were typed
_ANY_DISTANCE = 20_000  # in words; more than an article's body has
_NOTHING = "-*:*"


@dataclass(frozen=True)
class Alternative:
    """Something else that may match, from an expansion: all of `phrases`."""

    phrases: tuple[Phrase, ...]
    weight: float


def any_of(field: str, phrases: Sequence[Phrase]) -> list[str]:
    """Queries that together find any of these phrases in a field. Lucene limits each one's size."""
    quoted = [f'"{" ".join(phrase)}"' for phrase in phrases]
    return [f"{field}:({' '.join(quoted[i : i + 500])})" for i in range(0, len(quoted), 500)]


def two_of(field: str, phrases: Sequence[Phrase]) -> str:
    """A query that finds every text with two matches of a few phrases, and not much else."""
    quoted = [f'"{" ".join(phrase)}"' for phrase in phrases]
    twice = (f'"{phrase[0]} {phrase[0]}"~{_ANY_DISTANCE}' for phrase in phrases)
    both = (f"(+{one} +{other})" for one, other in combinations(quoted, 2))
    return f"+{field}:({' '.join(quoted)}) +{field}:({' '.join([*twice, *both])})"


def in_titles(search: Search) -> str:
    """The same query on titles alone."""
    return search.lucene.replace('summaryTerms:"', 'titleTerms:"')


def compile_search(text: str, any_word: bool, alternatives: Sequence[Alternative] = ()) -> Search:
    """With `any_word`, a search of bare words matches what has any of them.

    >>> print(compile_search("the dams", any_word=False).lucene)
    +(titleTerms:"dam"^1 summaryTerms:"dam"^0.5)
    """
    query = parse(text)
    if query is None:
        return Search(_NOTHING, ())
    sought = tuple(dict.fromkeys(wanted(query)))
    plain = is_plain(text)
    typed = _lucene(Either(sought) if plain and any_word else query)
    clauses = [f"+{typed}"]
    if alternatives:
        others = (
            f"{_lucene(All(tuple(map(Words, a.phrases))))}^{a.weight:.3f}" for a in alternatives
        )
        excluded = query.parts if isinstance(query, All) else (query,)
        clauses = [f"+({typed} {' '.join(others)})"]
        clauses += [f"-{_lucene(part.part)}" for part in excluded if isinstance(part, Not)]
    if plain:
        pairs = dict.fromkeys(pairwise(map(content_term, index_words(text))))
        clauses += [_lucene(Words(pair, weight=PAIR_WEIGHT)) for pair in pairs if all(pair)]
    phrases = [words.phrase for words in sought]
    expanded = (*phrases, *(p for a in alternatives for p in a.phrases))
    return Search(" ".join(clauses), expanded, as_typed(text, phrases))


def as_typed(text: str, sought: Sequence[Phrase]) -> tuple[tuple[str, float], ...]:
    """The words that lost more than a plural to the stemmer, each with a weight.

    The index cannot tell which form a match has, so its ranking looks for these in the text.
    In a longer search the other words already tell the sense, so the weight falls quickly.

    >>> as_typed("Strikes on Elections", [("strike",), ("elect",)])
    (('election', 0.125),)
    """
    terms = {term for phrase in sought for term in phrase}
    forms = {
        word.lower().removesuffix("'s").removesuffix("s"): index_term(word)
        for word in index_words(text)
    }
    return tuple(
        (form, 1 / len(terms) ** 3)
        for form, term in forms.items()
        if term in terms and len(form) > len(term)
    )


def _lucene(query: Query) -> str:
    match query:
        case Words(phrase, _, weight):
            quoted = f'"{" ".join(phrase)}"'
            lesser = weight * SUMMARY_WEIGHT
            return f"(titleTerms:{quoted}^{weight:g} summaryTerms:{quoted}^{lesser:g})"
        case Either(parts):
            return f"({' '.join(map(_lucene, parts))})"
        case Not():
            return _lucene(All((query,)))
        case All(parts):
            required = [f"+{_lucene(part)}" for part in parts if not isinstance(part, Not)]
            excluded = [f"-{_lucene(part.part)}" for part in parts if isinstance(part, Not)]
            return f"({' '.join([*(required or ['*:*']), *excluded])})"
