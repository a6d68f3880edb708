"""Java's ahead-of-time cache, with which Neo4j starts and warms up sooner.

Until there is one, Java records each run. The first that has done enough work is turned into the
cache after it has stopped, by this module run as a program. Java ignores a cache that does not fit.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from storyline.files import atomic_write
from storyline.graph.server import processes
from storyline.graph.server.folder import Folder, read_text

ENOUGH_SECONDS = 60  # of CPU time; a shorter run has used too little of Neo4j

# The machine code that Java 25 would cache too may not suit another processor.
_OPTIONS = "-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTAdapterCaching", "-Xlog:aot*=off"
_RECORDING = "-XX:AOTConfiguration="


def location(cache_folder: Path, java: Path, folder: Folder) -> Path:
    """The cache's file, for this build of Java and the server's jars and options."""
    arguments = [line for line in read_text(folder.arguments).splitlines() if "-Xmx" not in line]
    key = java.resolve(), java.stat().st_mtime, arguments, os.environ.get("JDK_JAVA_OPTIONS")
    return cache_folder / f"neo4j-{hashlib.sha256(repr(key).encode()).hexdigest()[:8]}.aot"


def options(cache: Path) -> list[str]:
    """Java's options to use the cache or, while there is none, to record the run."""
    if cache.exists():
        return [*_OPTIONS, f"-XX:AOTCache={cache}"]
    if not os.access(cache.parent, os.W_OK):
        return []
    # Several data folders may record at once, and one that is killed leaves its file behind.
    for other in cache.parent.glob("recording-[0-9]*"):
        if not psutil.pid_exists(int(other.name.partition("-")[2])):
            other.unlink(missing_ok=True)
    recording = cache.with_name(f"recording-{os.getpid()}")
    return [*_OPTIONS, "-XX:AOTMode=record", f"{_RECORDING}{recording}"]


def stop(neo4j: psutil.Process, folder: Folder, java: Path, cache: Path) -> None:
    """Stop Neo4j in good order, and have the cache made if this run will do for it."""
    recording, enough = None, False
    with suppress(psutil.Error):
        for argument in neo4j.cmdline():
            if argument.startswith(_RECORDING):
                recording = Path(argument.removeprefix(_RECORDING))
        enough = sum(neo4j.cpu_times()[:2]) >= ENOUGH_SECONDS and not cache.exists()
    if recording and not enough and folder.open_marker.exists():
        # Once the graph is closed, Java would only spend seconds on saving its recording.
        processes.end(neo4j, done=lambda: not folder.open_marker.exists())
    else:
        processes.end(neo4j)
    with suppress(OSError):
        if recording and enough:
            recording.replace(_recording(cache))
            shutil.copy(folder.arguments, _arguments(cache))  # the data folder may be deleted soon
            processes.spawn(__name__, str(java), str(cache), cwd=cache.parent)
        elif recording:
            recording.unlink()


def _recording(cache: Path) -> Path:
    return cache.with_suffix(".recording")


def _arguments(cache: Path) -> Path:
    return cache.with_suffix(".args")


def _create(java: str, cache: Path) -> None:
    source = "-XX:AOTMode=create", f"{_RECORDING}{_recording(cache)}"
    try:
        with atomic_write(cache, 0o600) as draft:
            command = [java, f"@{_arguments(cache)}", *_OPTIONS, *source, f"-XX:AOTCache={draft}"]
            subprocess.run(command, check=True)
    finally:
        for used in _arguments(cache), _recording(cache):
            used.unlink(missing_ok=True)


if __name__ == "__main__":
    _create(sys.argv[1], Path(sys.argv[2]))
