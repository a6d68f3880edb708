"""What a title's wording says of its article: a plain report, a preview, or background.

The cues are English, with the question words of a few other languages. Elsewhere only an article's
kind and its punctuation count.
"""

import re
from functools import lru_cache

from storyline.analytics.developments.verbs import has_infinitive_for_verb
from storyline.model import Article, Kind

_LABEL = r"(?:^|[:|.]\ |\ [-–—]\ )"  # the title's start, or just after a separator
_BACKGROUND = re.compile(
    rf"""\?
    |{_LABEL}(?:what|why|how|where|when|here(?:'s|\ is|\ are)|inside|meet|a\ look|everything
        |who\ (?:is|are|was|were)|the\ (?:\w+\ ){{1,3}}(?:who|that|behind)
        |dlaczego|jak|kim|co|oto|warum|pourquoi|por\ qué)\b
    |{_LABEL}(?:analysis|guide|review|profile|recap|listen|read|podcast|the\ memo|fact.?check)
        (?::|$)
    |\b(?:explained|explainer|timeline|takeaways|in\ (?:pictures|photos|maps|charts)|cartoon
        |(?:what|things|need)\ to\ (?:know|watch|expect)|we\ know|visual\ guide|in\ full
        |podcast|obituary\ [-–]|your\ views|(?:a|key)\ (?:guide|moments)
        |(?:how|where)\ to|review(?=:)|tell\ us|who's\ who|map\ of|guide\ to|at\ a\ glance
        |(?:\d+|three|five|six|ten)\ (?:\w+\ )?(?:questions|things|moments|lessons))\b
    |^(?:the\ )?best\b
    """,
    re.VERBOSE,
)
_PREVIEW = re.compile(
    r"""\b(?:(?<!in\ )(?<!of\ )(?<!theresa\ )may(?!\ \d)|might|could|ahead\ of|preview
        |looms?|looming|(?:expected|set|poised|likely|due|about|ready|close|slated|scheduled
            |prepares?|preparing)\ (?:to|for)
        |brace[sd]?|bracing|awaits?|awaiting|nears?\ (?:a\ )?(?:deal|end|vote|verdict)|nears
        |gears\ up|close\ in\ on|weighs|weighing|mulls|considers|considering
        |on\ (?:the\ )?(?:brink|verge|eve))\b
    """,
    re.VERBOSE,
)
_FUTURE = re.compile(
    r"""\b(?:will|faces|facing|whether|planning|hop(?:es|ing)\ to|head(?:s|ing)\ (?:to|for)|due\ out
        |next\ (?:week|month)|tomorrow|later\ today)\b""",
    re.VERBOSE,
)
_SPEECH = re.compile(r"\b(?:says?|said|warns?|tells?|claims?|finds?|suggests?|admits?)\b")
_REACTION = re.compile(
    r"""\b(?:reacts?|reactions?|responds?|slams?|blasts?|rips|mocks?|mocked|praises?|hails?|defends?
        |condemns?|calls?|tributes?|critics|experts?|amid|despite|before)\b""",
    re.VERBOSE,
)
_FORMAT = re.compile(
    rf"""{_LABEL}(?:watch|video|photos|live|latest|updates?)(?::|$)
    |\b(?:live|latest|briefing)(?::|$)|^live\b|\blive\ (?:updates|coverage|results)
    |\ \|\ |\[\w+\]|^breaking|\bvideo,\ \d""",
    re.VERBOSE,
)
_QUOTATION = re.compile(r"""^['"„«]|: ['"„«]""")


@lru_cache(maxsize=1 << 12)
def _plain(title: str) -> str:
    return re.sub("[“”]", '"', re.sub("[‘’]", "'", title.lower()))


def is_background(article: Article) -> bool:
    """Whether it explains or comments on the news, where a report would state it."""
    if article.kind not in (Kind.REPORT, Kind.LIVE):
        return True
    return bool(_BACKGROUND.search(_plain(article.title)))


def looks_ahead(title: str) -> bool:
    """Whether a title is about what has yet to happen. That somebody predicts a thing is news.

    >>> looks_ahead("Dam could burst tonight"), looks_ahead("Dam could burst, engineer warns")
    (True, False)
    """
    title = _plain(title)
    return bool(_PREVIEW.search(title)) and not _SPEECH.search(title)


@lru_cache(maxsize=1 << 12)
def in_future_tense(title: str) -> bool:
    """Whether a title may be about what has yet to happen, or may report an announcement."""
    title = _plain(title)
    return bool(_FUTURE.search(title) or _PREVIEW.search(title)) or has_infinitive_for_verb(title)


def names_a_format(title: str) -> bool:
    """Whether a title is labelled as a video, pictures or live coverage."""
    return bool(_FORMAT.search(_plain(title)))


def foretells(title: str, headline: str) -> bool:
    """Whether a title puts in the future what the headline states."""
    return in_future_tense(title) and not in_future_tense(headline)


def plainness(article: Article) -> float:
    """From 0 to 1: how fit a title is to stand alone as a statement of fact."""
    title = _plain(article.title)
    length = len(title.split())
    faults = (
        (article.kind is Kind.LIVE, 0.4),
        (names_a_format(title), 0.5),
        (_QUOTATION.search(title), 0.6),
        (_REACTION.search(title), 0.75),
        (in_future_tense(title), 0.5),
        (_SPEECH.search(title), 0.9),
        (length < 5, 0.6),
        (length > 16, 0.8),
    )
    score = 1.0
    for found, factor in faults:
        score *= factor if found else 1
    return score
