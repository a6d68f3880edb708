"""Compare incoming articles with stored ones, and store the changes with the work they cause."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import partial

from storyline.analytics.days import day_of
from storyline.analytics.search.terms import index_terms
from storyline.analytics.text.kinds import kind_of, series_of
from storyline.analytics.text.languages import language_of
from storyline.graph import articles, collections, days, editions, pending
from storyline.graph.article_copies import move_to_copies
from storyline.graph.connection import Row, Run
from storyline.ingest.identity import free_id, merge
from storyline.ingest.matching import with_shared_bases
from storyline.jobs.collect import recurring
from storyline.jobs.collect.stored_matches import possible_matches
from storyline.jobs.pipeline.context import JobContext
from storyline.jobs.pipeline.stages.tracking import period_starts
from storyline.model import Article, Collection, Kind

_WEIGHT = 3  # a new article adds as much to a commit as this many listings do


@dataclass(frozen=True)
class ArticleChanges:
    """What reading some articles changes."""

    collection: Collection
    read: dict[Article, Article]  # as read, and as the collection now has it
    new: list[Article]  # to the graph
    joining: list[Article]  # in the graph, but new to this collection
    changed: list[tuple[Article, Article]]  # as stored, and as now known, perhaps under another id
    periods: Mapping[str, set[datetime]]  # the periods to track again, by collection
    days: Mapping[str, set[date]]  # the days to count again, by collection


def find_changes(
    context: JobContext,
    collection: Collection,
    read: Sequence[Article],
    also_for: Container[str] = (),
    foreseen: Container[int] = (),
) -> ArticleChanges:
    """Compare articles with what is stored. From now on the context knows the new versions.

    Collections share an article for as long as they agree on all of it. One that changes it gets a
    copy, unless the change is `also_for` the others. `foreseen` is from `recurring.foresee`.
    """
    run, name = context.read, collection.name
    homes = possible_matches(run, name, read)
    stored = {article.id: article for article in homes if name in homes[article]}
    rebased, matched = with_shared_bases(stored.values(), read)
    combined = merge(rebased, matched)
    merged = {reading: combined[match] for reading, match in zip(read, matched, strict=True)}
    fresh = {a.id: _classified(a) for a in merged.values() if a != stored.get(a.id)}

    columns = recurring.unmarked(run, name, fresh, foreseen)
    instalments = articles.by_id(run, columns - fresh.keys())
    homes |= articles.with_variants(run, {article.base_id for article in instalments.values()})
    stored |= instalments
    for id in columns:
        fresh[id] = replace(fresh.get(id) or stored[id], kind=Kind.RECURRING)

    taken = {article.id for article in homes}
    twins = {a.with_id(a.base_id): a for a in homes if name not in homes[a]}
    new, joining, changed = [], [], []
    for id, article in fresh.items():
        old = stored.get(id)
        if old is None and (twin := twins.pop(article.with_id(article.base_id), None)):
            joining.append(article := twin)
        elif old is None:
            new.append(article := article.with_id(free_id(article, taken, name)))
        elif article != old:
            if all(home == name or home in also_for for home in homes[old]):
                changed.append((old, article))
            elif _is_another_sighting(old, article):
                article = old  # a copy would show the same under another id
            else:
                changed.append((old, article := article.with_id(free_id(article, taken, name))))
        taken.add(article.id)
        fresh[id] = article
    context.known |= {article.id: article for article in (stored | fresh).values()}

    touched = defaultdict(set, {name: {article.at for article in (*new, *joining)}})
    for old, article in changed:
        if not _differs_only_in_versions(old, article):
            for home in homes[old] if article.id == old.id else [name]:
                touched[home] |= {old.at, article.at}
    known = collections.all_collections(run) | {name: collection}
    periods = {home: period_starts(times, known[home]) for home, times in touched.items()}
    dates = {n: {day_of(at, known[n].timezone) for at in times} for n, times in touched.items()}
    now = {reading: fresh.get(article.id, article) for reading, article in merged.items()}
    return ArticleChanges(collection, now, new, joining, changed, periods, dates)


def store_changes(context: JobContext, changes: ArticleChanges) -> None:
    """Queue the writes. The work that they cause is recorded first, so a crash loses none of it."""
    batches = list(context.batches(changes.new, lambda _: _WEIGHT))
    if len(batches) > 1:
        context.writer.expect_much()
    if changes.new or changes.joining or changes.changed:
        context.writer.write(partial(_store_work, changes=changes))
    name = changes.collection.name
    for batch in batches:
        context.writer.write(partial(articles.create, collection=name, articles=batch, keys=_keys))


def _store_work(run: Run, changes: ArticleChanges) -> None:
    name = changes.collection.name
    collections.save(run, changes.collection)
    for collection, periods in changes.periods.items():
        pending.enqueue(run, collection, pending.TRACKER_PERIODS, periods)
        if changes.days[collection]:
            collections.next_revision(run, collection)
        days.mark(run, collection, changes.days[collection])
    _store_updates(run, name, changes.changed)
    articles.add_to(run, name, (article.id for article in changes.joining))


def _classified(article: Article) -> Article:
    return replace(article, kind=kind_of(article), language=language_of(article))


def _store_updates(run: Run, collection: str, changed: Sequence[tuple[Article, Article]]) -> None:
    copies = {old.id: new for old, new in changed if new.id != old.id}
    articles.create(run, collection, list(copies.values()), _keys)
    move_to_copies(run, collection, {id: copy.id for id, copy in copies.items()})

    articles.save_versions(run, (new for _, new in changed))
    updated = [
        (old, new)
        for old, new in changed
        if new.id == old.id and not _differs_only_in_versions(old, new)
    ]
    editions.mark_stale(run, {new.id: _text(old) != _text(new) for old, new in updated})
    articles.update(run, [new for _, new in updated], _keys)


def _differs_only_in_versions(old: Article, new: Article) -> bool:
    return replace(old, versions=new.versions) == new


def _is_another_sighting(old: Article, new: Article) -> bool:
    """Whether all that differs is when a page or feed first showed the article."""
    before, after = ([replace(v, seen=None) for v in article.history] for article in (old, new))
    return before == after and _differs_only_in_versions(old, new)


def _keys(article: Article) -> Row:
    return {
        "series": series_of(article),
        "titleTerms": " ".join(index_terms(article.title)),
        "summaryTerms": " ".join(index_terms(article.body)),
    }


def _text(article: Article) -> tuple[object, ...]:
    return article.title, article.summary, article.text, article.outlet, article.kind
