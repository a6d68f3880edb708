"""The canonical URL: one spelling for all the addresses of an article.

Stored ids are hashes of it, so any change to what this module returns splits stored articles
from their later sightings. For that reason it does not depend on the public suffix list.
"""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode

import ada_url

from storyline.ingest import limits
from storyline.ingest.redirects import destination, is_google_news
from storyline.ingest.text import without_controls


class Link(NamedTuple):
    url: str  # as given, but with no login
    host: str  # of the article itself, past any redirector
    canonical: str  # with no scheme
    marks: tuple[tuple[str, str], ...] = ()  # dropped parts that on some sites identify an article

    @property
    def is_home_page(self) -> bool:
        return "/" not in self.canonical and "?" not in self.canonical


_PARTS = re.compile(r"https?://(?:[^/@]*@)?(\[.*?]|[^/:]+)(:\d+)?([^?#]*)\??([^#]*)#?(.*)")
_LOGIN = re.compile(r"^(https?://)[^/]*@")  # in a normalised URL
_BARE_ADDRESS = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}/", re.I)
_DEVICE_LABEL = re.compile(r"(?<![^.])(?:www\d?|m|mobile|amp)\.(?=[^.]+\.)")
_VIEW_ENDING = re.compile(r"(?:/index\.(?:s?html?|php))?(?:/amp|\.amp)?$")
_AMP_MARK = re.compile(r"^(?:/platform)?/amp(?=/.)|[._]amp(?=\.html?$)")
_SLUG = re.compile(r"[^\W_]-[^\W_]+-[^\W_]")

_SAME_HOST = {
    "bbc.com": "bbc.co.uk",
    "news.bbc.co.uk": "bbc.co.uk",
    "edition.cnn.com": "cnn.com",
    "us.cnn.com": "cnn.com",
    "guardian.co.uk": "theguardian.com",
    "online.wsj.com": "wsj.com",
    "abcnews.com": "abcnews.go.com",
    "twitter.com": "x.com",
    "threads.net": "threads.com",
    "old.reddit.com": "reddit.com",
}

# These sites rewrite the words in an address when a headline is edited, and keep its number.
_ARTICLE_NUMBER = {
    "wsj.com": re.compile(r"-([0-9a-f]{8}|\d{11,12})$"),
    "thehill.com": re.compile(r"/(\d{6,})-[^/]+$"),
    "abcnews.go.com": re.compile(r"/wireStory/.*-(\d{8,})$"),
    "news.sky.com": re.compile(r"^/story/.*-(\d{8,})$"),
    "nbcnews.com": re.compile(r"-((?:rcna|ncna)\d{4,})$"),
    "x.com": re.compile(r"/status(?:es)?/(\d+)"),
    "reddit.com": re.compile(r"/comments/(\w+)(?:/[^/]*)?$"),
}

# The longer of the WSJ's numbers is a time of publication, which two articles can share.
_SHARED_NUMBER = re.compile(r"wsj\.com/#\d{11,12}")

_TRACKING = re.compile(
    r"""(?:utm|at|ns|mc|pk|mtm|hsa|_hs|ga|itm|guce|oly|vero|wt|sr|fb)_.*|wt\..*|__twitter.*
    |(?:fb|g|d|ms|tw|tt|y)clid|[gw]braid|igsh(?:id)?|mibextid|_ga|_gl|_hsenc|_hsmi|mkt_tok
    |cmp|cmpid|ocid|ncid|icid|intcmp|intcid|itid|ito|mbid|smid|smtyp|sref|srnd|xtor|ftag|taid
    |emc|partner|campaign_?id|guccounter|ref_src|ref_url|referr?er|reflink|soc_src|soc_trk
    |traffic_source|share_?type|share_?token|unlocked_article_code|access_?token|pwapi_token
    |view_token|hpid|linkid|canonicalcard|rssfeed|oc
    |leadsource|syn-\w+|wprss|amp|_amp|amp_js_v|usqp|outputtype|rss|_r|jsessionid|phpsessid""",
    re.I | re.X,
)
# On some sites these say where the reader came from, and on others which article to show.
_OFTEN_TRACKING = frozenset(
    {"ref", "source", "src", "from", "via", "mod", "cid", "eref", "feed", "feedtype", "feedname"}
    | {"share", "output", "st", "si", "hp", "r", "feature", "gift", "rcm", "trk"}
)
# Besides those, these tracking parameters have namesakes that hold an article's number.
_NAMESAKE = re.compile(
    r"linkid|itid|(?:at|ns|pk|sr|fb|ga|wt|oly)_(?!.*(?:campaign|medium|source|link|custom)).*", re.I
)
_NUMBER = re.compile(r"[a-z]{0,3}[-_]?[\d./-]*\d|(?=.*\d)[\da-f-]{8,}", re.I)
_PLACE_IN_PAGE = re.compile(r"comment.*|respond|top|main|content|(?:read-?)?more.*|.*=.*", re.I)
_ARTICLE_PATH = re.compile(r"(?:[^\W_]{1,40}[-_]){4}[^\W_]|\d{6}")
_MOBILE_SWITCHES = frozenset({("m", "0"), ("m", "1")})
# The New York Times has used dozens of parameters, and none changes a dated article.
_NEEDS_NO_QUERY = re.compile(r"nytimes\.com/\d{4}/\d\d/\d\d/")
# These put a day's posts on one page, each at its own anchor.
_ANCHORED_POSTS = frozenset({"scripting.com"})


