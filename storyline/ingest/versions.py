"""Combine the versions of one article, keeping its newest wording and its earliest time."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from storyline.ingest.outlets import is_domain, is_relay
from storyline.ingest.redirects import is_google_news
from storyline.ingest.urls import is_opaque, parse_link
from storyline.model import Article, Kind, Timing, Version

_TIMING_RANK = {timing: rank for rank, timing in enumerate(Timing)}


def combine(known: Article, incoming: Article) -> Article:
    """The known article with what another reading of it adds.

    The order of reading matters only between two wordings that their sources date alike. Then the
    one that was read last is the newer, and reading the other again does not bring it back.
    """
    if incoming == known:
        return known
    versions = sorted(_distinct((*known.history, *incoming.history)), key=_recency)
    first, second = sorted((known, incoming), key=_precedence)
    newest = versions[-1]
    summaries = [version.summary for version in versions if version.title == newest.title]
    fallback = next((version.summary for version in reversed(versions) if version.summary), "")
    combined = replace(
        known,
        url=min(first.url, second.url, key=lambda url: (not url, is_google_news(url or ""))),
        outlet=min(first.outlet, second.outlet, key=_vagueness),
        at=first.at,
        timing=first.timing,
        title=newest.title,
        summary=_fullest(summaries) or fallback,
        kind=Kind.OPINION if incoming.kind is Kind.OPINION else known.kind,
        text=incoming.text or known.text,
    )
    return combined.with_history(versions)


def marks(version: Version) -> dict[str, str]:
    """The parts of a version's address that its canonical URL drops, but that may identify it."""
    return dict(_marks(version.url or ""))


@lru_cache(maxsize=1 << 14)  # each poll compares the same addresses again
def _marks(url: str) -> tuple[tuple[str, str], ...]:
    link = parse_link(url)
    return link.marks if link else ()


def version_key(version: Version) -> tuple[object, ...]:
    """The same for two sightings of one version."""
    return version.title, version.guid, *marks(version).items()


def _distinct(versions: Iterable[Version]) -> Iterable[Version]:
    """Each version once, in the order in which they first came."""
    found: dict[object, Version] = {}
    for version in versions:
        key = version_key(version)
        old = found.get(key, version)
        found[key] = replace(
            old,
            summary=_fullest((old.summary, version.summary)),
            url=min(filter(None, (old.url, version.url)), default=None),
            dated=max(filter(None, (old.dated, version.dated)), default=None),
            seen=min(filter(None, (old.seen, version.seen)), default=None),
            shares_link=old.shares_link or version.shares_link,
        )
    return found.values()


def _fullest(summaries: Iterable[str]) -> str:
    return min(summaries, key=lambda summary: (-len(summary), summary))


def _recency(version: Version) -> tuple[datetime, datetime]:
    times = [at for at in (version.dated, version.seen) if at]
    return times[0], times[-1]


def _precedence(article: Article) -> tuple[object, ...]:
    """Google News rounds many times to a day, so the publisher's own goes before it."""
    rank = _TIMING_RANK[article.timing], is_opaque(article.url)
    return *rank, article.at, article.url or "", article.outlet or ""


def _vagueness(outlet: str | None) -> tuple[bool, ...]:
    """A publisher's domain goes before a name, and a name before a database or aggregator."""
    return not outlet, is_relay(outlet or ""), not is_domain(outlet)
