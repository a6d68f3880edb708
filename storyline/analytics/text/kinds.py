"""What sort of piece an article is: a report, a live blog, opinion, a digest or a column.

The rules read the labels that newsrooms put in titles and addresses, and name no outlet. They
favour precision: an article with no such label is a report.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from storyline.model import Article, Kind, fingerprint

INSTALMENTS = 4
INSTALMENT_GAP = timedelta(hours=18)  # under a day, since a daily column's hour drifts
REPUBLICATION_SPAN = timedelta(days=3)

_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_MONTHS = (
    "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
_CALENDAR = frozenset(f"{_WEEKDAYS} {_MONTHS} st nd rd th".encode().split())

# Words are cut on bytes, several times faster than a pattern can. Other scripts pass through.
_LETTERS = bytes(b if b > 127 or chr(b).isalpha() else 32 for b in range(256))

_WEEKDAY = _WEEKDAYS.replace(" ", "|")
_START = r"(?:^|[:|(\[] ?| [-–—] )"  # of a label: the title's start, or just after a separator
_END = r"(?: ?[:|)\]]| [-–—] |\W*$)"
_SEPARATOR = r"(?: ?[:|] | [-–—] )"
_NAME = r"[\w'’]+"


@dataclass(frozen=True, slots=True)
class _Rule:
    """The signs of one kind: one of `sections` in the URL's path, or a match of `title`."""

    kind: Kind
    sections: frozenset[str]
    cues: frozenset[bytes]  # every match of `title` holds one; few titles do, and so few are tried
    title: re.Pattern[str]


def _rule(kind: Kind, *, sections: str, cues: str, titles: list[str]) -> _Rule:
    return _Rule(
        kind,
        frozenset(sections.split()),
        frozenset(cues.encode().split()),
        re.compile("|".join(titles)),
    )


# In order of precedence: a "live briefing" is live, and a round-up of columns is a digest.
_RULES = (
    _rule(
        Kind.LIVE,
        sections="live live-news live-blog liveblog live-updates live-coverage livecoverage "
        "liveticker en-direct directo ao-vivo",
        cues="live liveblog liveticker happened direct directo",
        titles=[
            r"\blive[ -]?(?:updates?|blog|ticker)\b",
            rf"\blive (?:news|briefing|reaction|coverage|results|scores?){_END}",
            rf"{_START}(?:(?:watch|follow|listen) )?live{_END}",
            r"\b(?:news|politics|business|markets|war|election|crisis|latest) live" + _END,
            rf"{_START}(?:as it happened|en direct|en directo){_END}",
        ],
    ),
    _rule(
        Kind.DIGEST,
        sections="morning-report evening-report morning-briefing daily-briefing news-digest",
        cues="headlines stories more briefing brief digest roundup round things news week papers "
        "newsletter rundown report daily weekly morning",
        titles=[
            r"(?:\band|&) (?:more|other) (?:\w+ ){0,2}(?:headlines|stories)\W*$",
            r"(?:\band|&) more (?:from )?(?:\w+ ){0,2}(?:news|opinion)\W*$",
            rf"\b(?:morning|evening|daily|weekly|weekend|overnight|midday|{_WEEKDAY}) (?:news )?"
            rf"(?:briefing|brief|digest|round-?up|rundown|headlines|newsletter){_END}",
            rf"\b(?:morning|evening) report{_END}",
            rf"\b(?:news (?:round-?up|digest|briefs?|in brief|summary)|week in review){_END}",
            rf"{_START}(?:today.s )?(?:the papers|(?:top |newspaper )?headlines|top stories){_END}",
            # A newsletter's name, and then its first story.
            rf"^(?:{_NAME} ){{1,2}}(?:daily|weekly)(?: (?!show|mail)\w+)?{_SEPARATOR}",
            rf"^(?:{_NAME} ){{1,3}}newsletter{_SEPARATOR}|^the morning (?!show)\w+{_SEPARATOR}",
            rf"^(?:today.s (?:\w+ ){{1,2}}|(?:{_NAME} ){{0,2}}\d+:\d\d )report{_SEPARATOR}",
            rf"^(?:[\w&,]+ ){{1,4}}round-?up{_SEPARATOR}",
            r"\bthings to know (?:for|before the|today|this (?:morning|week)|to start)\b",
        ],
    ),
    _rule(
        Kind.RECURRING,
        sections="crossword crosswords puzzles horoscope horoscopes",
        cues="quiz crossword sudoku wordle horoscope horoscopes horoskop day week tonight "
        "corrections hint hints photos pictures",
        titles=[
            rf"\b(?:news|daily|weekly|weekend|{_WEEKDAY}) (?:quiz|crossword|horoscopes?)\b",
            r"\b(?:crossword|sudoku|wordle)(?: no\.?| #)? ?\d|\bquiz of the (?:day|week)\b",
            r"\bhints?,? (?:clues )?and answers?\b|^horoskop\b",
            r"^(?:\w+ ){1,2}of the (?:day|week) ?[:|]",
            rf"{_START}(?:the week in \w+|week in (?:pictures|photos)){_END}",
            rf"\b(?:{_WEEKDAY}|weekend|week|today|day).s best (?:photos|pictures)\W*$",
            r"^(?:what.s on )?tv tonight\b|^corrections(?: (?:and|&) \w+)?" + _END,
        ],
    ),
    _rule(
        Kind.OPINION,
        sections="opinion opinions op-ed op-eds oped editorial editorials commentary comment "
        "commentisfree columnists columns letters meinung kommentar opiniao opinioni idees",
        cues="opinion op editorial commentary comment column letters letter view kommentar",
        titles=[
            rf"{_START}(?:guest )?(?:opinion|op-ed|editorial|commentary|column|kommentar){_END}",
            r"^(?:comment|our view|letters?(?: to the editor)?) ?[:|]",
            r"\| (?:comment|letters?|\w+ editorial)$",
            r"^the \w+ view on .*:",
        ],
    ),
)
_CUES = frozenset[bytes]().union(*(rule.cues for rule in _RULES))
_SECTIONS = frozenset[str]().union(*(rule.sections for rule in _RULES))


