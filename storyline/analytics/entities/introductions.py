"""What a text says of a name as it introduces it: a role, a location or a former name."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from storyline.analytics.entities.conventions import word_list
from storyline.analytics.entities.pipelines import Occurrence
from storyline.model import EntityType

Fact = tuple[int, Literal["description", "within", "formerly"], str]  # first, the name's index

_LONGEST_ROLE = 5  # words
_APPOSITION = re.compile(r", (?:the|an?) ((?:[\w.’'&-]+ ){0,6}?[\w’'&-]+)(?:,| who | that |\.$)")
_FORMERLY = re.compile(
    r",? \(?(?:the (?:\w+ ){1,3}|which was )?(?:formerly|previously) (known as |called |named )?"
)
_RENAMED = re.compile(
    r",? \(?(?:(?:which )?(?:is|was|has|has been|to|will be) )?"
    r"(?:now (?:known as|called)|(?:rebrand|rename)(?:s|d|ed)?(?: itself)?(?: as| to)?"
    r"|change[sd] (?:its )?name to) ['‘“\"]?",
    re.I,
)


def facts(text: str, names: Sequence[Occurrence], title_case: bool) -> Iterator[Fact]:
    """The facts that a text states about its names.

    >>> text = "Norvik founder Ada Okafor"
    >>> names = [Occurrence(0, 6, EntityType.ORGANIZATION), Occurrence(15, 25, EntityType.PERSON)]
    >>> list(facts(text, names, title_case=False))
    [(1, 'description', 'Norvik founder')]
    """
    for index, name in enumerate(names):
        if not title_case and (role := _role(text, name, names[max(0, index - 2) : index])):
            yield index, "description", role
    for index, (left, right) in enumerate(pairwise(names)):
        between = text[left.end : right.start]
        first, second = text[left.start : left.end], text[right.start : right.end]
        if between in (" ", "'s ", "’s "):
            if (
                left.type in (EntityType.PLACE, EntityType.OTHER)
                and right.type is not EntityType.PERSON
            ):
                yield index + 1, "within", first
        elif between == ", ":
            if left.type is right.type is EntityType.PLACE:
                yield index, "within", second
        elif stated := _FORMERLY.fullmatch(between):
            # Without "known as", the name may only begin a phrase: "formerly Norvik's chairman".
            if stated[1] or text.startswith((",", ")", "."), right.end):
                yield index, "formerly", second
        elif _RENAMED.fullmatch(between):
            yield index + 1, "formerly", first


def _role(text: str, name: Occurrence, earlier: Sequence[Occurrence]) -> str:
    person = name.type is EntityType.PERSON
    nouns = word_list("roles" if person else "kinds")
    words = text[max(0, name.start - 70) : name.start].split()
    if words and words[-1].lower() in nouns and text[name.start - 1] == " ":
        named = {word for each in earlier for word in text[each.start : each.end].split()}
        role = [words.pop()]
        while words and len(role) < _LONGEST_ROLE and _qualifies(words[-1], named):
            role.insert(0, words.pop())
        if not person and len(role) == 1:  # "company" says little, and may well be a verb's object
            return ""
        return " ".join(role)
    after = _APPOSITION.match(text, name.end)
    if after and not _FORMERLY.search(after[0]) and not nouns.isdisjoint(after[1].lower().split()):
        return after[1]
    return ""


def _qualifies(word: str, named: set[str]) -> bool:
    bare = word.removesuffix("’s").removesuffix("'s")
    return bare in named or word.lower() in word_list("qualifiers")
