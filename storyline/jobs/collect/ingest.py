"""Read sources, and store and analyse what they hold."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime
from functools import partial

import numpy as np

from storyline import allocator
from storyline.errors import InputError
from storyline.graph import chains, collections, editions
from storyline.graph.connection import Graph
from storyline.ingest import Reading, ReadOptions, Skip, identified
from storyline.jobs.collect import recurring
from storyline.jobs.collect.admission import Admission
from storyline.jobs.collect.article_changes import find_changes, store_changes
from storyline.jobs.collect.read_sources import read_all
from storyline.jobs.collect.report import Report, Tally
from storyline.jobs.collect.slices import in_slices, keeper
from storyline.jobs.collection_options import CollectionOptions
from storyline.jobs.pipeline.context import JobContext, open_context
from storyline.jobs.pipeline.relink import relink
from storyline.jobs.pipeline.runner import run_pending_stages, run_stage
from storyline.jobs.pipeline.stages.tracking import Tracker
from storyline.jobs.pipeline.workers import Workers
from storyline.jobs.progress import Progress, silent
from storyline.jobs.webhook import deliver
from storyline.model import Collection, Edition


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
    report = Report()
    readings = read_all(targets, collection, options, zones, progress, report.failures)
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
) -> dict[int, InputError]:
    """Store a slice at a time, and let other writers in between. Returns refusals, by position."""
    with Workers(graph.settings) as workers:
        keep, kept, names = keeper(), [], set[str]()
        for position, reading in enumerate(readings):
            kept.append((reading.also_plain, position, [keep(part) for part in reading.parts()]))
            names.add(reading.collection)
        with open_context(graph, progress, workers, names) as context:
            admission = Admission(graph, choices, replace_pages)
            # Sources that can be read either way come last, and take the kind that others have set.
            checked = (
                part for _, n, its in sorted(kept) for part in admission.check(n, its, report)
            )
            first, *later = slices = in_slices(checked, keep) or [[]]
            kept.clear()
            foreseen = recurring.foresee(load() for s in slices for load in s) if later else set()
            storing = _Storing(admission.targets, foreseen, report)
            storing.store(context, [load() for load in first])
        for parts in later:
            del context
            gc.collect()
            allocator.release_free_memory()
            loaded = [load() for load in parts]  # meanwhile, a writer that waits takes the lock
            with open_context(graph, progress, workers, names) as context:
                storing.store(context, loaded)
        # Finish what an interrupted job left in other collections, unless a job is at work there.
        if (others := admission.targets.keys() - names) and not graph.has_writer():
            with open_context(graph, progress, workers, others) as context:
                run_pending_stages(context)
    return admission.refused


class _Storing:
    def __init__(
        self, targets: Mapping[str, Collection], foreseen: set[int], report: Report
    ) -> None:
        self._foreseen = foreseen
        self._targets = targets
        self._report = report
        self._tallies: dict[str, Tally] = {}
        # Slices can share articles. Hashes of their ids take little room.
        self._seen: dict[str, np.ndarray] = {}

    def store(self, context: JobContext, parts: Iterable[Reading]) -> None:
        """Store one slice, and do all the work that it brings."""
        by_collection = defaultdict(list)
        for part in parts:
            by_collection[part.collection].append(part)
        for name, readings in by_collection.items():
            context.writer.wait()
            self._store(context, self._collection(context, name), readings)
        run_pending_stages(context)
        for tally in self._tallies.values():
            tally.chains = chains.count(context.read, tally.collection)
        self._report.tallies = list(self._tallies.values())

    def _collection(self, context: JobContext, name: str) -> Collection:
        """Between two slices, another writer may have made it or changed its settings."""
        planned = self._targets[name]
        found = collections.all_collections(context.read).get(name, planned)
        if bool(found.tracking) != bool(planned.tracking):
            raise InputError(
                f'Another ingest has made "{name}" a collection of the other kind; '
                "name another with --collection."
            )
        return found

    def _store(self, context: JobContext, collection: Collection, readings: list[Reading]) -> None:
        name = collection.name
        tally = self._tallies.setdefault(name, Tally(name))
        context.progress(f"Storing {name}", 0, 1)
        incoming = [article for reading in readings for article in reading.articles]
        with ExitStack() as turn:
            turn.enter_context(context.writer.turn())  # or two jobs could both create an article
            changes = find_changes(context, collection, incoming, foreseen=self._foreseen)
            read = {article.id: article for article in changes.read.values()}
            context.recogniser.start(changes.new)
            tracker = Tracker(context, collection, arriving=list(read.values()))
            periods = tracker.pending() | changes.periods[name]
            store_changes(context, changes)
            context.writer.after_queued(turn.pop_all().close)
        if collection.tracking:
            run_stage(tracker, periods)  # while the articles are being stored
            tally.editions_written += tracker.editions_changed
        else:
            offered = _editions((identified(r, changes.read) for r in readings), self._report)
            tally.editions_written += _add_editions(context, collection, offered)
        hashes = np.fromiter(map(hash, read), np.int64)
        self._seen[name] = np.union1d(self._seen.get(name, hashes), hashes)
        tally.articles = len(self._seen[name])
        tally.new_articles += len(changes.new) + len(changes.joining)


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
    batches = list(context.batches(fresh, lambda edition: len(edition.articles)))
    for batch in context.reporting(f"Linking {collection.name}", batches):
        context.writer.write(partial(relink, context, collection=collection, issued=batch)).result()
    return len(fresh)
