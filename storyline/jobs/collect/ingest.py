"""Read sources, and store and analyse what they hold."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from storyline.errors import InputError
from storyline.graph import articles, chains, collections, editions
from storyline.graph.connection import Graph
from storyline.ingest import Reading, ReadOptions, Skip, identified
from storyline.jobs.batching import in_batches
from storyline.jobs.collect.article_changes import find_changes, store_changes
from storyline.jobs.collect.read_sources import read_all
from storyline.jobs.collection_options import CollectionOptions
from storyline.jobs.pipeline.context import JobContext, open_context
from storyline.jobs.pipeline.relink import relink
from storyline.jobs.pipeline.runner import run_pending_stages, run_stage
from storyline.jobs.pipeline.stages.tracking import Tracker
from storyline.jobs.progress import Progress, silent
from storyline.jobs.webhook import deliver
from storyline.model import Collection, Edition

# For each time, where its page came from and the base ids of its articles.
type _Pages = dict[datetime, tuple[str, set[str]]]


@dataclass
class Tally:
    """What an ingest did to one collection."""

    collection: str
    articles: int  # distinct articles read
    new_articles: int
    editions_written: int
    chains: int = 0  # in the collection, afterwards


@dataclass
class Report:
    readings: list[Reading] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    failures: list[InputError] = field(default_factory=list)  # sources that were left out whole
    tallies: list[Tally] = field(default_factory=list)
    undelivered: str | None = None  # why an alert is still waiting


def ingest(
    graph: Graph,
    targets: Iterable[str],
    collection: str | None = None,
    choices: CollectionOptions = CollectionOptions(),
    options: ReadOptions = ReadOptions(),
    progress: Progress = silent,
    replace_pages: bool = False,
) -> Report:
    """Ingest files, folders and URLs. One that cannot be used does not hold up the others."""
    known = collections.all_collections(graph.read)
    zones = {} if choices.timezone else {c.name: c.timezone for c in known.values()}
    options = replace(options, timezone=choices.timezone or options.timezone)
    readings, failures = read_all(targets, collection, options, zones, progress)
    report = Report(failures=failures)
    store_readings(graph, readings, report, choices, progress, replace_pages)
    report.undelivered = deliver(graph)
    return report


def store_readings(
    graph: Graph,
    readings: Iterable[Reading],
    report: Report,
    choices: CollectionOptions = CollectionOptions(),
    progress: Progress = silent,
    replace_pages: bool = False,
) -> None:
    with open_context(graph, progress) as context:
        for target, batch in _by_collection(
            graph, readings, choices, report, replace_pages
        ).items():
            report.tallies.append(_store(context, target, batch, report))
        run_pending_stages(context)
        for tally in report.tallies:
            tally.chains = chains.count(graph.read, tally.collection)


def _by_collection(
    graph: Graph,
    readings: Iterable[Reading],
    choices: CollectionOptions,
    report: Report,
    replace_pages: bool,
) -> dict[Collection, list[Reading]]:
    known = collections.all_collections(graph.read)
    grouped = defaultdict(list)
    pages: defaultdict[str, _Pages] = defaultdict(dict)
    # Sources that can be read either way come last, and take the kind that the others have set.
    for reading in sorted(readings, key=lambda reading: reading.also_plain):
        name, plain = reading.collection, not reading.editions
        if reading.articles:
            target = known[name] = known.get(name) or choices.new_collection(name, tracked=plain)
            if plain != bool(target.tracking) and not reading.also_plain:
                brings = "plain articles" if plain else "front pages"
                holds = "front pages" if plain else "plain articles"
                report.failures.append(
                    InputError(
                        f'{reading.source} has {brings}, and the collection "{name}" holds '
                        f"{holds}; name another with --collection."
                    )
                )
                continue
            choices.check(target)
            if not (target.tracking or replace_pages):
                try:
                    _check_pages(graph, reading, pages[name])
                except InputError as error:
                    report.failures.append(error)
                    continue
            grouped[target].append(reading)
        report.readings.append(reading)
        report.skipped += reading.skipped
    return grouped


def _check_pages(graph: Graph, reading: Reading, pages: _Pages) -> None:
    """Refuse a page that shares no article with the one for its time: it is another site's."""
    run, name = graph.read, reading.collection
    base_ids = {article.id: article.base_id for article in reading.articles}
    offered = {edition.at: edition for edition in reading.editions}
    digests = editions.digests(run, name, offered.keys() - pages.keys())
    differing = (at for at, digest in digests.items() if digest != offered[at].digest)
    for old in editions.load(run, name, differing):
        listed = articles.by_id(run, old.articles).values()
        pages[old.at] = f'the collection "{name}"', {i for a in listed for i in (a.id, a.base_id)}

    listing = {at: {base_ids[id] for id in new.articles} for at, new in offered.items()}
    for at in sorted(listing.keys() & pages.keys()):
        holder, held = pages[at]
        if held.isdisjoint(listing[at]):
            raise InputError(
                f"{reading.source} has a page for {at:%Y-%m-%d %H:%M} UTC that shares no article "
                f"with the one in {holder}; name another collection with --collection, or ingest "
                "it alone with --replace."
            )
    pages |= {at: (reading.source, listing[at]) for at in listing.keys() - pages.keys()}


def _store(
    context: JobContext, collection: Collection, readings: Sequence[Reading], report: Report
) -> Tally:
    graph, name = context.graph, collection.name
    context.wait()
    context.progress(f"Storing {name}", 0, 1)
    changes = find_changes(
        context, collection, [a for reading in readings for a in reading.articles]
    )
    read = list({article.id: article for article in changes.read.values()}.values())
    context.recogniser.start(changes.new)
    tracker = Tracker(context, collection, arriving=read)
    periods = tracker.pending() | changes.periods[name]
    context.in_background(partial(store_changes, graph, changes))
    if collection.tracking:
        run_stage(tracker, periods)  # while the articles are being stored
        written = tracker.editions_changed
    else:
        readings = [identified(reading, changes.read) for reading in readings]
        written = _add_editions(context, collection, _editions(readings, report))
    return Tally(name, len(read), len(changes.new) + len(changes.joining), written)


def _editions(readings: Iterable[Reading], report: Report) -> dict[datetime, Edition]:
    """One edition for each time: where sources disagree, the fullest."""
    offered = defaultdict(list)
    for reading in readings:
        for edition in reading.editions:
            offered[edition.at].append((edition, reading.source))
    chosen = {}
    for at, rivals in sorted(offered.items()):
        if len(rivals) > 1:
            rivals.sort(key=lambda rival: (-len(rival[0].articles), rival[0].digest))
        chosen[at] = rivals[0][0]
        report.skipped += [
            Skip(source, None, "another source has a different page for this time", at.isoformat())
            for edition, source in rivals[1:]
            if edition != chosen[at]
        ]
    return chosen


def _add_editions(
    context: JobContext, collection: Collection, offered: dict[datetime, Edition]
) -> int:
    stored = editions.digests(context.read, collection.name, offered)
    fresh = [e for at, e in offered.items() if at not in stored or stored[at] != e.digest]
    context.wait()
    batches = list(in_batches(fresh, lambda edition: len(edition.articles)))
    for batch in context.reporting(f"Linking {collection.name}", batches):
        with context.graph.transaction() as run:
            relink(context, run, collection, batch)
    return len(fresh)
