"""The background process that runs Neo4j for as long as somebody holds a lease."""

import os
import signal
import time
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from storyline.errors import DatabaseError
from storyline.graph.server import aot_cache, configuration, disk, leases, processes, readiness
from storyline.graph.server.folder import Folder, read_number, write_private

POLL_SECONDS = 0.25
STARTING_POLL_SECONDS = 0.05
# Long enough to recover a large graph on a slow disk.
STARTUP_SECONDS = 900


@dataclass
class Supervisor:
    folder: Folder
    java: Path
    aot_cache: Path
    page_cache: str
    idle_seconds: float
    neo4j: psutil.Process | None = None
    terminated: bool = False

    def run(self) -> None:
        signal.signal(signal.SIGTERM, self._on_sigterm)
        gate = FileLock(self.folder.gate, timeout=0)
        # The gate lock is released last, so the next lease finds neither Neo4j nor a supervisor.
        with ExitStack() as last, FileLock(self.folder.supervisor_lock, timeout=2):
            last.callback(gate.release)
            write_private(self.folder.supervisor_pid, str(os.getpid()))
            # A supervisor that was killed leaves Neo4j running, perhaps with clients.
            self.neo4j = processes.find(self.folder, self.folder.neo4j_pid)
            try:
                if self.neo4j and self.neo4j.pid != read_number(self.folder.ready_pid):
                    self._await_answer()
                self._serve(gate)
            except (DatabaseError, OSError) as error:
                self._report(error)
            finally:
                self._stop_neo4j()

    def _serve(self, gate: FileLock) -> None:
        """Keep Neo4j running. When it is no longer wanted, return holding the gate lock."""
        last_used, last_change = time.monotonic(), 0
        while self._should_run():
            in_use = self._in_use(gate)
            # A lease that came and went between two polls shows in its folder's mtime.
            change = self.folder.leases.stat().st_mtime_ns
            if in_use or change != last_change:
                last_used, last_change = time.monotonic(), change
            running = self._neo4j_is_alive()
            if not in_use and (not running or time.monotonic() - last_used >= self.idle_seconds):
                return
            gate.release()
            if not running and not disk.is_full(self.folder):
                self._start_neo4j()
            time.sleep(POLL_SECONDS)

    def _in_use(self, gate: FileLock) -> bool:
        try:
            gate.acquire()
        except Timeout:
            return True
        return leases.sweep(self.folder) > 0

    def _start_neo4j(self) -> None:
        if isinstance(self.neo4j, psutil.Popen):
            self.neo4j.wait()
        self.folder.ready_pid.unlink(missing_ok=True)
        configuration.write_conf(self.folder, self.page_cache)
        options = aot_cache.options(self.aot_cache)
        self.neo4j = psutil.Popen(configuration.server_command(self.folder, self.java, options))
        write_private(self.folder.neo4j_pid, str(self.neo4j.pid))
        self._await_answer()

    def _await_answer(self) -> None:
        deadline = time.monotonic() + STARTUP_SECONDS
        while self._should_run():
            if self.neo4j is None or not processes.is_alive(self.neo4j):
                raise readiness.explain_exit(self.folder)
            if readiness.answers(self.folder):
                write_private(self.folder.ready_pid, str(self.neo4j.pid))
                return
            if time.monotonic() > deadline:
                raise DatabaseError(f"Neo4j started but never answered; see {self.folder.log}.")
            time.sleep(STARTING_POLL_SECONDS)

    def _stop_neo4j(self) -> None:
        if self.neo4j is None:
            return
        if self._owns_folder():
            self.folder.ready_pid.unlink(missing_ok=True)
        if self._owns_folder() and not disk.is_full(self.folder):
            aot_cache.stop(self.neo4j, self.folder, self.java, self.aot_cache)
        else:
            # An orderly shutdown would hang, or write to a folder that is gone or is now another's.
            processes.end(self.neo4j, patience=0)

    def _report(self, error: DatabaseError | OSError) -> None:
        message = str(error)
        if isinstance(error, OSError):
            message = f"Neo4j could not be started ({error}); put that right and try again."
        if self._owns_folder():
            with suppress(OSError):
                write_private(self.folder.failure, message)

    def _neo4j_is_alive(self) -> bool:
        return self.neo4j is not None and processes.is_alive(self.neo4j)

    def _owns_folder(self) -> bool:
        """False once the data folder has been deleted, even if a new one has taken its place."""
        return read_number(self.folder.supervisor_pid) == os.getpid()

    def _should_run(self) -> bool:
        return not self.terminated and self._owns_folder()

    def _on_sigterm(self, *_signal: object) -> None:
        self.terminated = True


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--home-dir", type=Path, required=True)
    parser.add_argument("--java", type=Path, required=True)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--page-cache", required=True)
    parser.add_argument("--idle-seconds", type=float, required=True)
    given = parser.parse_args()
    folder = Folder(given.home_dir)
    cache = aot_cache.location(given.cache, given.java, folder)
    Supervisor(folder, given.java, cache, given.page_cache, given.idle_seconds).run()


if __name__ == "__main__":
    main()
