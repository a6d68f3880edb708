"""Removing credits (cited outlets, bylines, photographers) from the names in a text."""

import re
from collections.abc import Sequence
from functools import lru_cache

from storyline.analytics.entities.pipelines import Occurrence
from storyline.model import EntityType

_NEWSROOM = re.compile(
    r"""(?:the\ )?(?:
        reuters | ap | associated\ press | afp | agence\ france.presse | pa\ media | dpa | pti | ani
      | xinhua | tass | yonhap | bloomberg | cnn | bbc | npr | nbc | cbs | abc | cnbc | msnbc | pbs
      | itv | fox | al\ jazeera | politico | axios | guardian | observer | wsj | ft | nyt | hill
      | le\ monde | newsnation | \w+(?:\ \w+)?\ (?:news|times|post|journal|herald|tribune|telegraph)
    )(?:\ (?:news|digital|sport|radio|business|australia|opinion|tv))*""",
    re.I | re.X,
)
_PICTURE_AGENCY = re.compile(r"(?:getty(?: images)?|shutterstock|alamy|(?:ap|file) photo)", re.I)
_MASTHEAD_WORDS = re.compile(r"^the | (?:news|digital|sports?|business|online|opinion|radio)\b.*")

_WORD = r"[A-Z](?:\.|[\w'’-]*)"
_NAME = rf"{_WORD}(?:\ {_WORD}){{0,3}}"
_FULL_NAME = rf"{_WORD}(?:\ {_WORD}){{1,2}}"
# Stretches in which every name is a credit.
_CREDIT = re.compile(
    rf"""\b(?:(?:AP\ )?Photo(?:graph)?s?|PHOTO|Image|Picture|Illustration|Credit)(?:\ [Cc]redit)?
            (?::|\ by|\ courtesy\ of|\ ?/)\ ?{_NAME}
            (?:(?:\ ?/\ ?|,\ |\ via\ |\ for\ (?:the\ )?){_NAME})*
            (?=\ ?[).]|$|(?<=Images))
       | \b(?:REUTERS|AP|AFP|EPA)\ ?/\ ?{_NAME} | ©\ ?[A-Z]\w+
       | \({_NAME}(?:\ ?/\ ?{_NAME})*\ ?/\ ?(?:AP|AFP|EPA|Reuters|Getty)\b[^()]*\)
       | (?:^|(?<=[.(;]\ )|(?<=\())(?:By|BY|(?:Reporting|Writing|Editing)\ by)
            \ {_FULL_NAME}(?:(?:,|\ and)\ {_FULL_NAME})*(?=\ ?[-–—|(;).]|$|\ [A-Z])
    """,
    re.X,
)
_CREDIT_CUES = (
    "/",
    "©",
    "By ",
    "BY ",
    "ing by",
    "Photo",
    "PHOTO",
    "Image",
    "Pict",
    "Credit",
    "Illus",
)
_CITING = re.compile(
    r"(?:\b(?:told|tells|according to|via|(?:interview|spoke|speaks|speaking) (?:with|to|on)"
    r"|(?:said|says|appearance) (?:on|to)"
    r"|(?:confirmed|statement) to|(?:obtained|seen|reported|reviewed) by)"
    r"(?: the)?) $",
    re.I,
)
_CITED = re.compile(
    r" (?:(?:first |has |have )?(?:report(?:s|ed)|learn(?:ed|t))|understands|exclusive|poll)\b"
    r"|:| ?\)",
    re.I,
)
_SIGNED = re.compile(r"[-–—|:] ?$")
_FEATURE_NAME = re.compile(r"['’]s | (?:view|analysis|investigation|quiz)\b", re.I)
_REPORTER = re.compile(r"(?:, (?:writes|reports)|\b(?:[Oo]ur \w+ editor|correspondent)) $")
_SIGN_OFF = re.compile(r" (?:reports|explains|has (?:more|the (?:story|latest|details)))(?:\.|$)")


def without_credits(
    text: str, names: Sequence[Occurrence], outlet: str | None, headline: bool
) -> list[Occurrence]:
    """The names that belong to the story.

    An outlet is left out where it is cited as a source, and stays where it is the subject. The
    article's own outlet can be the subject only in the headline.
    """
    credited = any(map(text.__contains__, _CREDIT_CUES))
    stretches = [match.span() for match in _CREDIT.finditer(text)] if credited else []
    kept: list[Occurrence] = []
    employer_end = -9
    for name in names:
        start, end, type = name
        if stretches and any(first <= start < last for first, last in stretches):
            continue
        if type is EntityType.PERSON:
            employed = start - employer_end <= 3 and text[employer_end] in "'’"  # CNN's Ana Ruiz
            if employed or _is_byline(text, start, end, headline):
                continue
        written = text[start:end]
        is_publisher = type is not EntityType.PLACE and _is_outlet(written, outlet)
        if is_publisher or _is_newsroom(written):
            self_reference = is_publisher and (not headline or _FEATURE_NAME.match(text, end))
            if self_reference or _is_cited(text, start, end) or _PICTURE_AGENCY.fullmatch(written):
                employer_end = end if is_publisher else -9
                continue
        kept.append(name)
    return kept


def _is_cited(text: str, start: int, end: int) -> bool:
    before = text[max(0, start - 24) : start]
    signature = end == len(text) and _SIGNED.search(before)
    return bool(signature or _CITING.search(before) or _CITED.match(text, end))


def _is_byline(text: str, start: int, end: int, headline: bool) -> bool:
    if headline:
        return text.endswith("| ", 0, start) and end == len(text)
    return bool(_SIGN_OFF.match(text, end) or _REPORTER.search(text, max(0, start - 28), start))


@lru_cache(maxsize=1 << 14)
def _is_newsroom(name: str) -> bool:
    return bool(_NEWSROOM.fullmatch(name) or _PICTURE_AGENCY.fullmatch(name))


def _is_outlet(name: str, outlet: str | None) -> bool:
    """Whether a name is one way to write the outlet.

    >>> _is_outlet("New York Times", "nytimes.com"), _is_outlet("BBC Sport", "bbc.co.uk")
    (True, True)
    """
    return outlet is not None and _domain_name(outlet) in _domain_spellings(name)


@lru_cache(maxsize=4096)
def _domain_name(outlet: str) -> str:
    name = re.sub(r"\W", "", outlet.lower().partition(".")[0])
    return name.removeprefix("the").removesuffix("news") or name


@lru_cache(maxsize=1 << 14)
def _domain_spellings(name: str) -> tuple[str, ...]:
    words = re.findall(r"\w+", _MASTHEAD_WORDS.sub("", name.lower()))
    if len(words) < 2:
        return tuple(words)
    initials = "".join(word[0] for word in words)
    if not _is_newsroom(name):  # or "Fiona Taylor" would be ft.com
        return ("".join(words),)
    return "".join(words), initials, initials[:-1] + words[-1]
