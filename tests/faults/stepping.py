"""Runs the command line in a process that waits before each statement and around each commit.

Faults are placed by counting those moments, so they repeat whatever the machine's speed.
"""

import multiprocessing
import os
import signal
import sys
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import NamedTuple

from storyline.cli import main
from storyline.graph.connection import Graph, Transaction

READ, WRITE, BEFORE_COMMIT, AFTER_COMMIT = "read", "write", "before commit", "after commit"
PATIENCE = 180  # seconds

# So that a little news takes several transactions in each step, as a lot of news does.
_BATCH = 60

_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload(["tests.faults.preloading"])


class Moment(NamedTuple):
    kind: str
    statement: str  # for a commit, the first of its transaction


class Outcome(NamedTuple):
    code: int
    said: str
    moments: list[Moment]


def run(arguments, at_each=lambda moment, process: None):
    """Run a command. `at_each` is called while it waits, and may do harm."""
    ours, theirs = _processes.Pipe()
    with TemporaryDirectory() as folder, ours:
        output, moments = Path(folder, "output"), []
        given = list(map(str, arguments)), dict(os.environ), output, theirs
        process = _processes.Process(target=_command, args=given)
        process.start()
        theirs.close()
        try:
            with suppress(EOFError, ConnectionError):
                end = time.monotonic() + PATIENCE
                while time.monotonic() < end and ours.poll(PATIENCE):
                    moments.append(ours.recv())
                    at_each(moments[-1], process)
                    ours.send("go on")
            process.join(30)
            assert process.exitcode is not None, f"It hangs after {moments[-1:]}"
        finally:
            process.kill()
        return Outcome(process.exitcode, output.read_text(), moments)


class Trap:
    """Does harm once, when a moment has come often enough. `seen` may count on from other runs."""

    def __init__(self, point, harm, seen=None):
        self.moment, self.times = point
        self.harm = harm
        self.seen = Counter() if seen is None else seen
        self.sprung = False

    def __call__(self, moment, process):
        self.seen[moment] += 1
        if not self.sprung and moment == self.moment and self.seen[moment] >= self.times:
            self.sprung = True
            self.harm(process)


def _command(arguments, environment, output, pipe):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits none
    os.environ.clear()
    os.environ.update(environment)
    with output.open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    for name, module in list(sys.modules.items()):
        if name.startswith("storyline.jobs.") and hasattr(module, "_BATCH"):
            module._BATCH = _BATCH
    _wait_at_each_moment(pipe)
    sys.argv = ["storyline", *arguments]
    main()


def _wait_at_each_moment(pipe):
    turn, read, transaction, run = Lock(), Graph.read, Graph.transaction, Transaction.__call__

    def wait(kind, statement):
        with turn:
            pipe.send(Moment(kind, " ".join(statement.split())))
            pipe.recv()

    def stepped_read(graph, query, /, **parameters):
        wait(READ, query)
        return read(graph, query, **parameters)

    def stepped_run(running, query, /, **parameters):
        running.statements.append(query)
        wait(WRITE, query)
        return run(running, query, **parameters)

    @contextmanager
    def stepped_transaction(graph, **options):
        statements = []
        with transaction(graph, **options) as running:
            running.statements = statements
            yield running
            if statements:
                wait(BEFORE_COMMIT, statements[0])
        if statements:
            wait(AFTER_COMMIT, statements[0])

    Graph.read, Graph.transaction, Transaction.__call__ = (
        stepped_read,
        stepped_transaction,
        stepped_run,
    )