def kind_of(article: Article) -> Kind:
    """The kind that an article's title, URL or summary declares; REPORT when they declare none.

    >>> from datetime import UTC
    >>> def kind(title, url=None):
    ...     return kind_of(Article("a", url, title, "", None, datetime(2024, 5, 6, tzinfo=UTC)))
    >>> kind("Storm reaches the coast – live updates")
    <Kind.LIVE: 'live'>
    >>> kind("The sea wall was a false economy", "https://post.example/opinion/sea-wall")
    <Kind.OPINION: 'opinion'>
    >>> kind("Storm lands, bank cuts rates and more top headlines")
    <Kind.DIGEST: 'digest'>
    >>> kind("What we know about the storm")
    <Kind.REPORT: 'report'>
    """
    title = article.title.lower()
    cues = _CUES.intersection(_words(title))
    sections = _SECTIONS.intersection(_folders(article.url))
    if cues or sections:
        for rule in _RULES:
            if sections & rule.sections or (cues & rule.cues and rule.title.search(title)):
                return rule.kind
    if article.kind is Kind.OPINION:  # from a reader that took the label off the title
        return Kind.OPINION
    # A newsletter's title names its first story, and its summary goes on to the others.
    return Kind.DIGEST if article.summary.startswith(("Also, ", "Also: ")) else Kind.REPORT


def series_of(article: Article) -> str | None:
    """A key that a column's instalments share: outlet and title, less dates, weekdays and numbers.

    None when the outlet is unknown, or when nothing is left of the title.

    >>> from datetime import UTC
    >>> def series(title):
    ...     at = datetime(2024, 5, 6, tzinfo=UTC)
    ...     return series_of(Article("a", None, title, "", "post.example", at))
    >>> series("Tide tables for Monday, 6 May") == series("Tide tables for Saturday 1st June")
    True
    """
    words = [word for word in _words(article.title.lower()) if word not in _CALENDAR]
    if not (article.outlet and words):
        return None
    return fingerprint(article.outlet, b" ".join(words).decode())


def recurs(times: Iterable[datetime]) -> bool:
    """Whether a series with articles at these times is a recurring column.

    It is when four of them are each at least 18 hours apart and the whole runs for over three
    days. More times can only raise both figures, so a column stays one.

    >>> from datetime import UTC
    >>> recurs(datetime(2024, 5, day, tzinfo=UTC) for day in (6, 13, 20, 27))
    True
    >>> recurs(datetime(2024, 5, day, tzinfo=UTC) for day in (6, 6, 7, 8))
    False
    """
    # Timestamps, because arithmetic within one zone ignores its clock changes.
    seconds = sorted(time.timestamp() for time in times)
    instalments = seconds[:1]
    for second in seconds:
        if second - instalments[-1] >= INSTALMENT_GAP.total_seconds():
            instalments.append(second)
    return (
        len(instalments) >= INSTALMENTS
        and seconds[-1] - seconds[0] > REPUBLICATION_SPAN.total_seconds()
    )


def _words(text: str) -> list[bytes]:
    return text.encode(errors="ignore").translate(_LETTERS).split()


def _folders(url: str | None) -> list[str]:
    """The parts of a URL's path, less the last, which names the article rather than a section."""
    return url.partition("?")[0].lower().rstrip("/").split("/")[3:-1] if url else []
