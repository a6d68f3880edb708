"""Poll the sources for as long as it takes. No source waits for another."""

import logging
import time
import traceback
from collections.abc import Callable
from datetime import UTC, datetime
from queue import Empty, SimpleQueue
from threading import Event, Thread

from storyline.errors import DatabaseError, InputError
from storyline.graph import collections, sources
from storyline.graph.connection import Graph
from storyline.ingest.crawler import Pace
from storyline.jobs.collect.ingest import store_readings
from storyline.jobs.collect.polling import Poll, failed, poll
from storyline.jobs.collect.report import Report
from storyline.jobs.collect.sources import repeats
from storyline.jobs.webhook import BETWEEN_ROUNDS, deliver
from storyline.model import Collection, Health, Source
from storyline.redaction import redact_address, redact_source_text

_AT_ONCE = 64
_TICK = 0.05  # seconds
_IDLE = 1.0  # between looks for sources that are due, when nothing else is happening
_GATHERING = 3.0  # the longest that one answer waits for others, to be stored with them
_RECONNECTING = 5.0

_log = logging.getLogger(__name__)

Tell = Callable[[str], None]


class Watcher:
    def __init__(self, graph: Graph, tell: Tell, warn: Tell) -> None:
        self._graph = graph
        self._tell, self._warn = tell, warn
        self._pace = Pace(graph.settings.host_seconds)
        self._answers: SimpleQueue[Poll] = SimpleQueue()
        self._busy: set[str] = set()  # from dispatch until the poll is stored
        self._held: list[Poll] = []
        self._held_since = self._delivered_at = 0.0

    def run(self, stop: Event) -> None:
        """Watch until told to stop, through outages of the database."""
        while not stop.is_set():
            try:
                if not self._step(datetime.now(UTC)):
                    stop.wait(_IDLE)
                if time.monotonic() - self._delivered_at > BETWEEN_ROUNDS:
                    deliver(self._graph)
                    self._delivered_at = time.monotonic()
            except DatabaseError as error:
                self._warn(f"{error} Trying again.")
                stop.wait(_RECONNECTING)

    def once(self) -> None:
        """Poll the sources that are due now."""
        now = datetime.now(UTC)
        while self._step(now):
            pass

    def _step(self, now: datetime) -> bool:
        """Start the polls that can start, store those that are ready, and say if any are left."""
        waiting = self._dispatch(now)
        try:
            self._hold(self._answers.get(timeout=_TICK if waiting or self._busy else 0))
            while True:
                self._hold(self._answers.get_nowait())
        except Empty:
            pass
        all_in = not waiting and len(self._held) == len(self._busy)
        if self._held and (all_in or time.monotonic() - self._held_since > _GATHERING):
            self._store()
            return True
        return bool(waiting or self._busy)

    def _hold(self, answer: Poll) -> None:
        self._held_since = self._held_since if self._held else time.monotonic()
        self._held.append(answer)

    def _dispatch(self, now: datetime) -> int:
        due = [s for s in sources.due(self._graph.read, now) if s.id not in self._busy]
        known = collections.all_collections(self._graph.read) if due else {}
        for source in sorted(due, key=lambda source: source.next_poll):
            if len(self._busy) - len(self._held) < _AT_ONCE and self._pace.is_free(source.url):
                self._pace.book(source.url)
                self._busy.add(source.id)
                # A daemon, so that a server that stalls cannot keep us from exiting.
                arguments = source, known[source.collection]
                Thread(target=self._poll, args=arguments, daemon=True).start()
        return sum(source.id not in self._busy for source in due)

    def _poll(self, source: Source, collection: Collection) -> None:
        try:
            answer = poll(source, collection, self._graph.settings, self._pace)
        except Exception as error:  # a fault of ours on one source must not end the watch
            shown = redact_address(source.url)
            trace = redact_source_text(traceback.format_exc(), [source.url])
            _log.error("Polling %s\n%s", shown, trace)
            problem = InputError(f"{shown} could not be read ({type(error).__name__}).")
            answer = Poll(source, failed(source, problem, unreadable=True))
        self._answers.put(answer)

    def _store(self) -> None:
        """News is stored before the ETag that says we have it, so a crash between loses nothing."""
        graph, report = self._graph, Report()
        bringing = [each for each in self._held if each.reading]
        readings = (each.reading for each in bringing if each.reading)
        refused = store_readings(graph, readings, report) if bringing else {}
        problems = {bringing[position].before.id: error for position, error in refused.items()}
        after = [
            failed(each.before, problem, unreadable=True)
            if (problem := problems.get(each.before.id))
            else each.after
            for each in self._held
        ]
        with graph.transaction() as run:
            moved = [
                new
                for each, new in zip(self._held, after, strict=True)
                if new.url != each.before.url
            ]
            sources.remove(run, repeats(moved, sources.all_sources(run)) if moved else ())
            sources.update(run, after)

        for tally in report.tallies:
            if tally.new_articles or tally.editions_written:
                self._tell(
                    f"{tally.collection}: {tally.new_articles:,} new, {tally.chains:,} chains."
                )
        for each, source in zip(self._held, after, strict=True):
            self._report(each.before, source)
        self._busy -= {source.id for source in after}
        self._held = []

    def _report(self, before: Source, after: Source) -> None:
        if after.problem and not after.failures and after.problem != before.problem:
            self._warn(f"{after.name}: {after.problem}")
        if after.outcome is before.outcome:
            return
        if after.failures:
            self._warn(f"{after.name} is {after.outcome}: {after.problem}")
        elif after.outcome is Health.QUIET:
            since = f" since {after.newest:%Y-%m-%d}" if after.newest else ""
            self._warn(f"{after.name} has had no news{since}.")
        elif before.outcome is not Health.NEW:
            self._tell(f"{after.name} is working again.")
