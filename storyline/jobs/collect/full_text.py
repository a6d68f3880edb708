"""Fetch articles' own pages, and analyse the articles again with their full text."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from storyline.errors import InputError
from storyline.graph import articles, collections
from storyline.graph.connection import Graph
from storyline.ingest.crawler import Crawler, Pace
from storyline.ingest.download import FetchError, host_of
from storyline.ingest.full_text import full_text
from storyline.ingest.redirects import destination, is_google_news
from storyline.ingest.urls import is_opaque
from storyline.jobs.collect.article_changes import find_changes, store_changes
from storyline.jobs.pipeline.context import open_context
from storyline.jobs.pipeline.runner import run_pending_stages
from storyline.jobs.progress import Progress, silent
from storyline.model import Article

_BATCH = 200
_HOSTS_AT_ONCE = 16
_TRY_AGAIN = timedelta(hours=6)
_NEVER = datetime.max.replace(tzinfo=UTC, microsecond=0)


def fetch_full_text(
    graph: Graph,
    collection: str | None,
    since: datetime | None,
    limit: int,
    progress: Progress = silent,
) -> Counter[str]:
    """Try the newest articles that have not been tried, and count the outcomes."""
    if collection is not None:
        collections.named(graph.read, collection)
    crawler = Crawler(Pace(graph.settings.host_seconds), graph.settings.trusted_hosts)
    ids = articles.without_text(graph.read, collection, since, limit)
    outcomes: Counter[str] = Counter()
    for start in range(0, len(ids), _BATCH):
        progress("Fetching full text", start, len(ids))
        by_host, hidden = defaultdict(list), []
        for article in articles.by_id(graph.read, ids[start : start + _BATCH]).values():
            if is_opaque(article.url):  # until the publisher's copy gives it an address
                hidden.append((article, "hidden by Google News"))
            else:
                by_host[host_of(_page_of(article))].append(article)
        with ThreadPoolExecutor(_HOSTS_AT_ONCE) as pool:
            hosts = pool.map(lambda batch: _from_host(crawler, batch), by_host.values())
            found = hidden + [each for host in hosts for each in host]
        _store(graph, collection, found)
        outcomes.update(outcome for _, outcome in found)
    return outcomes


def _page_of(article: Article) -> str:
    """Google News bars robots, but its older links hold the publisher's address."""
    url = article.url or ""
    return (destination(url) if is_google_news(url) else None) or url


def _from_host(crawler: Crawler, batch: Sequence[Article]) -> list[tuple[Article, str]]:
    """A host that is in trouble, or asks us to slow down, is left for another time."""
    found = []
    for done, article in enumerate(batch):
        try:
            text = full_text(crawler, _page_of(article))
            found.append((replace(article, text=text), "fetched" if text else "had no text"))
        except InputError as error:
            if isinstance(error, FetchError) and error.may_pass:
                return found + [(waiting, "put off") for waiting in batch[done:]]
            found.append((article, "refused"))
    return found


def _store(graph: Graph, collection: str | None, found: Sequence[tuple[Article, str]]) -> None:
    with open_context(graph) as context:
        read = {article.id: article for article, _ in found if article.text}
        by_home = defaultdict(list)
        for id, homes in articles.collections_of(graph.read, read).items():
            by_home[collection or homes[0]].append(read[id])
        known = collections.all_collections(graph.read)
        for name, fetched in by_home.items():
            store_changes(
                context, find_changes(context, known[name], fetched, () if collection else known)
            )
            context.writer.commit()
        later = datetime.now(UTC) + _TRY_AGAIN
        with graph.transaction() as run:
            due = {a.id: later if outcome == "put off" else _NEVER for a, outcome in found}
            articles.set_text_due(run, due)
        run_pending_stages(context)
