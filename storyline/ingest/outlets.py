"""Find an article's outlet: its registrable domain, resolving aliases and skipping relays."""

import re
from functools import cache, lru_cache

from publicsuffixlist import PublicSuffixList

from storyline.ingest.text import plain
from storyline.ingest.urls import Link, parse_link
from storyline.redaction import redact

TECHMEME_SITES = ("techmeme", "memeorandum", "mediagazer", "wesmirch")

_ALIASES = {
    "abcn.ws": "abcnews.go.com",
    "abcnews.com": "abcnews.go.com",
    "aje.io": "aljazeera.com",
    "apne.ws": "apnews.com",
    "bbc.com": "bbc.co.uk",
    "bbc.in": "bbc.co.uk",
    "bbci.co.uk": "bbc.co.uk",
    "bloom.bg": "bloomberg.com",
    "cnb.cx": "cnbc.com",
    "cnn.it": "cnn.com",
    "dj.com": "wsj.com",
    "fxn.ws": "foxnews.com",
    "gu.com": "theguardian.com",
    "guardian.co.uk": "theguardian.com",
    "huffingtonpost.com": "huffpost.com",
    "n.pr": "npr.org",
    "nyti.ms": "nytimes.com",
    "politi.co": "politico.com",
    "reut.rs": "reuters.com",
    "skynews.com": "sky.com",
    "threads.net": "threads.com",
    "twitter.com": "x.com",
    "wapo.st": "washingtonpost.com",
    "youtu.be": "youtube.com",
}

# Each subdomain of these is its own publisher, whether or not the public suffix list says so.
_PLATFORMS = frozenset(
    {"beehiiv.com", "blogs.com", "ghost.io", "go.com", "livejournal.com", "medium.com"}
    | {"substack.com", "tumblr.com", "typepad.com", "wordpress.com"}
)

# Aggregators, feed proxies, mailers and shorteners: they pass on what others publish.
_RELAYS = re.compile(
    rf"""(?:^|\.)(?:
        (?:news|feedproxy)\.google\.com | apple\.news | (?:{"|".join(TECHMEME_SITES)})\.com
      | (?:feedburner|feedsportal|feedblitz|pheedo|flipboard)\.com
      | (?:createsend\d*|cmail\d+|list-manage|campaign-archive|sailthru)\.com
      | mailchi\.mp | sendgrid\.net
      | bit\.ly | t\.co | ow\.ly | buff\.ly | dlvr\.it | trib\.al | ift\.tt | tinyurl\.com | goo\.gl
    )$""",
    re.X,
)
# Research databases, also as libraries' proxies spell them: www-proquest-com.proxy.example.edu
_DATABASES = re.compile(
    r"(?:^|[.-])(?:proquest|lexis|lexisnexis|nexis|nexisuni|factiva|ebsco|ebscohost|gale|galegroup"
    r"|newsbank|westlaw)[.-]com(?:[.-]|$)"
)
_DOMAIN = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}", re.I)


def outlet_of(link: Link | None, stated: str = "", feed: str = "") -> str | None:
    """The link's outlet. When that is a relay or missing: the stated one, else the feed's."""
    if link and (outlet := _publisher(link.host)):
        return outlet
    return _named(stated) or _named(feed) or (_domain(link.host) if link else None)


def is_domain(outlet: str | None) -> bool:
    """Whether an outlet is known by a domain, and not by a name."""
    return _DOMAIN.fullmatch(outlet or "") is not None


def is_relay(host: str) -> bool:
    return _RELAYS.search(host) is not None or is_database(host)


def is_database(host: str) -> bool:
    return _DATABASES.search(host) is not None


@lru_cache(maxsize=4096)
def _named(text: str) -> str | None:
    """An outlet given as an address, a domain, or failing those a name."""
    text = plain(text)
    link = parse_link(f"https://{text}" if _DOMAIN.fullmatch(text) else text)
    return _publisher(link.host) if link else redact(text).casefold()[:100] or None


@lru_cache(maxsize=65536)
def _publisher(host: str) -> str | None:
    return None if is_relay(host) else _domain(host)


def _domain(host: str) -> str:
    host = host.removeprefix("www.")
    if not host[-1:].isalpha() and "xn--" not in host:  # an IP address
        return host
    domain: str = _suffixes().privatesuffix(host) or host
    if domain in _PLATFORMS:
        domain = ".".join(host.split(".")[-3:])
    return _ALIASES.get(domain, domain)


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()  # the copy inside the package, never the network
