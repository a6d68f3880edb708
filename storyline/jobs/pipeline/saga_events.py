"""Read the changed days of sagas, and find the events in them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

from storyline.analytics.days import bounds, day_of
from storyline.analytics.developments import clocks
from storyline.analytics.developments.assembly import SagaEvents, Setting, leads_in, sources_needed
from storyline.analytics.developments.periods import Period
from storyline.analytics.developments.roles import pieces_of_each
from storyline.analytics.developments.silences import find_gaps
from storyline.analytics.developments.similarity import MEMORY
from storyline.graph import days, developments, saga_articles
from storyline.graph.values import moment
from storyline.jobs.batching import in_batches
from storyline.jobs.pipeline.context import JobContext
from storyline.model import Article, Collection, Kind, Timing
from storyline.model.developments import Member

_SAGAS_AT_ONCE = 2000
_MEMORY = int(MEMORY.total_seconds())


def find_events(
    context: JobContext,
    collection: Collection,
    periods: Mapping[str, Sequence[Period]],
    old: Sequence[developments.Stored],
) -> tuple[list[SagaEvents], set[str]]:
    """The events of these periods of sagas, and the chains that lie partly outside them.

    The `old` developments are made again whole, even where they reach beyond a period.
    """
    reach = {saga: [edge for period in its for edge in period] for saga, its in periods.items()}
    released: defaultdict[str, set[str]] = defaultdict(set)
    for each in old:
        reach[each.saga] += each.began, each.ended + 1
        released[each.saga] |= each.id.articles
    members: dict[str, list[Member]] = {saga: [] for saga in reach}
    others: dict[str, list[Member]] = {saga: [] for saga in reach}
    for sagas in in_batches(reach, lambda _: 1, _SAGAS_AT_ONCE):
        spans = [(saga, min(reach[saga]) - _MEMORY, max(reach[saga])) for saga in sagas]
        near = saga_articles.near(context.read, spans, bool(collection.tracking))
        for saga, found in zip(sagas, near, strict=True):
            for m in sorted(found, key=lambda m: (m.at, m.article, m.chain or "")):
                due = m.article in released[saga] or any(a <= m.at < b for a, b in periods[saga])
                (members if due else others)[saga].append(m)
    past = {
        saga: [m for m in its if min(reach[saga]) - _MEMORY <= m.at < max(reach[saga])]
        for saga, its in others.items()
    }
    known = context.articles(m.article for its in (*members.values(), *past.values()) for m in its)

    def dated(some: Sequence[Member]) -> list[Article]:
        """Each article once."""
        firsts: dict[str, Member] = {}
        for member in some:
            firsts.setdefault(member.article, member)
        return [
            known[id] if collection.tracking else _as_listed(known[id], member)
            for id, member in firsts.items()
        ]

    inputs = [(dated(members[saga]), dated(past[saga])) for saga in members]
    results = context.workers.start(pieces_of_each, inputs, lambda each: len(each[0]))
    coming = context.reporting(f"Finding developments in {collection.name}", results)
    return [
        SagaEvents(saga, members[saga], {a.id: a for a in articles}, result())
        for saga, (articles, _), result in zip(members, inputs, coming, strict=True)
    ], {m.chain for its in others.values() for m in its if m.chain}


def _as_listed(article: Article, member: Member) -> Article:
    """An article with the time and headline that an aggregator's page gave it.

    Pages seldom date their links. A live blog, retitled since, counts as a report.
    """
    return replace(
        article,
        at=moment(member.at),
        timing=Timing.EXACT,
        title=member.headline or article.title,
        kind=Kind.REPORT if article.kind is Kind.LIVE and member.headline else article.kind,
    )


def read_setting(
    context: JobContext, collection: Collection, sagas: Sequence[SagaEvents], old: Sequence[str]
) -> Setting:
    """The state of the feeds around these events, which replace the `old` developments."""
    name, zone = collection.name, collection.timezone
    counts = days.load(context.read, name)
    min_sources = sources_needed(counts)
    times = {moment(m.at - m.at % 3600) for saga in sagas for m in saga.members}
    if not (collection.tracking and times):
        return Setting(bool(collection.tracking), min_sources, clocks.Clocks(()), {})

    start, end = min(times) - clocks.BEFORE - timedelta(days=1), max(times) + clocks.AFTER
    evidence = [*developments.leads(context.read, name, start, end, old), *leads_in(sagas)]
    # A gap that covers an event may have begun the day before.
    wanted = {day_of(at, zone) - timedelta(days=n) for at in times for n in (0, 1)}
    published = days.articles(context.read, name, {day: bounds(day, zone) for day in wanted})
    gaps = find_gaps(counts, (article for day in published.values() for article in day))
    return Setting(True, min_sources, clocks.Clocks(evidence), gaps)
