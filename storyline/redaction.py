"""Redact the passwords and keys in URLs, wherever one is shown or copied.

Nothing marks a parameter as a key, so every value is hidden unless it is known to be harmless.
"""

import re
from collections.abc import Iterable

MASK = "***"

_HARMLESS_NAME = re.compile(
    r"""q|s|query|search(?:_query|_?terms?)?|keywords?|terms?|tags?|topics?|cat|categor(?:y|ies)
    |sections?|channel(?:_id)?|playlist_id|author|region|country|edition|market|mkt|cc
    |hl|gl|ceid|lang(?:uage)?|locale|format|feed|type|post_type|alt|output(?:_?type)?|rss|view
    |action|option|mode|sort(?:_?by)?|order(?:_?by)?|page|paged|limit|count|max(?:-results)?
    |size|page_?size|per_page|offset|from|to|since|until|date|utm_\w+""",
    re.I | re.X,
)
_ID_NAME = re.compile(r"(?:|c|cat|category|item|feed|site|section|topic|page)_?id|p", re.I)
_SHORT_NUMBER = re.compile(r"\d{0,7}")
_GUESSABLE = re.compile(r"\d{1,3}|true|false|yes|no|on|off|all", re.I)
_KEY_NAME = re.compile(r"(?:key|token|secret|pass(?:word)?|pwd|auth|sig(?:nature)?)$", re.I)
# A UUID, or twenty letters and digits in a row with a digit among them.
_TOKEN = re.compile(
    r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?<![a-z\d])(?=[a-z]*\d)[a-z\d]{20,}", re.I
)
_SCHEME = re.compile(r"[a-z][a-z\d+.-]{0,20}://", re.I)
_HOST = re.compile(r"(?:[^/?#]*@)?(?:\[[^\]]*]|[^/?#:@]*)(?::\d*)?(?=[/?#]|$)")
_PARAMETER = re.compile(r"(?<=[?&#;])(?:([^?&#;=]*)=)?([^&#]*)")
_PUBLIC_ID_PATH = re.compile(r"news\.google\.com/|(?:www\.)?youtube\.com/channel/")
_INNER_LOGIN = re.compile(r"(?<=://)[^/]*@")  # of an address in the path, as proxies take
_BARE_LOGIN = re.compile(r"[^/:@]+:[^@]+@.")


def redact_address(address: str) -> str:
    """The address with a mask for its login, its parameters' values and any token in its path.

    >>> redact_address("https://bob:s3cret@post.example/feed?q=okapi&key=K")
    'https://***@post.example/feed?q=okapi&key=***'
    """
    scheme, login, rest = _split(address)
    end = next((i for i, character in enumerate(rest) if character in "?#;"), len(rest))
    host, slash, path = rest[:end].partition("/")
    if not _PUBLIC_ID_PATH.match(rest):
        path = _TOKEN.sub(MASK, _INNER_LOGIN.sub(f"{MASK}@", path))
    parameters = _PARAMETER.sub(_redact_parameter, rest[end:])
    return f"{scheme}{login and f'{MASK}@'}{host}{slash}{path}{parameters}"


def redact(text: str) -> str:
    """The text with each address in it redacted."""
    return re.sub(r"\S+", lambda word: _redact_word(word[0]), text)


def redact_source_text(text: str, addresses: Iterable[str]) -> str:
    """`redact` for a text that may quote these addresses, even if they hold spaces."""
    for address in addresses:
        text = text.replace(address, redact_address(address))
    return redact(text)


def is_redacted(address: str) -> bool:
    return MASK in address


def login_of(address: str) -> str:
    return _split(address)[1]


def without_login(address: str) -> str:
    scheme, _, rest = _split(address)
    return scheme + rest


def keys_in(address: str) -> frozenset[str]:
    """The parameters, as `name=value`, that are keys by their name or their look.

    This is stricter than `redact_address`, since a link that loses a harmless one is broken.
    """
    return frozenset(
        found[0]
        for found in _PARAMETER.finditer(address)
        if found[2]
        and _redact_parameter(found) != found[0]
        and (_KEY_NAME.search(found[1] or "") or _TOKEN.search(found[2]))
    )


def without_keys(link: str, keys: frozenset[str]) -> str:
    """A link without the parameters in which a feed repeats its reader's keys."""
    if not any(key in link for key in keys):
        return link
    address, hash, fragment = link.partition("#")
    page, _, query = address.partition("?")
    kept = "&".join(part for part in re.split("&(?:amp;)?", query) if part not in keys)
    return f"{page}{kept and '?'}{kept}{hash}{fragment}"


def _split(address: str) -> tuple[str, str, str]:
    """The scheme, the login, and the rest. Where no host parses, a password has `/`, `?` or `#`."""
    scheme = found[0] if (found := _SCHEME.match(address)) else ""
    rest = address.removeprefix(scheme)
    at = rest.rfind("@", 0, host.end() if (host := _HOST.match(rest)) else None)
    return scheme, rest[: max(at, 0)], rest[at + 1 :]


def _redact_parameter(parameter: re.Match[str]) -> str:
    name, value = parameter.groups()
    if name is None:  # an anchor, a switch such as `?rss`, or a key with no name
        is_anchor = parameter.string[parameter.start() - 1] == "#" and not _TOKEN.search(value)
        return value if is_anchor or not value or _HARMLESS_NAME.fullmatch(value) else MASK
    if not value or value.startswith(f"{MASK}/"):  # what follows is a file in an archive
        return parameter[0]
    if _ID_NAME.fullmatch(name) and _SHORT_NUMBER.fullmatch(value):
        return parameter[0]
    if _GUESSABLE.fullmatch(value) and not _KEY_NAME.search(name):
        return parameter[0]
    # A value may hold another address, or more parameters after a semicolon.
    is_plain = not re.search("[=@]|%3D|%40", value, re.I)
    is_token = _TOKEN.search(value) and not name.endswith("_id")
    is_harmless = _HARMLESS_NAME.fullmatch(name) and is_plain and not is_token
    return parameter[0] if is_harmless else f"{name}={MASK}"


def _redact_word(word: str) -> str:
    end = len(word.rstrip(".,;:)\"'>"))
    start = scheme.start() if (scheme := _SCHEME.search(word)) else 0
    start = start or len(word) - len(word.lstrip("(\"'<"))
    inner = word[start:end]
    if scheme or _BARE_LOGIN.match(inner) or "=" in inner.partition("?")[2]:
        return word[:start] + redact_address(inner) + word[end:]
    return word
