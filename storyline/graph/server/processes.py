"""Find and stop a data folder's Neo4j and supervisor processes."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from storyline.graph.server.folder import Folder, read_number

SHUTDOWN_SECONDS = 60


def signature(folder: Folder) -> str:
    """The argument that both Neo4j and its supervisor are started with."""
    return f"--home-dir={folder.root}"


def find(folder: Folder, pid_file: Path) -> psutil.Process | None:
    """The process in a pid file, unless it has died or its pid has been reused."""
    if pid := read_number(pid_file):
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if signature(folder) in process.cmdline():
                return process
    return None


def is_alive(process: psutil.Process) -> bool:
    try:
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False


def memory(process: psutil.Process) -> int:
    """Resident bytes; none if the process has just ended."""
    try:
        return int(process.memory_info().rss)
    except psutil.NoSuchProcess:
        return 0


def end(
    process: psutil.Process,
    *,
    patience: float = SHUTDOWN_SECONDS,
    done: Callable[[], bool] = lambda: False,
) -> None:
    """Ask a process to exit, and kill it when it is `done` or takes too long. Then it is gone."""
    with suppress(psutil.NoSuchProcess):
        if patience:
            process.terminate()
        wait_until(lambda: done() or not is_alive(process), patience)
        if is_alive(process):
            process.kill()
            wait_until(lambda: not is_alive(process), SHUTDOWN_SECONDS)


def wait_until(condition: Callable[[], object], seconds: float = float("inf")) -> bool:
    """Whether the condition came true in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() >= deadline:
            return False
        time.sleep(0.02)
    return True
