"""Admit articles to a collection: store the new, improve the known, and note what that disturbs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime

from storyline.analytics.days import day_of
from storyline.analytics.kinds import kind_of, recurs, series_of
from storyline.analytics.periods import period_of
from storyline.analytics.search.terms import index_terms
from storyline.analytics.versions import best_versions
from storyline.graph import articles, collections, days, editions
from storyline.graph.connection import Graph, Row
from storyline.jobs.workshop import Workshop
from storyline.model import Article, Collection, Kind

_BATCH = 5_000


@dataclass(frozen=True)
class Admission:
    """What reading some articles changes."""

    collection: Collection
    read: list[Article]  # each once, in its best version
    new: list[Article]  # to the graph
    joining: list[Article]  # in the graph, but new to this collection
    changed: list[tuple[Article, Article]]  # as stored, and as now known
    pending: Mapping[str, set[datetime]]  # the periods to track again, by collection
    days: Mapping[str, set[date]]  # the days to count again, by collection


def consider(workshop: Workshop, collection: Collection, read: Iterable[Article]) -> Admission:
    """Compare articles with what is stored. From now on the workshop knows the better versions."""
    run = workshop.graph.read
    offered = best_versions(read)
    stored = articles.by_id(run, offered)
    best = best_versions([*stored.values(), *offered.values()])
    for id, old in stored.items():  # full text, once fetched, goes with whichever version wins
        if best[id].text != (text := offered[id].text or old.text):
            best[id] = replace(best[id], text=text)
    fresh = {
        id: replace(article, kind=kind_of(article))
        for id, article in best.items()
        if article is not stored.get(id)
    }

    recurring = _recurring(workshop.graph, fresh)
    stored |= articles.by_id(run, recurring - best.keys())
    for id in recurring:
        fresh[id] = replace(fresh.get(id) or stored[id], kind=Kind.RECURRING)
    workshop.known |= stored | fresh

    homes = articles.collections_of(run, stored)
    new = [article for id, article in fresh.items() if id not in stored]
    distinct = [workshop.known[id] for id in offered]
    joining = [a for a in distinct if a.id in homes and collection.name not in homes[a.id]]
    changed = [(stored[id], article) for id, article in fresh.items() if id in stored]

    touched = defaultdict(set, {collection.name: {article.at for article in (*new, *joining)}})
    for old, article in changed:
        for home in homes[article.id]:
            touched[home] |= {old.at, article.at}
    known = collections.all_collections(run) | {collection.name: collection}
    pending = {name: period_starts(times, known[name]) for name, times in touched.items()}
    dates = {n: {day_of(at, known[n].timezone) for at in times} for n, times in touched.items()}
    return Admission(collection, distinct, new, joining, changed, pending, dates)


def admit(graph: Graph, admission: Admission) -> None:
    """Store an admission. The work it causes is recorded first, so a crash loses none of it."""
    if not (admission.new or admission.joining or admission.changed):
        return
    name = admission.collection.name
    with graph.transaction() as run:
        collections.save(run, admission.collection)
        for collection, periods in admission.pending.items():
            if periods:
                collections.add_pending(run, collection, periods)
            if admission.days[collection]:
                collections.next_revision(run, collection)
            days.mark(run, collection, admission.days[collection])
        changed = admission.changed
        editions.mark_stale(run, {new.id: _text(old) != _text(new) for old, new in changed})
        articles.update(run, [new for _, new in changed], _keys)
        articles.add_to(run, name, (article.id for article in admission.joining))
    for start in range(0, len(admission.new), _BATCH):
        with graph.transaction() as run:
            articles.create(run, name, admission.new[start : start + _BATCH], _keys)


def _keys(article: Article) -> Row:
    return {
        "series": series_of(article),
        "titleTerms": " ".join(index_terms(article.title)),
        "summaryTerms": " ".join(index_terms(article.body)),
    }


def _text(article: Article) -> tuple[object, ...]:
    return article.title, article.summary, article.text, article.outlet, article.kind


def period_starts(times: Iterable[datetime], collection: Collection) -> set[datetime]:
    if not (tracking := collection.tracking):
        return set()
    return {period_of(at, tracking, collection.timezone).start for at in times}


def _recurring(graph: Graph, fresh: Mapping[str, Article]) -> set[str]:
    """The articles, fresh or stored, that prove to be instalments and are not marked so yet."""
    series = {id: series_of(article) for id, article in fresh.items()}
    members: defaultdict[str, dict[str, tuple[datetime, Kind]]] = defaultdict(dict)
    for key, id, at, kind in articles.instalments(graph.read, set(filter(None, series.values()))):
        if id not in fresh:
            members[key][id] = at, kind
    for id, article in fresh.items():
        if own := series[id]:
            members[own][id] = article.at, article.kind
    return {
        id
        for instalments in members.values()
        if len(instalments) > 1 and recurs(at for at, _ in instalments.values())
        for id, (_, kind) in instalments.items()
        if kind not in (Kind.RECURRING, Kind.DIGEST, Kind.LIVE)
    }
