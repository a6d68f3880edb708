"""Start, lease, inspect and stop the private Neo4j server, from any process."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from storyline.errors import DatabaseError
from storyline.graph.server import configuration, disk, leases, processes
from storyline.graph.server.folder import Folder, read_text
from storyline.graph.server.progress import waiting

# The supervisor imports this package too, and starts sooner without pydantic.
lazy from storyline.settings import Settings


@dataclass(frozen=True)
class Address:
    """What a driver needs to connect."""

    uri: str
    username: str
    password: str = field(repr=False)


@dataclass(frozen=True)
class Status:
    """A running server."""

    address: Address
    pid: int
    ready: bool  # False while it is still starting
    memory: int  # resident bytes
    folder: Path
    password_file: Path
    log: Path


@contextmanager
def lease(settings: Settings) -> Iterator[Address]:
    """Keep the data folder's server running, after installing and starting it if need be."""
    folder = Folder.inside(settings.home)
    with ExitStack() as held:
        with _translate_os_errors(folder):
            folder.create()
            with FileLock(folder.gate, poll_interval=0.005):
                held.enter_context(leases.hold(folder))
                if not _is_supervised(folder):
                    _spawn_supervisor(folder, settings)
            if not _is_ready(folder):
                _await_ready(folder)
            address = _address(folder)
        yield address


def status(settings: Settings) -> Status | None:
    """The data folder's server, if it is running. Asking neither starts it nor keeps it up."""
    folder = Folder.inside(settings.home)
    with _translate_os_errors(folder):
        neo4j = processes.find(folder, folder.neo4j_pid)
        if neo4j is None:
            return None
        return Status(
            address=_address(folder),
            pid=neo4j.pid,
            ready=_is_ready(folder),
            memory=processes.memory(neo4j),
            folder=folder.root,
            password_file=folder.password,
            log=folder.log,
        )


def stop(settings: Settings) -> bool:
    """Stop the server even if it is leased, and say whether it was running."""
    folder = Folder.inside(settings.home)
    was_running = False
    with _translate_os_errors(folder):
        if not folder.run.exists():
            return False
        with FileLock(folder.gate):
            # The supervisor first, or it would start Neo4j again.
            for pid_file in folder.supervisor_pid, folder.neo4j_pid:
                if process := processes.find(folder, pid_file):
                    processes.end(process)
                    was_running = True
    return was_running


def restart(settings: Settings) -> None:
    """Kill a Neo4j that has halted. Its supervisor starts another, once the disk has room."""
    folder = Folder.inside(settings.home)
    if neo4j := processes.find(folder, folder.ready_pid):
        processes.end(neo4j, patience=0)


def require_room(settings: Settings) -> None:
    """Raise an error that names the data folder's disk, if that is full."""
    disk.require_room(Folder.inside(settings.home))


def _is_supervised(folder: Folder) -> bool:
    # Check both: an exiting supervisor outlives its lock, and a killed one's lock may linger.
    if processes.find(folder, folder.supervisor_pid) and leases.is_locked(folder.supervisor_lock):
        return True
    if not processes.wait_until(lambda: not leases.is_locked(folder.supervisor_lock), seconds=5):
        raise DatabaseError(
            f"{folder.root} is in use from another container or machine; "
            "stop the server there, or share one Neo4j through STORYLINE_NEO4J_URI."
        )
    return False


def _spawn_supervisor(folder: Folder, settings: Settings) -> None:
    """Start a supervisor that outlives this process and its terminal. Needs the gate lock."""
    if not processes.find(folder, folder.neo4j_pid):
        disk.require_room(folder)
    java = configuration.prepare(folder, settings)
    for stale in folder.failure, folder.supervisor_pid:
        stale.unlink(missing_ok=True)
    if not processes.find(folder, folder.neo4j_pid):
        folder.log.write_bytes(b"")
    with folder.log.open("ab") as log:
        supervisor = processes.spawn(
            f"{__package__}.supervisor",
            processes.signature(folder),
            f"--java={java}",
            f"--cache={settings.cache.expanduser().resolve()}",
            f"--page-cache={settings.neo4j_page_cache}",
            f"--idle-seconds={settings.neo4j_idle_seconds}",
            cwd=folder.root,
            output=log,
        )
    processes.wait_until(lambda: folder.supervisor_pid.exists() or not supervisor.is_alive())


def _await_ready(folder: Folder) -> None:
    with waiting("Starting Neo4j…"):
        processes.wait_until(
            lambda: (
                _is_ready(folder)
                or disk.is_full(folder)
                or not leases.is_locked(folder.supervisor_lock)
            )
        )
    if not _is_ready(folder):
        disk.require_room(folder)
        raise DatabaseError(
            read_text(folder.failure)
            or f"Neo4j was stopped before it was ready; try again, or see {folder.log}."
        )


def _is_ready(folder: Folder) -> bool:
    return processes.find(folder, folder.ready_pid) is not None


def _address(folder: Folder) -> Address:
    return Address(folder.uri(), configuration.USERNAME, read_text(folder.password))


@contextmanager
def _translate_os_errors(folder: Folder) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        disk.require_room(folder)
        raise DatabaseError(
            f"Cannot use {error.filename or 'the files of Neo4j'} ({error.strerror or error}); "
            "STORYLINE_HOME and STORYLINE_CACHE must be folders that you can write to, with room."
        ) from error
