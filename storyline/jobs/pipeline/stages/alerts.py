"""Raise alerts for what users follow. Only what is recent by the clock counts, never a backfill."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from storyline.analytics.days import bounds
from storyline.errors import NotFoundError
from storyline.graph import alerts, collections, definitions
from storyline.graph.connection import Graph, Row, Run
from storyline.graph.values import seconds
from storyline.jobs.pipeline.hotness import attention_to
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
from storyline.services.hotness import Attention, Calendar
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


def follows(run: Run) -> list[Row]:
    """What is followed. `key` is the stored target, and `target` has an entity's current name."""
    rows = [row | {"key": row["target"]} for row in alerts.follows(run)]
    for row in rows:
        if row["kind"] == "entity":
            row["target"] = entity_lookup.current_name(run, row["key"])
    return rows


def raise_alerts(graph: Graph) -> None:
    now = datetime.now(UTC).replace(microsecond=0)
    since = now - RECENT
    for follow in follows(graph.read):
        with graph.transaction() as run:
            try:
                collection = collections.named(run, follow["collection"])
                found = list(_news(run, collection, follow, since))
            except NotFoundError:
                continue  # A follow of something that is gone must not stop an ingest.
            # What was there when the following began is not news.
            seen = follow["seen"]
            fresh = [] if seen is None else [news for news in found if news.key not in seen]
            if fresh or seen is None:
                kept = {key: at for key, at in (seen or {}).items() if at >= seconds(since)}
                alerts.set_seen(run, follow["id"], kept | {news.key: news.at for news in found})
                due = now if graph.settings.webhook else None
                shared = {"raised": now, "due": due}
                alerts.add(
                    run, collection.name, (shared | alert for alert in _alerts(follow, fresh))
                )


def _news(run: Run, collection: Collection, follow: Row, since: datetime) -> Iterator[_News]:
    kind, target = follow["kind"], follow["target"]
    if kind == "chain":
        for e in alerts.chain_events(run, target, since):
            title = f"“{e['headline']}” {_VERBS[e['kind']]}"
            yield _News(f"{e['kind']} {e['at']}", seconds(e["at"]), e["kind"], title, e["chain"])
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
            driver = next((id for id, _ in attention.drivers(episode.days)), None)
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
            yield alert(news.key, news.kind, news.title, chainId=news.chain, articleIds=[])
