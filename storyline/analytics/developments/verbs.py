"""The form of an English title's main verb, from a list of verbs and no parser."""

import re
from functools import cache
from pathlib import Path

VERBS = Path(__file__).with_name("verbs.txt")  # written by `training/developments.py`
_SUBJECT_WORDS = 7  # at most
_CLAUSE_END = re.compile(r"[:;|]| [-–—] ")
_WORD = re.compile(r"[\w.'’$£€%-]+")
_AUXILIARIES = frozenset({"is", "are", "was", "were", "has", "have", "had"})


def has_infinitive_for_verb(title: str) -> bool:
    """Whether it has the form "Minister to visit", by which headlines speak of the future.

    >>> has_infinitive_for_verb("Lorn: Dam engineers to face inquiry")
    True
    >>> has_infinitive_for_verb("Council votes to close dam")
    False
    """
    bases, inflected = _verbs()
    for clause in _CLAUSE_END.split(title.lower()):
        words = _WORD.findall(clause)
        for index, word in enumerate(words[1:-1][:_SUBJECT_WORDS], 1):
            if word in inflected:
                break
            if word == "to" and words[index + 1] in bases:
                return True
    return False


@cache
def _verbs() -> tuple[frozenset[str], frozenset[str]]:
    """The verbs' base forms, and the forms that they take in a headline."""
    bases = frozenset(VERBS.read_text("utf-8").split())
    inflected = (
        form
        for verb in bases
        for stem in (verb, verb + verb[-1], verb.removesuffix("e"), verb.removesuffix("y") + "i")
        for form in (verb + "s", stem + "es", stem + "ed")
    )
    return bases, _AUXILIARIES.union(inflected)
