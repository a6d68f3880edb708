"""Read sources, and store and analyse what they hold."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from typing import TypeVar

from storyline.errors import InputError
from storyline.graph import chains, collections, editions
from storyline.graph.connection import Graph
from storyline.ingest import Reading, ReadOptions, Skip
from storyline.jobs.admit import admit, consider
from storyline.jobs.batching import in_batches
from storyline.jobs.choices import Choices
from storyline.jobs.delivery import deliver
from storyline.jobs.reading import read_all
from storyline.jobs.relink import relink
from storyline.jobs.settle import settle
from storyline.jobs.track import track
from storyline.jobs.workshop import Progress, Workshop, open_workshop, silent
from storyline.model import Article, Collection, Edition

Timed = TypeVar("Timed", Article, Edition)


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
    choices: Choices = Choices(),
    options: ReadOptions = ReadOptions(),
    progress: Progress = silent,
) -> Report:
    """Ingest files, folders and URLs. One that cannot be used does not hold up the others."""
    known = collections.all_collections(graph.read)
    zones = {} if choices.timezone else {name: own.timezone for name, own in known.items()}
    options = replace(options, timezone=choices.timezone or options.timezone)
    readings, failures = read_all(targets, collection, options, zones, progress)
    report = Report(failures=failures)
    store_readings(graph, readings, report, choices, progress)
    report.undelivered = deliver(graph)
    return report


def store_readings(
    graph: Graph,
    readings: Iterable[Reading],
    report: Report,
    choices: Choices = Choices(),
    progress: Progress = silent,
) -> None:
    with open_workshop(graph, progress) as workshop:
        for target, own in _by_collection(graph, readings, choices, report).items():
            report.tallies.append(_store(workshop, target, own, report))
        settle(workshop)
        for tally in report.tallies:
            tally.chains = chains.count(graph.read, tally.collection)


def _by_collection(
    graph: Graph, readings: Iterable[Reading], choices: Choices, report: Report
) -> dict[Collection, list[Reading]]:
    known = collections.all_collections(graph.read)
    grouped = defaultdict(list)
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
            grouped[target].append(reading)
        report.readings.append(reading)
        report.skipped += reading.skipped
    return grouped


def _store(
    workshop: Workshop, collection: Collection, readings: Sequence[Reading], report: Report
) -> Tally:
    graph, name = workshop.graph, collection.name
    workshop.wait()
    workshop.progress(f"Storing {name}", 0, 1)
    admission = consider(workshop, collection, (_timed(a) for r in readings for a in r.articles))
    workshop.recogniser.start(admission.new)
    pending = collections.pending(graph.read, name) | admission.pending[name]
    workshop.in_background(partial(admit, graph, admission))
    if collection.tracking:
        written = track(workshop, collection, pending, admission.read)
    else:
        written = _add_editions(workshop, collection, _editions(readings, report))
    return Tally(name, len(admission.read), len(admission.new) + len(admission.joining), written)


def _editions(readings: Iterable[Reading], report: Report) -> dict[datetime, Edition]:
    """One edition for each time: where sources disagree, the fullest."""
    offered = defaultdict(list)
    for reading in readings:
        for edition in map(_timed, reading.editions):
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
    workshop: Workshop, collection: Collection, offered: dict[datetime, Edition]
) -> int:
    stored = editions.digests(workshop.graph.read, collection.name, offered)
    fresh = [e for at, e in offered.items() if at not in stored or stored[at] != e.digest]
    workshop.wait()
    done = 0
    for batch in in_batches(fresh, lambda edition: len(edition.articles)):
        workshop.progress(f"Linking {collection.name}", done, len(fresh))
        relink(workshop, collection, batch)
        done += len(batch)
    return done


def _timed(value: Timed) -> Timed:
    """The graph keeps times to the second."""
    return replace(value, at=value.at.replace(microsecond=0)) if value.at.microsecond else value
