"""Normalising names, so that two spellings of one name have the same key."""

import re
import unicodedata
from functools import lru_cache

_EDGES = re.compile(r"^\W*(?:the |The |THE )?|(?:['’][sS])?[^\w.+]*$")
_TITLES = re.compile(
    r"""^(?:(?:U\.?S\.?|former|ex|vice|deputy|acting|prime|chief|foreign|attorney)[ -])*
    (?:(?:president|minister|premier|chancellor|secretary|senator|sen|representative|rep|speaker
        |governor|gov|mayor|judge|justice|general|gen|col|lt|capt|sgt|ceo|coach|pm
        |mr|mrs|ms|dr|prof|professor|rev|sir|dame|lord)\.?\ )+(?=\w[\w.'’])""",
    re.I | re.X,
)
_QUOTED_NICKNAME = re.compile(r" [\"“‘'][\w ]+[\"”’'] ")
_COMPANY_FORM = re.compile(r"(?<=\w\w) (?:inc|corp|co|ltd|llc|plc|ag|sa|group|holdings|fc)$")
_MIDDLE_INITIALS = re.compile(r"(?<=\w\w)(?: [a-z])+(?= \w\w)")
# A surname stays one word, so that "de Vries" and "Okafor-Lind" can each stand for a full name.
_SURNAME_JOINT = re.compile(
    r"\b(?i:(von|van|der|den|ten|de|da|di|del|le) |[ae]l-)(?=\w)|-(?=[A-Z]\w{3,}$)"
)
_REGNAL = re.compile(r"^((?:king|queen|pope) \w+) [ivx]+$")
_TRANSLITERATED = re.compile(r"(?<=sk)(?:yy|iy|yi|ii|i)\b")
_STORM = re.compile(r"^(?:tropical )?(?:hurricane|typhoon|cyclone|storm) (?=\w+$)")
_DEPARTMENT = re.compile(r"^(department|ministry) (?:of|for) (?:the )?(.+)")
_BRITISH = re.compile(r"(?<=defen)c(?=e)|(?<=ni)s(?=ation)|(?<=\w{3}o)u(?=r\b)")
_ROMANISED = re.compile(r"\by(?=e)|(?<=[iy])[iy]\b|(?<=(\w))\1(?=\w\w)")
_MINOR = frozenset({"of", "the", "and", "for", "on", "de"})
GENERATIONS = frozenset({"jr", "sr", "ii", "iii", "iv"})
_NICKNAMES = {
    "ben": "benjamin",
    "bill": "william",
    "bob": "robert",
    "chris": "christopher",
    "dan": "daniel",
    "jim": "james",
    "joe": "joseph",
    "matt": "matthew",
    "mike": "michael",
    "tim": "timothy",
    "tom": "thomas",
}


@lru_cache(maxsize=1 << 14)
def bare_name(text: str, person: bool = False) -> str:
    """A name without its article, its possessive or, for a person, a title or a nickname.

    Royal titles stay, since they stand in for a first name.

    >>> bare_name("President Okafor's", person=True), bare_name("the General Council")
    ('Okafor', 'General Council')
    """
    name = _EDGES.sub("", text)
    return _QUOTED_NICKNAME.sub(" ", _TITLES.sub("", name)) if person else name


@lru_cache(maxsize=1 << 14)
def name_key(text: str, person: bool = False) -> str:
    """What is left of a name without case, accents, punctuation and other optional parts.

    >>> name_key("U.S."), name_key("Nestlé S.A."), name_key("Mr. Joe R. O’Hara", person=True)
    ('us', 'nestle', 'joseph ohara')
    """
    key = bare_name(text, person)
    if person:
        key = _SURNAME_JOINT.sub(lambda joint: joint[1] or "", key)
    key = key.casefold()
    if not key.isascii():
        key = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", key))
    key = re.sub(r"(?<=\w\w)\.", " ", key).replace(" & ", " and ")
    key = " ".join(re.sub(r"[-‐–/|~,:!?\"“”()]", " ", re.sub(r"[.'’‘]", "", key)).split())
    key = _TRANSLITERATED.sub("y", key)
    if not person:
        return _COMPANY_FORM.sub("", key)
    first, _, rest = _REGNAL.sub(r"\1", _MIDDLE_INITIALS.sub("", key)).partition(" ")
    return f"{_NICKNAMES.get(first, first)} {rest}" if rest else first


def possessive_key(owner: str, thing: str) -> str:
    return name_key(f"{owner}'s {thing}")


def respelled(key: str) -> str:
    """A key without what varies between outlets: spacing, word order, spelling and romanisation.

    >>> respelled("ministry of defence") == respelled("defense ministry")
    True
    >>> respelled("yevgeniy orlov") == respelled("evgeny orlov")
    True
    """
    key = _DEPARTMENT.sub(r"\2 \1", _STORM.sub("storm ", key)).replace("centre", "center")
    key = _BRITISH.sub(lambda match: {"c": "s", "s": "z", "u": ""}[match[0]], key)
    return _ROMANISED.sub("", key).replace("y", "i").replace(" ", "")


def is_storm(key: str) -> bool:
    return bool(_STORM.match(key))


def sense(key: str, qualifier: str | None) -> str:
    """The key of one among several things of the same name."""
    return f"{key}|{qualifier}" if qualifier else key


def plain(key: str) -> str:
    """A key without its sense."""
    return key.partition("|")[0]


@lru_cache(maxsize=1 << 14)
def surname(key: str) -> str:
    """The last word of a key, but for "Jr." and the like.

    >>> surname("ada okafor jr")
    'okafor'
    """
    return next((word for word in reversed(key.split()) if word not in GENERATIONS), key)


@lru_cache(maxsize=1 << 14)
def initials(key: str) -> tuple[str, ...]:
    """The keys of the acronyms that a name could have, of three letters or more.

    >>> initials("bank of north averlund")
    ('bna', 'bona')
    """
    words = key.split()
    forms = {"".join(w[0] for w in words if w not in _MINOR), "".join(w[0] for w in words)}
    return tuple(sorted(form for form in forms if len(form) >= 3))


def is_acronym(text: str) -> bool:
    """Whether a name is written as initials, like "SVB", "F.B.I." or "DoJ"."""
    return " " not in text and sum(map(str.isupper, text)) >= max(2, len(text.replace(".", "")) - 1)
