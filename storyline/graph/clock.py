"""The commit clock, which gives a reader one state of the graph.

Neo4j has no snapshots, so a reader can meet a commit that is half applied. A writer therefore
counts each commit on the clock before it starts, and reads between two equal ticks agree. A reader
that cannot afford to start again keeps a marked transaction open, and writers wait for it.
Readers write nothing.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import itemgetter
from threading import Lock
from time import monotonic, sleep
from typing import Any

type _Run = Callable[..., list[dict[str, Any]]]

READER = "reader"  # the mark of the transactions that writers wait for

_POLL = 0.015  # seconds
_RECENT = 1.0  # seconds for which a tick that was read is worth using again
# An account may be barred from seeing a writer's transaction, so it gets this long in any case.
_GRACE_MS = 5_000

_READ = """
    OPTIONAL MATCH (c:Meta {name: 'clock'})
    RETURN coalesce(c.tick, 0) AS tick, c.state AS state, c.writer AS writer,
           timestamp() - c.since AS age
"""
_ADVANCE = """
    MERGE (c:Meta {name: 'clock'})
    SET c.caption = 'commits', c.tick = coalesce(c.tick, 0) + $step, c.state = $state,
        c.writer = $writer, c.since = timestamp()
"""
# The SET takes the node's lock, since the next writer may be advancing the clock already.
_DONE = """
    MATCH (c:Meta {name: 'clock'}) SET c.caption = 'commits'
    WITH c WHERE c.writer = $writer REMOVE c.state
"""
_OPEN = """
    SHOW TRANSACTIONS YIELD database, metaData, status
    WHERE toLower(database) = toLower($database) AND metaData.storyline = $mark
      AND NOT status STARTS WITH 'Terminated'
    RETURN 1 LIMIT 1
"""
_BUSY = _COMMITTING, _WAITING = "committing", "waiting"


class Clock:
    def __init__(self, read: _Run, on_leader: _Run, database: str) -> None:
        self._read = read
        self._on_leader = on_leader
        self._database = database
        # By the states waited out, since a writer may be waiting for a reader that asks for a tick.
        self._polling: dict[tuple[str, ...], Lock] = {_BUSY: Lock(), (_COMMITTING,): Lock()}
        self._noting = Lock()
        # When the clock was last read, and its tick unless a writer was busy.
        self._latest: tuple[float, int | None] = (0, None)

    def tick(self) -> int:
        """The number of commits so far, once any that is under way has ended."""
        return self._wait_out(_COMMITTING)

    def recent_tick(self) -> int:
        """A tick that may be out of date. If `tick` gives the same later, nothing has changed."""
        asked, tick = self._latest
        return tick if tick is not None and monotonic() - asked < _RECENT else self.tick()

    def idle_tick(self) -> int:
        """The tick, once a writer that is waiting has had its turn too."""
        return self._wait_out(*_BUSY)

    def is_idle_at(self, tick: int) -> bool:
        return self._tick_unless(*_BUSY) == tick

    @contextmanager
    def committing(self, writer: str) -> Iterator[None]:
        """Count the commit of the transaction with this mark, which holds the commit lock."""
        while True:
            self._on_leader(_ADVANCE, step=1, state=_COMMITTING, writer=writer)
            # Only now can no reader slip in unseen.
            if not self.is_open(READER):
                break
            self._on_leader(_ADVANCE, step=-1, state=_WAITING, writer=writer)
            while self.is_open(READER):
                sleep(_POLL)
        yield
        self._on_leader(_DONE, writer=writer)

    def _wait_out(self, *states: str) -> int:
        if (tick := self._tick_unless(*states)) is None:
            with self._polling[states]:  # one at a time, or many readers would slow the commit
                while (tick := self._tick_unless(*states)) is None:
                    sleep(_POLL)
        return tick

    def _tick_unless(self, *states: str) -> int | None:
        """None if a writer is in one of these states. One that has died there does not count."""
        asked = monotonic()
        [now] = self._read(_READ)
        busy = now["state"] in states and (now["age"] < _GRACE_MS or self.is_open(now["writer"]))
        tick: int | None = None if busy else now["tick"]
        with self._noting:
            self._latest = max(self._latest, (asked, tick), key=itemgetter(0))
        return tick

    def is_open(self, mark: str) -> bool:
        """Whether any process has a transaction with this mark."""
        return bool(self._on_leader(_OPEN, database=self._database, mark=mark))
