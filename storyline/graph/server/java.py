"""Find an installed Java that is new enough for Neo4j, or else download one."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock
lazy import cjdk

from storyline.errors import DatabaseError
from storyline.graph.server.folder import write_private
from storyline.graph.server.progress import announce

VERSION = 25  # the oldest that is accepted, and the one that is fetched


def find_or_fetch(cache: Path) -> Path:
    """The `java` in JAVA_HOME, on the path, or in the cache, in that order."""
    java_home = os.environ.get("JAVA_HOME")
    for java in _launcher(Path(java_home)) if java_home else None, shutil.which("java"):
        if java and _version(java) >= VERSION:
            return Path(java).absolute()

    fetched = cache / f"java-{VERSION}"
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "java.lock"):
        if not _launcher(fetched).exists():
            _fetch(fetched)
    return _launcher(fetched)


def write_arguments(path: Path, arguments: Iterable[str]) -> None:
    """Write a Java `@argfile`, which has no length limit and which `ps` does not show."""
    escaped = (re.sub(r'["\\]', r"\\\g<0>", argument) for argument in arguments)
    write_private(path, "\n".join(f'"{argument}"' for argument in escaped))


def _launcher(java_home: Path) -> Path:
    return java_home / "bin" / ("java.exe" if sys.platform == "win32" else "java")


def _version(java: Path | str) -> int:
    """The major version; 1 for Java 8 and older, and 0 for one that does not run."""
    try:
        banner = subprocess.run([java, "-version"], capture_output=True, timeout=30).stderr
    except OSError, subprocess.TimeoutExpired:
        return 0
    match = re.search(rb'version "(\d+)', banner)
    return int(match[1]) if match else 0


def _fetch(target: Path) -> None:
    announce(f"Downloading Java {VERSION} (Temurin) into {target.parent}")
    # cjdk's own cache goes online daily for its index, and stalls after an interrupted download.
    staging = target.with_name(f"{target.name}.partial")
    for leftover in staging, target:
        shutil.rmtree(leftover, ignore_errors=True)
    try:
        cjdk.java_home(
            vendor="temurin",
            version=str(VERSION),
            cache_dir=staging,
            progress=sys.stderr.isatty(),
        ).rename(target)
    # An archive that is cut short raises EOFError from within gzip.
    except (cjdk.CjdkError, EOFError) as error:
        raise DatabaseError(
            f"Neo4j needs Java {VERSION} or newer, and none could be found or downloaded; "
            "install one and put it on the PATH or in JAVA_HOME."
        ) from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)
