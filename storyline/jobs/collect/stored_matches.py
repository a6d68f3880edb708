"""Load the stored articles that incoming ones may belong to."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from storyline.graph import articles
from storyline.graph.connection import Run
from storyline.graph.lookalikes import titles_within
from storyline.ingest.articles import id_without_link
from storyline.ingest.matching import WINDOW, title_key
from storyline.ingest.urls import is_opaque
from storyline.model import Article


def possible_matches(
    run: Run, collection: str, read: Sequence[Article]
) -> dict[Article, list[str]]:
    """Those with the same base id or, failing that, a like title and time; with their homes."""
    homes = articles.with_variants(run, {article.base_id for article in read})
    known = {id for a, names in homes.items() if collection in names for id in (a.id, a.base_id)}
    unknown = [article for article in read if article.base_id not in known]
    times = {article.at for article in unknown}
    any_opaque = any(is_opaque(article.url) for article in unknown)
    nearby = titles_within(run, collection, _spans(times), None if any_opaque else times)
    keys = {title_key(article.title) for article in unknown} if nearby else set()
    ids = {id for id, titles in nearby if not keys.isdisjoint(map(title_key, titles))}
    # An item whose date could not be read was stored at any time, under an id with no day.
    ids |= {id_without_link(a.outlet, a.title) for a in unknown if a.url is None}
    return homes | articles.with_variants(run, ids)


def _spans(times: Iterable[datetime]) -> list[tuple[datetime, datetime]]:
    spans: list[tuple[datetime, datetime]] = []
    for at in sorted(times):
        start = spans.pop()[0] if spans and at - WINDOW <= spans[-1][1] else at - WINDOW
        spans.append((start, at + WINDOW))
    return spans
