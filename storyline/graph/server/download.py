"""Download Neo4j's jars and verify their checksums. The folder appears only when complete."""

import hashlib
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

import httpx

from storyline.errors import DatabaseError
from storyline.graph.server.jars import Jar
from storyline.graph.server.progress import announce, download_bar

CONNECTIONS = 8
SECONDS_BEFORE_ATTEMPTS = (0, 0.2, 1)


def download(jars: Sequence[Jar], target: Path, repository: str) -> None:
    """Fill `target`, keeping the good jars of an interrupted download or a damaged folder."""
    staging = target.with_name(f"{target.name}.partial")
    if target.exists():
        shutil.rmtree(staging, ignore_errors=True)
        target.rename(staging)
    staging.mkdir(exist_ok=True)

    # Largest first, so that no long download is left to run alone at the end.
    missing = sorted((jar for jar in jars if not jar.is_in(staging)), key=lambda jar: -jar.size)
    size = sum(jar.size for jar in missing)
    announce(f"Downloading Neo4j {jars[0].version} ({size / 1e6:.0f} MB) into {target.parent}")
    with (
        httpx.Client(base_url=repository, follow_redirects=True, timeout=30) as client,
        download_bar(size) as advance,
        ThreadPoolExecutor(CONNECTIONS) as pool,
    ):
        fetcher = _Fetcher(client, staging, advance)
        try:
            for fetched in as_completed([pool.submit(fetcher.fetch, jar) for jar in missing]):
                fetched.result()
        finally:
            fetcher.cancelled.set()
    staging.rename(target)


class _CorruptError(Exception):
    """The bytes are not those that were pinned."""


@dataclass(frozen=True)
class _Fetcher:
    client: httpx.Client
    staging: Path
    advance: Callable[[int], None]
    cancelled: Event = field(default_factory=Event)

    def fetch(self, jar: Jar) -> None:
        for pause in SECONDS_BEFORE_ATTEMPTS:
            if self.cancelled.wait(pause):
                return
            try:
                self._attempt(jar)
                return
            except httpx.HTTPStatusError as error:
                cause = f"HTTP status {error.response.status_code}"
            except (httpx.HTTPError, _CorruptError) as error:
                cause = str(error).rstrip(".") or type(error).__name__
        raise DatabaseError(
            f"Could not download {jar.file_name} from {self.client.base_url.host} ({cause}); "
            "check the connection and try again, or name a mirror in STORYLINE_MAVEN_REPOSITORY "
            "or another Neo4j in STORYLINE_NEO4J_URI."
        )

    def _attempt(self, jar: Jar) -> None:
        draft = self.staging / f"{jar.file_name}.part"
        digest, received = hashlib.sha256(), 0
        try:
            with self.client.stream("GET", jar.remote_path) as response, draft.open("wb") as file:
                for chunk in response.raise_for_status().iter_bytes():
                    received += file.write(chunk)
                    digest.update(chunk)
                    self.advance(len(chunk))
                    if received > jar.size or self.cancelled.is_set():
                        break
            if digest.hexdigest() != jar.sha256:
                raise _CorruptError("its checksum is wrong")
            draft.replace(self.staging / jar.file_name)
        except Exception:
            self.advance(-received)
            draft.unlink(missing_ok=True)
            raise
