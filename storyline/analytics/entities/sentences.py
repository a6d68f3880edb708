"""The sentences in which several entities are named together."""

import re
from collections.abc import Iterable, Iterator, Sequence

from storyline.analytics.entities.tokens import TOKEN

_NEXT_SENTENCE = re.compile(r"[”’\"')]*(?=\s+\W?[^\W\da-z]|\s*$)")


def sentences(text: str) -> Iterator[str]:
    """A text's sentences. An initial or an abbreviation ends none.

    >>> list(sentences("Sen. Okafor left the U.S. Senate. “Why?” Nobody knows"))
    ['Sen. Okafor left the U.S. Senate.', '“Why?”', 'Nobody knows']
    """
    for line in text.splitlines():
        start = 0
        for token in TOKEN.finditer(line):
            if token[0] in ".!?" and (end := _NEXT_SENTENCE.match(line, token.end())):
                yield line[start : end.end()].strip()
                start = end.end()
        if rest := line[start:].strip():
            yield rest


def naming_all(passages: Iterable[str], names: Sequence[Sequence[str]]) -> list[str]:
    """The distinct sentences with one of each entity's names. The longest name at a spot counts.

    >>> naming_all(["Ben Okafor spoke. Okafor met Ben Okafor."], [["Okafor"], ["Ben Okafor"]])
    ['Okafor met Ben Okafor.']
    """
    entity = {text: number for number, texts in enumerate(names) for text in texts}
    longest_first = sorted(entity, key=len, reverse=True)
    written = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    found = (" ".join(each.split()) for passage in passages for each in sentences(passage))
    return [
        sentence
        for sentence in dict.fromkeys(found)
        if len({entity[text] for text in written.findall(sentence)}) == len(names)
    ]
