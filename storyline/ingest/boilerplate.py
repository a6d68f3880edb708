"""Strip outlets' boilerplate from titles and summaries, since it makes stories look alike."""

import re
import unicodedata
from functools import lru_cache

_SECTION = "(?:opinion|analysis|perspective|review|editorial|commentary|comment|column|exclusive)"
_SECTION_LABEL = re.compile(rf"^{_SECTION} ?\| ?(?=\S)| \| {_SECTION}$", re.I)
_REPORTING = ("analysis", "review", "exclusive")  # the sections that are not opinion
_SIGNATURE = re.compile(r"(.+) (?:[-–—|·•»]|::) (.{1,60})")
_MASTHEAD_FILLER = frozenset({"the", "news", "online", "com", "english", "magazine", "sport"})

_TRAILER = re.compile(
    r"""(?: Continue\ [Rr]eading(?:\W*$|\ (?:on|at)\ .{0,60}$|.{0,200}[→»]$)
          | Read\ (?:[Mm]ore|[Oo]n|[Tt]he\ [Rr]est(?:\ of\ this\ \w+)?
                  |(?:[Tt]he\ )?[Ff]ull\ (?:[Ss]tory|[Aa]rticle|[Pp]ost))
            (?:\ here)?(?:\W*$|(?:\ of\ this\ story)?\ (?:at|on)\ [A-Z].{0,40}$)
          | The\ post\ .{1,300}\ (?:appeared\ first|first\ appeared)\ on\ .{1,100}$
          | This\ (?:article|story|post)\ (?:was\ )?(?:originally|first)\ (?:appeared|published)
            \ (?:on|in|at|by)\ .{1,80}$
          | submitted\ by.{1,100}\[link].{0,30}comments?]$
          | \[\+\d+\ chars]$ | \(Source:\ [^()]{1,40}\)$ | \[(?:…|\.\.\.)]$
        )""",
    re.X,
)
_INVITATION = re.compile(
    r"(?:Sign up|Subscribe|To subscribe,|Click here|Follow us) (?:here|now|for|to|on|click)\b"
    r"[^.!?]{0,120}(?:[.!?]+|$)"
)
# Most summaries hold none of these, and looking for them is much faster than the patterns.
_CUES = ("Continue ", "Read ", "appeared", "published", "submitted by", "]", "(Source:")
_INVITATION_CUES = ("Sign up", "ubscribe", "Click here", "Follow us")


def bare_title(title: str, outlet: str | None, masthead: str = "") -> str:
    """Drop section labels, and a closing " - Name" when it names the outlet or its masthead."""
    if "|" in title:
        title = _SECTION_LABEL.sub("", title)
    while (signed := _SIGNATURE.fullmatch(title)) and _names_outlet(
        signed[2], outlet or "", masthead
    ):
        title = signed[1]
    return title


def labelled_opinion(title: str) -> bool:
    """Whether a title has a section label, which `bare_title` drops, that marks it as opinion."""
    label = _SECTION_LABEL.search(title) if "|" in title else None
    return label is not None and label[0].strip(" |").lower() not in _REPORTING


def bare_summary(summary: str, title: str) -> str:
    """Drop trailers such as "Continue reading", and a summary that only repeats the title."""
    for _ in range(3):  # trailers come stacked
        if not any(map(summary.__contains__, _CUES)):
            break
        summary = _TRAILER.sub("", summary).rstrip()
    if any(map(summary.__contains__, _INVITATION_CUES)):
        summary = " ".join(_INVITATION.sub("", summary).split())
    return "" if summary == title else summary


@lru_cache(maxsize=4096)
def _names_outlet(signature: str, outlet: str, masthead: str) -> bool:
    words = _words(signature)
    if not words:
        return False
    if words in (_words(masthead), _words(outlet)):
        return True
    core = [word for word in words if word not in _MASTHEAD_FILLER]
    without_the = words[words[0] == "the" :]
    spellings = {"".join(words), "".join(core), "".join(without_the)}
    if len(without_the) > 1:  # wsj, nytimes, apnews
        initials = "".join(word[0] for word in without_the)
        spellings |= {initials, initials[:-1] + without_the[-1]}
    name = "".join(_words(outlet.partition(".")[0]))
    return bool(({name, name.removeprefix("the"), name.removesuffix("news")} - {""}) & spellings)


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))
