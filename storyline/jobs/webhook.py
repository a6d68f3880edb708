"""Post alerts to the webhook of the settings, trying again at ever longer intervals."""

import logging
import time
from contextlib import suppress
from datetime import UTC, datetime

lazy import httpx

from storyline.errors import DatabaseError
from storyline.graph import alerts, articles
from storyline.graph.connection import Graph, Row, Run
from storyline.jobs.chat import chat_fields

MOST_ATTEMPTS = 12  # over about a day and a half
_SECONDS = 10
BETWEEN_ROUNDS = 30  # seconds


def message(run: Run, alert: Row) -> Row:
    """An alert as JSON, with its articles."""
    listed = list(articles.by_id(run, alert["articleIds"]).values())
    return {
        **{key: alert[key] for key in ("id", "kind", "title", "collection", "subject")},
        "raised": alert["raised"].isoformat(),
        "chain": alert.get("chainId"),
        "development": alert.get("developmentId"),
        "articles": [
            {"url": a.url, "title": a.title, "outlet": a.outlet, "at": a.at.isoformat()}
            for a in listed
        ],
        **chat_fields(alert["title"], listed),
    }


def deliver(graph: Graph, now: datetime | None = None) -> str | None:
    """Post the alerts that are due, oldest first. Stop at one that fails, and say why."""
    if not graph.settings.webhook:
        return None
    address, now = graph.settings.webhook.get_secret_value(), now or datetime.now(UTC)
    while True:
        with graph.transaction() as run:
            alert = alerts.claim(run, now, MOST_ATTEMPTS)
        if alert is None:
            return None
        problem = _post(address, message(graph.read, alert))
        with graph.transaction() as run:
            alerts.record_attempt(run, alert["id"], now, problem)
        if problem:
            return problem


def keep_delivering(graph: Graph) -> None:
    while graph.settings.webhook:
        with suppress(DatabaseError):  # /healthz reports that
            deliver(graph)
        time.sleep(BETWEEN_ROUNDS)


def _post(address: str, body: Row) -> str | None:
    """A webhook's address is often its secret, so no problem quotes it."""
    logging.getLogger("httpx").setLevel(logging.WARNING)  # or it logs the address
    headers = {"Idempotency-Key": body["id"]}
    try:
        with httpx.stream(
            "POST", address, json=body, headers=headers, timeout=_SECONDS
        ) as response:
            return None if response.is_success else f"the webhook answered {response.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:  # the last is a bad proxy
        return f"the webhook could not be reached ({type(error).__name__})"
