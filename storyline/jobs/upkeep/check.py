"""Verify a graph's invariants. Nothing is changed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime

from storyline.analytics.days import bounds, day_of
from storyline.analytics.hotness.feed_gaps import count_day
from storyline.graph import (
    articles,
    collections,
    day_mentions,
    days,
    editions,
    invariants,
    pending,
    removal,
)
from storyline.graph.connection import Graph, Run
from storyline.graph.invariants import EXAMPLES, INVARIANTS
from storyline.jobs.pipeline.context import open_context
from storyline.jobs.pipeline.runner import has_pending_work
from storyline.jobs.pipeline.stages.hot_now import count_mentions
from storyline.jobs.pipeline.stages.tracking import period_starts
from storyline.jobs.progress import Progress, silent
from storyline.model import Collection

_COUNTED = (
    "Collection",
    "Article",
    "Edition",
    "Snapshot",
    "Chain",
    "Saga",
    "Development",
    "Theme",
    "Entity",
)


@dataclass(frozen=True)
class Damage:
    label: str
    problem: str
    count: int
    examples: list[str]
    derived: bool = True  # and so mended by a rebuild


@dataclass(frozen=True)
class Findings:
    sizes: dict[str, int]  # by label
    damage: list[Damage]
    work_is_owed: bool
    removing: dict[str, date | None]  # the removals that were interrupted


def check(graph: Graph, progress: Progress = silent) -> Findings:
    with open_context(graph, progress) as context:
        run, found = graph.read, []
        for done, rule in enumerate(INVARIANTS):
            progress("Checking", done, len(INVARIANTS) + 1)
            found.append(
                Damage(rule.label, rule.breach, *invariants.breaches(run, rule), rule.derived)
            )
        for collection in collections.all_collections(run).values():
            found += _calendar_damage(run, collection)
        return Findings(
            {label: invariants.size(run, label) for label in _COUNTED},
            [damage for damage in found if damage.count],
            has_pending_work(context),
            removal.unfinished(run),
        )


def _calendar_damage(run: Run, collection: Collection) -> Iterator[Damage]:
    """What depends on the collection's clock, which Neo4j might read differently."""
    name = collection.name
    times = articles.times_with_articles(run, name)
    wrong = [f"{day}" for day in _miscounted(run, collection, times)]
    yield Damage("Day", f"of {name} missing or miscounted", len(wrong), wrong[:EXAMPLES])
    issued = {*pending.queued(run, name, pending.TRACKER_PERIODS), *editions.times(run, name)}
    missing = [at.isoformat() for at in sorted(period_starts(times, collection) - issued)]
    yield Damage("Edition", f"of {name} missing", len(missing), missing[:EXAMPLES])


def _miscounted(run: Run, collection: Collection, times: list[datetime]) -> Iterator[date]:
    name, zone = collection.name, collection.timezone
    owed = set(days.stale(run, name))
    stored = {count.day: count for count in days.load(run, name)}
    mentions = day_mentions.load(run, name, stored)
    for day in sorted({day_of(at, zone) for at in times}.union(stored) - owed):
        span = bounds(day, zone)
        if stored.get(day) != count_day(day, span, days.articles(run, name, {day: span})[day]) or (
            day in mentions and mentions[day] != count_mentions(run, collection, [stored[day]])[day]
        ):
            yield day
