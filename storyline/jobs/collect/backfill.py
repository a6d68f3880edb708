"""Fetch the archive of Techmeme or a sister site, slowly, and carry on where a run stopped."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from itertools import groupby
from pathlib import Path
from zoneinfo import ZoneInfo

from storyline.analytics.days import bounds
from storyline.errors import InputError
from storyline.graph.connection import Graph
from storyline.ingest.crawler import Crawler, Pace
from storyline.ingest.download import FetchError, host_of
from storyline.ingest.files import is_address
from storyline.ingest.outlets import TECHMEME_SITES
from storyline.jobs.collect.ingest import ingest
from storyline.jobs.collect.polling import keep_page, page_path
from storyline.jobs.collection_options import checked_name
from storyline.jobs.progress import Progress, silent

_EASTERN = "America/New_York"
_SLOWER = 3  # times the usual pace for a host
_ATTEMPTS = 5


@dataclass
class Backfill:
    fetched: int = 0
    kept: int = 0  # from an earlier run
    missing: int = 0
    editions: int = 0
    failures: list[InputError] = field(default_factory=list)


def backfill(
    graph: Graph,
    site: str,
    days: tuple[date, date],
    every_hours: int = 1,
    collection: str | None = None,
    progress: Progress = silent,
) -> Backfill:
    """`site` is one of the family's names, or the address of a mirror of its archive."""
    if site.lower() not in TECHMEME_SITES and not (is_address(site) and collection):
        raise InputError(
            f"The site is one of {', '.join(TECHMEME_SITES)}, or an address with --collection."
        )
    if days[0] > days[1]:
        raise InputError("--until is before --since.")
    address = site if is_address(site) else f"https://www.{site.lower()}.com"
    base, mark, query = address.partition("?")
    name, settings = checked_name("collection", collection or site.lower()), graph.settings
    crawler = Crawler(Pace(_SLOWER * settings.host_seconds), {host_of(base)})
    hours, result = list(_hours(days, every_hours)), Backfill()
    for _, hours_of_day in groupby(hours, key=datetime.date):
        paths = []
        for at in hours_of_day:
            progress(
                f"Fetching {at:%Y-%m-%d}", result.fetched + result.kept + result.missing, len(hours)
            )
            address = f"{base.rstrip('/')}/{at:%y%m%d/h%H%M}{mark}{query}"
            page = f"archive-{at:%Y-%m-%dT%H%M}"
            if (path := page_path(settings, name, page)).exists():
                result.kept += 1
            elif body := _fetch(crawler, address, settings.host_seconds):
                keep_page(settings, name, page, body)
                result.fetched += 1
            else:
                result.missing += 1
                continue
            paths.append(path)
        report = ingest(graph, map(str, paths), name)
        result.editions += sum(tally.editions_written for tally in report.tallies)
        result.failures += report.failures
        # What did not parse is set aside, so that the next run asks for it again.
        for path in set(paths) - {Path(read.source) for read in report.sources}:
            path.replace(path.with_name(f"unread-{path.name}"))
    return result


def _hours(days: tuple[date, date], every: int) -> Iterator[datetime]:
    """The archive is filed by New York's clock, and has one page for an hour that comes twice."""
    at, end = bounds(days[0], _EASTERN)[0], min(bounds(days[1], _EASTERN)[1], datetime.now(UTC))
    while at < end:
        local = at.astimezone(ZoneInfo(_EASTERN))
        if local.hour % every == 0 and not local.fold:
            yield local
        at += timedelta(hours=1)


def _fetch(crawler: Crawler, address: str, pause: float) -> bytes | None:
    """None where the archive has no such page. A site that refuses us ends the run."""
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            return crawler.fetch(address).body
        except FetchError as error:
            if error.status in (404, 410):
                break
            if not error.may_pass or attempt == _ATTEMPTS:
                raise InputError(f"{error} Run this again to carry on from there.") from error
            time.sleep(max(error.retry_after, pause * _SLOWER * 2**attempt))
    return None
