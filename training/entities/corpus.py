"""The model-labelled sentences as tagged tokens, with the teacher's steady mistakes mended."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from storyline.analytics.entities.tokens import tagger_tokens

Span = tuple[int, int, str]

# The teacher learned from the news of 1996, and guesses at what has become a name since.
_CORRECTIONS = {
    "PER": "Elon Musk|Musk|Macron|Erdogan|Erdoğan|Xi|Trump|Biden|DeSantis|Sunak|Modi|Zelensk[yi]+",
    "ORG": "Amazon|Twitter|Instagram|Facebook|TikTok|YouTube|WhatsApp|Reddit|Netflix|Tesla|Disney"
    "|Meta|Google|Uber|Wagner|Taliban|Hamas|Hezbollah|Nato|NATO|GOP|NFL|NBA|MLB|NHL|G7|G20",
    "LOC": r"US|U\.S\.?|UK|U\.K\.?|Bakhmut",
    "MISC": "(?i:covid( ?- ?19)?|coronavirus)|Brexit|ChatGPT|AI|Fortnite|Valorant|Xbox",
}
_CORRECT = {label: re.compile(pattern) for label, pattern in _CORRECTIONS.items()}

# The teacher stops at the hyphen of Korean and Chinese given names, as in "Ing-wen".
_SYLLABLE = re.compile(r"-(?!led|era|like|style|owned|run|type|esque|and|in|on|to)[a-z]{2,5}\b")


@dataclass(frozen=True)
class Sentence:
    tokens: list[str]
    spans: list[Span]  # in tokens

    def name(self, span: Span) -> str:
        return " ".join(self.tokens[span[0] : span[1]])


def sentences(rows: Iterable[dict[str, Any]]) -> Iterator[Sentence]:
    """Rows of text and character spans, with the spans snapped to whole tokens."""
    for row in rows:
        matches = tagger_tokens(row["text"])
        tokens = [match[0] for match in matches]
        spans: list[Span] = []
        for start, end, label in row["entities"]:
            inside = [i for i, m in enumerate(matches) if m.start() < end and m.end() > start]
            while inside and not _ends_name(tokens, inside[-1]):
                inside.pop()
            while inside and not _is_word(tokens[inside[0]]):
                inside.pop(0)
            if not inside:
                continue
            first, last = inside[0], inside[-1] + 1
            if spans and _one_name(tokens, spans[-1], (first, last, label)):
                first, _, label = spans.pop()
            if label == "PER" and last - first > 1 and _SYLLABLE.match(row["text"], end):
                last += 2
            spans.append((first, last, label))
        if 0 < len(tokens) < 90:
            yield Sentence(tokens, [span for span in spans if tokens[span[0] : span[1]] != ["The"]])


def _is_word(token: str) -> bool:
    return token[0].isalnum()


def _ends_name(tokens: Sequence[str], index: int) -> bool:
    return _is_word(tokens[index]) and list(tokens[index : index + 3]) != ["U", "-", "turn"]


def _one_name(tokens: Sequence[str], earlier: Span, later: Span) -> bool:
    """Whether the teacher cut one name in two, inside a token or after an initial."""
    after_initial = earlier[1] == later[0] and re.fullmatch(r"[A-Z]\.", tokens[earlier[1] - 1])
    return later[0] < earlier[1] or bool(after_initial and earlier[2] == later[2] == "PER")


def mended(corpus: Sequence[Sentence]) -> list[Sentence]:
    """Give each name the type that it has in most sentences, where that is a clear majority.

    A choice between place and organisation stands, since "Liverpool" really is both.
    """
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in corpus:
        for span in sentence.spans:
            name = sentence.name(span)
            votes[name][span[2]] += 1
            if span[2] == "PER" and span[1] - span[0] > 1:
                votes[sentence.tokens[span[1] - 1]]["surname"] += 1

    def label(name: str, given: str) -> str:
        for correct, pattern in _CORRECT.items():
            if pattern.fullmatch(name):
                return correct
        tally = votes[name].copy()
        tally["PER"] += min(tally.pop("surname", 0), tally["PER"])
        ((usual, count),) = tally.most_common(1)
        clear = count >= 3 and count >= 0.66 * tally.total()
        return usual if clear and {usual, given} != {"LOC", "ORG"} else given

    return [
        Sentence(s.tokens, [(*span[:2], label(s.name(span), span[2])) for span in s.spans])
        for s in corpus
    ]
