"""Poll one source: what it gave, and how that leaves its record."""

import gzip
import time
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path
from statistics import median
from urllib.parse import quote

from storyline.errors import InputError
from storyline.files import drafting
from storyline.ingest import Reading, ReadOptions, read_document
from storyline.ingest.crawler import Pace
from storyline.ingest.discovery import host_name, source_name
from storyline.ingest.document import downloaded
from storyline.ingest.download import FetchError, fetch
from storyline.model import Collection, Source, Timing, fingerprint
from storyline.settings import Settings

LONGEST_BACK_OFF = timedelta(hours=6)
# A server's ETag or Last-Modified can be wrong for good, so now and then neither is sent.
_TRUST_VALIDATORS = timedelta(days=1)
_QUIET_PAGE, _QUIET_FEED, _QUIET_TIMES = timedelta(hours=12), timedelta(days=2), 10


@dataclass(frozen=True)
class Poll:
    before: Source
    after: Source  # to be stored once the reading has been
    reading: Reading | None = None


def poll(source: Source, collection: Collection, settings: Settings, pace: Pace) -> Poll:
    """The source's own turn at its host has been booked. Never raises InputError."""
    now = datetime.now(UTC)
    recent = source.last_read and now - source.last_read < _TRUST_VALIDATORS
    validators = {"If-None-Match": source.etag, "If-Modified-Since": source.modified}
    hops = iter([lambda address: 0.0])
    try:
        fetched = fetch(
            source.url,
            settings.trusted_hosts | {source.trusted_host or ""},
            {name: value for name, value in validators.items() if value and recent},
            before=lambda address: time.sleep(next(hops, pace.book)(address)),
        )
    except InputError as error:
        return Poll(source, failed(source, error, unreadable=False))

    after = replace(
        source,
        last_polled=now,
        next_poll=now + timedelta(minutes=source.every_minutes),
        failures=0,
        problem=None if source.failures else source.problem,
        unreadable=False,
    )
    if fetched.body is None:
        return Poll(source, after)
    digest, reading = blake2b(fetched.body, digest_size=10).hexdigest(), None
    if digest != source.digest:
        try:
            if not collection.tracking:
                keep_page(settings, collection.name, f"{now:%Y-%m-%d}-{digest}", fetched.body)
            document = downloaded(source.url, fetched.body, fetched.address)
            reading = read_document(document, ReadOptions(collection.timezone))
        except InputError as error:
            return Poll(source, failed(source, error, unreadable=True))
        reading = replace(reading, collection=collection.name)
        after = _with_news(_described(after, reading), reading, now)
    after = replace(
        after, etag=fetched.etag, modified=fetched.modified, digest=digest, last_read=now
    )
    # Only a redirect that led to news is believed; a parked domain redirects for good too.
    if fetched.moved_to and fetched.moved_to != source.url:
        after = replace(
            after, url=fetched.moved_to, former_urls=[*source.former_urls, source.url][-9:]
        )
    return Poll(source, after, reading)


def failed(source: Source, error: InputError, unreadable: bool) -> Source:
    """Wait twice as long after each failure in a row, and at least as long as the server asks."""
    now, usual = datetime.now(UTC), timedelta(minutes=source.every_minutes)
    wait = max(min(usual * 2 ** min(source.failures, 20), LONGEST_BACK_OFF), usual)
    asked = timedelta(seconds=error.retry_after if isinstance(error, FetchError) else 0)
    return replace(
        source,
        last_polled=now,
        next_poll=now + max(wait, asked),
        failures=source.failures + 1,
        problem="".join(filter(str.isprintable, str(error)))[:500],
        unreadable=unreadable,
    )


def _described(source: Source, reading: Reading) -> Source:
    """The source with its title, if it had only its host's name, and with what is amiss in it."""
    unnamed = source.name == host_name(source.url)
    reasons = sorted({warning.reason for warning in reading.warnings})
    return replace(
        source,
        name=source_name(source.url, reading.title) if unnamed else source.name,
        problem="; ".join(reasons) or None,
    )


def _with_news(source: Source, reading: Reading, now: datetime) -> Source:
    """A source is quiet after ten times the usual interval between its items."""
    listing = fingerprint(*sorted(article.id for article in reading.articles))
    if listing == source.listing:  # whatever dates it now bears, it has nothing new
        return source
    source = replace(source, listing=listing)
    dated = [article for article in reading.articles if article.timing is not Timing.SEEN]
    times = sorted({each.at for each in dated or reading.editions or reading.articles})
    if not times:
        return replace(source, quiet_after=source.quiet_after or now + _QUIET_FEED)
    usual = timedelta(seconds=median([(b - a).total_seconds() for a, b in pairwise(times)] or [0]))
    patience = max(_QUIET_PAGE if reading.editions else _QUIET_FEED, _QUIET_TIMES * usual)
    return replace(source, newest=times[-1], quiet_after=times[-1] + patience)


def page_path(settings: Settings, collection: str, name: str) -> Path:
    folder = quote(collection, safe="").replace(".", "%2E")[:200]
    return settings.home.expanduser() / "pages" / folder / f"{name}.gz"


def keep_page(settings: Settings, collection: str, name: str, body: bytes) -> None:
    """Keep a front page as it came, whole or not at all, for a better parser to read again."""
    path = page_path(settings, collection, name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot keep the page in {path.parent}: {error.strerror}.") from error
    with drafting(path) as draft:
        draft.write_bytes(gzip.compress(body))
