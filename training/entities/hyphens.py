"""Correct the teacher's labels around hyphens.

The teacher was trained on CoNLL-2003, where a hyphenated word is one token and only its first
piece is labelled. It never learned what follows a hyphen, and usually begins a new name there.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from training.entities.corpus import Sentence, Span

_PREFIXES = frozenset({"anti", "ex", "mid", "non", "post", "pre", "pro", "then", "zero"})
_PARTY_LETTERS = frozenset("DIR")  # as in "(D-Ohio)"
_WELL_KNOWN = 100  # uses of a name away from any hyphen


def with_whole_names(corpus: Sequence[Sentence]) -> list[Sentence]:
    """Join two names across a hyphen, unless each of them is commonly written alone.

    So a double surname is one name, and the two sides of a war are two.
    """
    alone: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    for sentence in corpus:
        for span in sentence.spans:
            if not (_is_hyphen(sentence, span[0] - 1) or _is_hyphen(sentence, span[1])):
                alone[sentence.name(span)] += 1
        for left, right in pairwise(sentence.spans):
            if _hyphenated(sentence, left, right):
                pairs[sentence.name(left), sentence.name(right)] += 1

    def is_one_name(sentence: Sentence, left: Span, right: Span) -> bool:
        first, second = sentence.name(left), sentence.name(right)
        if left[2] == "PER" and " " in first:
            return " " not in second and (right[2] == "PER" or alone[second] < _WELL_KNOWN)
        if alone[second] >= _WELL_KNOWN and second.isalpha() and len(first) > 3:
            return False
        return min(alone[first], alone[second]) < max(3, pairs[first, second] / 2)

    corrected = []
    for sentence in corpus:
        spans: list[Span] = []
        for span in filter(None, (_without_prefix(sentence, each) for each in sentence.spans)):
            start, end, label = span
            if spans and _hyphenated(sentence, spans[-1], span):
                if is_one_name(sentence, spans[-1], span):
                    first, last, first_label = spans.pop()
                    start, label = first, first_label if last - first >= end - start else label
            elif spans and start < spans[-1][1]:  # the number that the last name took in
                start, _, label = spans.pop()
            numbered = _is_hyphen(sentence, end) and sentence.tokens[end + 1][0].isdigit()
            spans.append((start, end + 2 if numbered and label == "MISC" else end, label))
        corrected.append(Sentence(sentence.tokens, spans))
    return corrected


def _without_prefix(sentence: Sentence, span: Span) -> Span | None:
    start, end, label = span
    word = sentence.tokens[start]
    party = word in _PARTY_LETTERS and sentence.tokens[start - 1] in "(,"
    if _is_hyphen(sentence, start + 1) and (party or word.lower() in _PREFIXES):
        start += 2
    return (start, end, label) if start < end else None


def _hyphenated(sentence: Sentence, left: Span, right: Span) -> bool:
    return left[1] + 1 == right[0] and _is_hyphen(sentence, left[1])


def _is_hyphen(sentence: Sentence, index: int) -> bool:
    return 0 < index < len(sentence.tokens) - 1 and sentence.tokens[index] == "-"