def parse_link(text: str, base: str | None = None) -> Link | None:
    """Read an address, absolute or relative to `base`. None unless it is http(s)."""
    url = without_controls(text).strip()
    if len(url) > limits.URL_CHARACTERS:
        return None
    try:
        if not url.lower().startswith(("http://", "https://")):
            url = _absolute(url, base)
        normal = ada_url.normalize_url(url)
        while target := destination(normal):  # each step is shorter than the last
            normal = target
    except ValueError:
        return None
    parts = _PARTS.match(normal)
    if parts is None:
        return None
    host, port, path, query, fragment = parts.groups("")
    host = host.rstrip(".")
    if not 0 < len(host) <= limits.HOST_CHARACTERS:
        return None
    if _LOGIN.match(normal):
        url = _LOGIN.sub(r"\1", normal)
    canonical = _canonical(host, port, path, query, fragment)
    return Link(url, host, canonical, _marks(canonical, path, query, fragment))


def is_opaque(url: str | None) -> bool:
    """Whether an address is Google News's, and does not tell the publisher's."""
    link = parse_link(url) if url and is_google_news(url) else None
    return link is not None and link.host.startswith("news.google.")


def names_an_article(url: str) -> bool:
    """Whether an address has a headline or a long number in its path."""
    return _ARTICLE_PATH.search(re.split(r"[?#]", url)[0]) is not None


def _marks(canonical: str, path: str, query: str, fragment: str) -> tuple[tuple[str, str], ...]:
    marks = {}
    if _SHARED_NUMBER.fullmatch(canonical):
        marks["path"] = path
    if query and not names_an_article(canonical.replace("/#", "/")):
        for key, value in parse_qsl(query.replace("&amp;", "&").lower()):
            doubtful = key in _OFTEN_TRACKING or _NAMESAKE.fullmatch(key)
            if doubtful and _NUMBER.fullmatch(value) and f"{key}={value}" not in canonical.lower():
                marks[key] = value
    if fragment and "#" not in canonical and not _PLACE_IN_PAGE.fullmatch(fragment):
        marks["#"] = fragment
    return tuple(sorted(marks.items()))


def _absolute(url: str, base: str | None) -> str:
    if url.startswith("//"):
        return f"https:{url}"
    if url.lower().startswith("www.") or (not base and _BARE_ADDRESS.match(url)):
        return f"https://{url}"
    # A link such as "#post" would inherit the feed's query, which may hold its key.
    return ada_url.join_url(base.partition("?")[0], url) if base and url else url


def _canonical(host: str, port: str, path: str, query: str, fragment: str) -> str:
    host = _DEVICE_LABEL.sub("", host)
    host = _SAME_HOST.get(host, host)
    path = _plain_path(path)
    if host == "youtu.be":
        return f"youtube.com/watch?v={path[1:]}"
    if host in _ARTICLE_NUMBER and (number := _ARTICLE_NUMBER[host].search(path)):
        return f"{host}/#{number[1]}"
    query = _plain_query(query, path) if query and not _NEEDS_NO_QUERY.match(host + path) else ""
    # Single-page sites keep the whole address in the fragment.
    is_route = fragment.startswith(("!/", "/")) or host in _ANCHORED_POSTS
    route = f"/#{fragment}" if is_route and fragment.strip("!/") else ""
    return f"{host}{port}{path}{'?' if query else ''}{query}{route}"


def _plain_path(path: str) -> str:
    path = unquote(path.partition(";jsessionid=")[0], errors="backslashreplace").rstrip("/")
    if "amp" in path or "/index." in path:
        path = _VIEW_ENDING.sub("", _AMP_MARK.sub("", path), count=1)
    return path


def _plain_query(query: str, path: str) -> str:
    has_slug = _SLUG.search(path) is not None

    def names_the_article(key: str, value: str) -> bool:
        if key.lower() in _OFTEN_TRACKING:
            return not has_slug and any(map(str.isdigit, value))
        return not _TRACKING.fullmatch(key) and (key, value) not in _MOBILE_SWITCHES

    pairs = parse_qsl(query.replace("&amp;", "&"), keep_blank_values=True, errors="surrogateescape")
    kept = {pair for pair in pairs if names_the_article(*pair)}
    return urlencode(sorted(kept), errors="surrogateescape")
