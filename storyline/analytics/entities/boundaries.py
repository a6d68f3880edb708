"""Rules that correct where a tagged name begins and ends, and what type it is."""

import re
from functools import lru_cache
from itertools import chain

from storyline.analytics.entities.pipelines import Occurrence
from storyline.analytics.entities.tokens import Casing, casing
from storyline.analytics.text.words import stop_words
from storyline.model import EntityType

_ROYAL_TITLE = re.compile(r"\b(?:King|Queen|Prince|Princess|Pope) $")
_ROYAL_NAME = re.compile(r"\w+(?: [IVX]+)?")
_NICKNAME = re.compile(r" [\"“‘'][A-Z][\w ]{1,20}[\"”’'] [A-Z][\w-]+")  # and the surname
_STORM = re.compile(
    r"(?:Hurricane|Typhoon|Tropical Cyclone|Tropical Storm|Cyclone|Storm) [A-Z][a-zà-ÿ]+\b"
)
_ORGANIZATION_ENDING = re.compile(
    r"""(?<!North)(?<!South)(?<!East)(?<!West)(?<!Left)\ (?:
        Bank | Inc\.? | Corp\.? | Ltd\.? | Group | Holdings | Airlines | Airways | Motors | Shipping
      | University | Institute | Party | Council | Commission | Committee | Authority | Agency
      | Association | Federation(?<!Russian\ Federation) | Foundation | Ministry | Police
      | Department
    )$""",
    re.X,
)
_LETTER_NAME = re.compile(r"[J-Z](?:(?<=\bon .)(?=[,:)]|\.?$| [(a-z])|(?<!\w.)(?=,? \(?formerly))")


def corrected(text: str, names: list[Occurrence]) -> list[Occurrence]:
    """The names in a text, with royal titles, storms, one-letter names and telling last words."""
    names = _joined_over_nicknames(text, _with_royal_titles(text, names))
    names = [_typed_by_ending(text, name) for name in names if not _is_party_letter(text, name)]
    for storm in _STORM.finditer(text):
        start, end = storm.span()
        overlapping = [name for name in names if name.start < end and start < name.end]
        # In Title Case, "Storm Hits" is no name unless the tagger says so.
        named = any(name.end == end for name in overlapping) or not is_title_case(text)
        if named and all(name.start >= start and name.end <= end for name in overlapping):
            names = [name for name in names if name not in overlapping]
            names.append(Occurrence(start, end, EntityType.OTHER))
    if " on " in text or "formerly" in text:
        for letter in _LETTER_NAME.finditer(text):
            if _is_free(*letter.span(), names):
                names.append(Occurrence(*letter.span(), EntityType.ORGANIZATION))
    return sorted(names)


@lru_cache(maxsize=1024)
def is_title_case(text: str) -> bool:
    return casing(text.split()) is Casing.TITLE


def in_other_language(text: str, names: list[Occurrence], language: str) -> list[Occurrence]:
    """The tagger knows English alone, and takes other languages' common words for names."""

    def is_common(word: str) -> bool:
        return word.islower() or len(word) == 1

    def is_name(written: str) -> bool:
        stop_word = not written.isupper() and written.lower() in stop_words(language)
        return not (stop_word or any(map(is_common, written.split())))

    return [name for name in names if is_name(text[name.start : name.end])]


def by_summary(
    title: str, names: list[Occurrence], summary: str, summary_names: list[Occurrence]
) -> list[Occurrence]:
    """Title Case hides which words of a headline are names, but the summary's capitals show it."""
    if not summary or not is_title_case(title):
        return names
    names = [
        name
        for name in names
        if (written := title[name.start : name.end]) in summary
        or written.isupper()
        or not (_find(written.lower(), summary) >= 0 or _runs_on(written, summary, summary_names))
    ]
    for first, last, type in summary_names:
        start = _find(summary[first:last], title)
        if start >= 0 and _is_free(start, start + last - first, names):
            names.append(Occurrence(start, start + last - first, type))
    return sorted(names)


def _runs_on(written: str, summary: str, summary_names: list[Occurrence]) -> bool:
    """Whether a headline's name is one of the summary's and then a verb or a common word."""
    name, _, last = written.rpartition(" ")
    return (last.endswith(("s", "ed")) or _find(last.lower(), summary) >= 0) and any(
        summary[start:end] == name and type is not EntityType.PLACE
        for start, end, type in summary_names
    )


def _with_royal_titles(text: str, names: list[Occurrence]) -> list[Occurrence]:
    """Royals and popes have no surname, so only the title tells Prince Harry from any Harry."""
    names = [name for name in names if not _ROYAL_TITLE.match(text, name.start, name.end + 1)]
    for index, name in enumerate(names):
        if name.type is EntityType.PERSON and _ROYAL_NAME.fullmatch(text, name.start, name.end):
            earliest = max(name.start - len("Princess "), names[index - 1].end if index else 0)
            if title := _ROYAL_TITLE.search(text, earliest, name.start):
                names[index] = name._replace(start=title.start())
    return names


def _joined_over_nicknames(text: str, names: list[Occurrence]) -> list[Occurrence]:
    """One name for 'Ada "Sparks" Okafor', which the tagger cuts at the quotation marks."""
    for rest in _NICKNAME.finditer(text):
        first_names = {name.end: name.start for name in names if name.type is EntityType.PERSON}
        if rest.start() in first_names:
            start, end = first_names[rest.start()], rest.end()
            names = [name for name in names if name.end <= start or end <= name.start]
            names.append(Occurrence(start, end, EntityType.PERSON))
    return names


def _is_party_letter(text: str, name: Occurrence) -> bool:
    """As in "Sen. Okafor (D)" and "R-Ohio"."""
    return name.end - name.start == 1 and text[name.start] in "DIR"


def _typed_by_ending(text: str, name: Occurrence) -> Occurrence:
    if name.type is not EntityType.ORGANIZATION and _ORGANIZATION_ENDING.search(
        text, name.start, name.end
    ):
        return name._replace(type=EntityType.ORGANIZATION)
    return name


def _is_free(start: int, end: int, names: list[Occurrence]) -> bool:
    return all(end <= name.start or name.end <= start for name in names)


def _find(words: str, text: str) -> int:
    """Where the text first has these whole words, or -1."""
    start = text.find(words)
    while start >= 0:
        end = start + len(words)
        if not any(map(str.isalnum, chain(text[start - 1 : start], text[end : end + 1]))):
            break
        start = text.find(words, end)
    return start
