"""Add and remove the sources that are watched."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from storyline.errors import InputError, NotFoundError
from storyline.graph import collections, sources
from storyline.graph.connection import Graph
from storyline.jobs.collection_options import CollectionOptions
from storyline.model import Source, fingerprint
from storyline.redaction import is_redacted, login_of, redact_address, without_login
lazy from storyline.ingest import discovery
lazy from storyline.ingest.download import host_of
lazy from storyline.ingest.files import is_address

FEED_MINUTES, PAGE_MINUTES = 15.0, 60.0
_FASTEST, _SLOWEST = 0.001, 7 * 24 * 60.0  # minutes
_SITE = re.compile(r"(?:[\w-]+\.)+(?!opml$|xml$)[a-z]{2,}(?:/\S*)?", re.I)


def key(url: str) -> str:
    """What two spellings of a source's address share. Unlike an article's, its query all counts."""
    host, _, rest = url.partition("://")[2].partition("#")[0].partition("/")
    login, at, host = host.rpartition("@")
    return f"{login}{at}{host.lower().removeprefix('www.')}/{rest}".rstrip("/")


def add_sources(
    graph: Graph,
    target: str,
    collection: str | None = None,
    every_minutes: float | None = None,
    trusted: bool = False,
) -> list[Source]:
    """Add a preset, a feed, a front page or a site's feed, and return each source, new or known.

    A `trusted` target, given on the command line, may be an OPML file or a private host.
    """
    if every_minutes is not None and not _FASTEST <= every_minutes <= _SLOWEST:
        raise InputError(f"A source is polled every {_FASTEST:g} to {_SLOWEST:,.0f} minutes.")
    listed = target.lower().partition("?")[0].endswith(".opml") or not is_address(target)
    hosts: dict[str, str] = {}
    if target.lower() in discovery.PRESETS:
        offers = discovery.preset(target.lower())
    elif trusted and listed and (is_address(target) or Path(target).exists()):
        offers = discovery.read_opml(target)
        if not is_address(target):
            hosts = {offer.url: host_of(offer.url) for offer in offers}
    elif is_address(target) or _SITE.fullmatch(target):
        address = target if is_address(target) else f"https://{target}"
        typed = {host_of(address)} if trusted else set()
        offers = [discovery.discover(address, typed | graph.settings.trusted_hosts)]
        hosts = dict.fromkeys([offers[0].url] * trusted, host_of(address))
    else:
        what = "an OPML file, a web address" if trusted else "a web address"
        raise InputError(f'"{target}" is not {what} or one of {", ".join(discovery.PRESETS)}.')

    now = datetime.now(UTC)
    with graph.writing(), graph.transaction() as run:
        homes = collections.all_collections(run)
        known = {source.id: source for source in sources.all_sources(run)}
        alike = defaultdict(list)
        for source in known.values():
            for shown in _shown_keys(source):
                alike[source.collection, shown].append(source.id)
        found = {}
        for offer in offers:
            name = collection or offer.collection
            if name not in homes:
                homes[name] = CollectionOptions().new_collection(name, tracked=not offer.pages)
                collections.save(run, homes[name])
            if offer.pages == bool(homes[name].tracking) and not offer.also_plain:
                kind = "front pages" if offer.pages else "plain articles"
                raise InputError(
                    f'{redact_address(offer.url)} has {kind}, unlike "{name}"; '
                    "name another collection."
                )
            similar = alike[name, _shown_key(offer.url)]
            source = _added_before(offer.url, [known[id] for id in similar], now) or Source(
                _new_id(name, offer.url, known),
                offer.url,
                offer.name,
                name,
                PAGE_MINUTES if offer.pages else FEED_MINUTES,
                next_poll=now,
                trusted_host=hosts.get(offer.url),
            )
            if every_minutes:
                source = replace(source, every_minutes=every_minutes, next_poll=now)
            found[source.id] = known[source.id] = source
            similar.append(source.id)
        sources.add(run, found.values())
    return list(found.values())


def _added_before(url: str, similar: Sequence[Source], now: datetime) -> Source | None:
    """Which of the sources that are shown like this address it is, given its secrets anew."""
    for source in similar:
        if key(url) in _keys(source):
            return source
    for source in similar:
        if is_redacted(url):
            return source
        if is_redacted(source.url) or _has_new_password(url, source):
            return replace(source, url=url, next_poll=now, failures=0, problem=None)
    return None


def _has_new_password(url: str, source: Source) -> bool:
    user, earlier_user = (login_of(each).partition(":")[0] for each in (url, source.url))
    same_feed = key(without_login(url)) == key(without_login(source.url))
    return same_feed and bool(user) and earlier_user in ("", user)


def _keys(source: Source) -> set[str]:
    return set(map(key, (source.url, *source.former_urls)))


def _shown_key(url: str) -> str:
    """What the addresses share that differ only in their secrets."""
    return key(without_login(redact_address(url)))


def _shown_keys(source: Source) -> set[str]:
    return set(map(_shown_key, (source.url, *source.former_urls)))


def _new_id(collection: str, url: str, taken: Container[str]) -> str:
    """Ids are shown, so one that was made from a password would let guesses at it be checked."""
    parts = [collection, key(redact_address(url))]
    while (id := "s" + fingerprint(*parts, size=4)) in taken:
        parts.append("")
    return id


def remove_source(graph: Graph, name: str) -> list[Source]:
    """Stop watching the sources with this id or address, whole or as shown. Their news stays."""
    with graph.writing(), graph.transaction() as run:
        known = sources.all_sources(run)
        found = [source for source in known if name == source.id or key(name) in _keys(source)]
        if is_redacted(name):
            found = [source for source in known if _shown_key(name) in _shown_keys(source)]
            if len({source.collection for source in found}) < len(found):
                ids = ", ".join(source.id for source in found)
                raise InputError(f"{name} is shown for several sources; give one id of {ids}.")
        if not found:
            raise NotFoundError(f'There is no source "{name}"; `storyline source list` lists them.')
        sources.remove(run, (source.id for source in found))
    return found


def repeats(moved: Iterable[Source], known: Sequence[Source]) -> list[str]:
    """The ids of the sources that have moved to the address of another."""
    holders = {(source.collection, key(source.url)): source.id for source in known}
    return [s.id for s in moved if holders.setdefault((s.collection, key(s.url)), s.id) != s.id]
