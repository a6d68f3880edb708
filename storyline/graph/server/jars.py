"""The pinned list of Neo4j's jars, and their installation in the user's cache."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from filelock import FileLock

lazy from storyline.graph.server.download import download


@dataclass(frozen=True)
class Jar:
    """One file in a Maven repository."""

    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str

    @property
    def remote_path(self) -> str:
        return "/".join([*self.group.split("."), self.artifact, self.version, self._base_name])

    @property
    def file_name(self) -> str:
        """Unique within one folder, though two groups may use the same artifact name."""
        return f"{self.group}.{self._base_name}"

    @property
    def _base_name(self) -> str:
        return "-".join(filter(None, [self.artifact, self.version, self.classifier])) + ".jar"

    def is_in(self, folder: Path) -> bool:
        """A jar gets its name only once verified, so its size is enough to detect later damage."""
        path = folder / self.file_name
        return path.is_file() and path.stat().st_size == self.size


def pinned() -> list[Jar]:
    """The jars of the Neo4j release that Storyline runs, with Neo4j's main jar first."""
    jars = []
    for line in files(__package__).joinpath("jars.lock").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            coordinates, size, sha256 = line.split()
            group, artifact, version, *classifier = coordinates.split(":")
            jars.append(Jar(group, artifact, version, "".join(classifier), int(size), sha256))
    return jars


def install(jars: Sequence[Jar], cache: Path, repository: str) -> list[Path]:
    """The class path of a release, downloaded first unless the cache has all of it."""
    digest = hashlib.sha256("".join(jar.sha256 for jar in jars).encode()).hexdigest()
    target = cache / f"neo4j-{jars[0].version}-{digest[:8]}"

    def is_whole() -> bool:
        return all(jar.is_in(target) for jar in jars)

    if not is_whole():
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "neo4j.lock"):
            # Another process may have done the work while this one waited for the lock.
            if not is_whole():
                download(jars, target, repository)
    return [target / jar.file_name for jar in jars]
