"""Unwrap redirect URLs that contain their target. Nothing here uses the network."""

import base64
import re
from urllib.parse import parse_qs

import ada_url

_WRAPPER = re.compile(
    r"""https?://(?:
        (?: (?:www\.|news\.)?google\.[a-z.]+/(?:news/)?url
          | (?:l|lm|www)\.facebook\.com/l\.php
          | (?:www\.)?bing\.com/news/apiclick\.aspx
          | [\w.]+\.safelinks\.protection\.outlook\.com/
          | out\.reddit\.com/\w*
        )\?(?P<query>[^#]*)
      | (?:(?:www\.)?google\.[a-z.]+/amp|[\w-]+\.cdn\.ampproject\.org/[cv])/(?:s/)?(?P<bare>.+)
      | (?: web\.archive\.org/web/\d+[a-z_]*/
          | redir\.folha\.com\.br/redir/[^*]*\*
        )(?P<whole>https?://.+)
      | [\w.-]+?https?:?(?P<glued>//.+)  # a feed put its own host before an absolute link
      | news\.google\.com/(?:__i/)?(?:rss/)?(?:rd/)?articles/(?P<token>[\w-]+)
    )""",
    re.X,
)


def is_google_news(url: str) -> bool:
    return "//news.google." in url[:25]


def destination(url: str) -> str | None:
    """Where a normalised URL leads, when the URL itself says so."""
    wrapper = _WRAPPER.match(url)
    if wrapper is None:
        return None
    try:
        target = ada_url.normalize_url(_inner(wrapper))
    except ValueError:
        return None
    return target if target.startswith(("http://", "https://")) and target != url else None


def _inner(wrapper: re.Match[str]) -> str:
    if wrapper["query"]:
        values = parse_qs(wrapper["query"])
        return next((values[key][0] for key in ("url", "u", "q") if key in values), "")
    if wrapper["token"]:
        return _google_news_target(wrapper["token"])
    if wrapper["bare"] or wrapper["glued"]:
        return "https://" + (wrapper["bare"] or wrapper["glued"]).lstrip("/")
    return wrapper["whole"] or ""


def _google_news_target(token: str) -> str:
    """Older tokens are a protocol buffer whose field 4 is the URL; newer ones are opaque."""
    field = re.match(
        rb'\x08.+?"([\x80-\xff]?)([\x00-\x7f])(http.*)',
        base64.urlsafe_b64decode(token + "=="),
        re.S,
    )
    if field is None:
        return ""
    low, high, rest = field.groups()
    length = (low[0] & 0x7F) | high[0] << 7 if low else high[0]
    return rest[:length].decode()
