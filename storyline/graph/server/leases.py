"""Leases on the server. Each is a locked file, so the system ends it when its holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from storyline.graph.server.folder import Folder


@contextmanager
def hold(folder: Folder) -> Iterator[None]:
    """Hold a lease. Needs the gate lock, or a sweep may delete the file before it is locked."""
    path = folder.leases / f"{uuid4().hex}.lock"
    try:
        with FileLock(path, thread_local=False):
            yield
    finally:
        # Whatever is left behind gets swept.
        with suppress(OSError):
            path.unlink()


def sweep(folder: Folder) -> int:
    """Delete the leases of dead processes and count the rest. Needs the gate lock."""
    held = 0
    for path in folder.leases.glob("*.lock"):
        if is_locked(path):
            held += 1
        else:
            path.unlink(missing_ok=True)
    return held


def is_locked(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True
    except FileNotFoundError:  # its folder has just been deleted
        return False
