"""Start, find and stop a data folder's background processes."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO

import psutil

from storyline.graph.server.folder import Folder, read_number

SHUTDOWN_SECONDS = 60


def signature(folder: Folder) -> str:
    """The argument that both Neo4j and its supervisor are started with."""
    return f"--home-dir={folder.root}"


def spawn(
    module: str,
    *arguments: str,
    cwd: Path | None = None,
    output: IO[bytes] | int = subprocess.DEVNULL,
) -> Thread:
    """Run a module so that it outlives this process and its terminal. The thread ends with it."""
    # It must import this very Storyline, which may not be an installed one.
    import_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": import_path},
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    # Reaped when it exits, so that a long-lived parent collects no zombies.
    reaper = Thread(target=process.wait, daemon=True)
    reaper.start()
    return reaper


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


def exit_with(parent: int) -> None:
    """End this process when its parent has gone, even if that was killed."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while is_alive(process):
                time.sleep(0.5)
        os._exit(1)

    Thread(target=watch, daemon=True).start()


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
