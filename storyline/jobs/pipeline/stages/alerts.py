"""Raise alerts for what users follow. Only what is recent by the clock counts, never a backfill."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from storyline.analytics.days import bounds
from storyline.errors import NotFoundError
from storyline.graph import alerts, collections, definitions
from storyline.graph.connection import Row, Run
from storyline.graph.values import seconds
from storyline.jobs.pipeline.stage import Stage
from storyline.jobs.pipeline.stages.topic_days import attention_to
from storyline.model import (
    WINDOW,
    Collection,
    Dossier,
    Metric,
    Rules,
    Selection,
    Topic,
    fingerprint,
)
from storyline.services import entity_lookup
from storyline.services.calendar import Calendar
from storyline.services.hotness import Attention
from storyline.services.subjects import finder, select

# Long enough for the tracker's split, which is dated by the start of the day before it shows.
RECENT = timedelta(days=3)
_LISTED = 100  # articles in a digest
_VERBS = {"split": "has split", "merge": "has merged with another", "resurgence": "is back"}


@dataclass(frozen=True)
class _News:
    """Something to tell a follower, once."""

    key: str
    at: int  # seconds
    kind: str
    title: str = ""
    chain: str | None = None
    reports: Sequence[str] = ()  # of a development, whose id is the key


def follows(run: Run) -> list[Row]:
    """What is followed. `key` is the stored target, and `target` has an entity's current name."""
    rows = [row | {"key": row["target"]} for row in alerts.follows(run)]
    for row in rows:
        if row["kind"] == "entity":
            row["target"] = entity_lookup.current_name(run, row["key"])
    return rows


def old_news(run: Run, collection: Collection, kind: str, target: str) -> dict[str, int]:
    """What is there already as a following begins, and so raises no alert."""
    follow = {"kind": kind, "key": target, "target": target}
    since = datetime.now(UTC) - RECENT
    return {news.key: news.at for news in _news(run, collection, follow, since)}


class _Update(NamedTuple):
    follow: Row
    seen: dict[str, int]
    alerts: list[Row]


class Alerts(Stage[list[Row], _Update]):
    pending_when_idle = True  # what counts as recent depends on the clock
    reads_shared_nodes = True

    def pending(self) -> list[Row]:
        return [follow for follow in follows(self.read) if follow["collection"] in self.names]

    def compute(self, work: list[Row]) -> Iterator[_Update]:
        now = datetime.now(UTC).replace(microsecond=0)
        since = now - RECENT
        times = {"raised": now, "due": now if self.context.graph.settings.webhook else None}
        for follow in work:
            try:
                collection = collections.named(self.read, follow["collection"])
                found = list(_news(self.read, collection, follow, since))
            except NotFoundError:
                continue  # A follow of something that is gone must not stop an ingest.
            seen = follow["seen"]  # None if release 0.1.0 was stopped as the following began
            fresh = [] if seen is None else [news for news in found if news.key not in seen]
            if fresh or seen is None:
                kept = {key: at for key, at in (seen or {}).items() if at >= seconds(since)}
                raised = [times | alert for alert in _alerts(follow, fresh)]
                yield _Update(follow, kept | {news.key: news.at for news in found}, raised)

    def store(self, run: Run, result: _Update) -> None:
        alerts.set_seen(run, result.follow["id"], result.seen)
        alerts.add(run, result.follow["collection"], result.alerts)


def _news(run: Run, collection: Collection, follow: Row, since: datetime) -> Iterator[_News]:
    kind, target = follow["kind"], follow["target"]
    if kind == "chain":
        for e in alerts.chain_events(run, target, since):
            title = f"“{e['headline']}” {_VERBS[e['kind']]}"
            yield _News(f"{e['kind']} {e['at']}", seconds(e["at"]), e["kind"], title, e["chain"])
        return
    if kind == "saga":
        for d in alerts.saga_developments(run, target, since):
            title = d["headline"] + f" (in “{d['title']}”)" * (d["title"] != d["headline"])
            yield _News(d["id"], seconds(d["at"]), "development", title, d["chain"], d["reports"])
        return
    if kind == "topic":
        topic = definitions.named(run, Topic, collection.name, target)
        yield from _turning_hot(
            attention_to(run, Calendar.load(run, collection), topic), target, since
        )
        return
    if kind == "dossier":
        subject = definitions.named(run, Dossier, collection.name, target)
    elif kind == "search":
        subject = Dossier(Selection(searches=(target,)))
    else:
        subject = Dossier(Selection(entities=(follow["key"],)))
        calendar = Calendar.load(run, collection)
        attention = Attention(run, calendar, subject, Rules(), Metric.CALIBRATED, WINDOW)
        yield from _turning_hot(attention, target, since)
    for id, at, _ in select(finder(run, collection.name, since), subject):
        yield _News(id, at, "articles")


def _turning_hot(attention: Attention, name: str, since: datetime) -> Iterator[_News]:
    for episode in attention.episodes:
        start, _ = bounds(episode.days[0], attention.calendar.collection.timezone)
        if start >= since:
            driver = next((each.id for each in attention.drivers(episode.days)), None)
            title = f"{name} is hot{' again' if episode.origin else ''} on {episode.days[0]}"
            yield _News(f"hot {episode.days[0]}", seconds(start), "hot", title, driver)


def _alerts(follow: Row, fresh: list[_News]) -> Iterator[Row]:
    def alert(key: str, kind: str, title: str, **more: object) -> Row:
        about = {"followId": follow["id"], "subject": f"{follow['kind']}:{follow['target']}"}
        return {"id": fingerprint(follow["id"], key), "kind": kind, "title": title, **about, **more}

    digest = [
        news.key for news in sorted(fresh, key=lambda n: (-n.at, n.key)) if news.kind == "articles"
    ]
    if digest:
        title = f"{len(digest):,} new article{'s' * (len(digest) > 1)} for {follow['target']}"
        yield alert(" ".join(digest), "articles", title, articleIds=digest[:_LISTED])
    for news in fresh:
        if news.kind != "articles":
            yield alert(
                news.key,
                news.kind,
                news.title,
                chainId=news.chain,
                developmentId=news.key if news.kind == "development" else None,
                articleIds=news.reports[:_LISTED],
            )
