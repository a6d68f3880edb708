"""Regenerate the pinned list of Neo4j's jars: `python tools/pin_jars.py 2026.08.1`."""

import hashlib
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from jgo.maven import Artifact, MavenContext

PINS = Path(__file__).parents[1] / "storyline/graph/server/jars.lock"


def pin(artifact: Artifact) -> str:
    """One line of the list: coordinates, size and SHA-256."""
    content = artifact.resolve().read_bytes()
    parts = artifact.groupId, artifact.artifactId, artifact.version, artifact.classifier
    return f"{':'.join(filter(None, parts))} {len(content)} {hashlib.sha256(content).hexdigest()}"


def main(version: str) -> None:
    # jgo trusts whatever it finds in a local repository, so give it an empty one.
    with TemporaryDirectory() as empty, ThreadPoolExecutor(8) as pool:
        maven = MavenContext(repo_cache=Path(empty))
        neo4j = maven.create_dependency(f"org.neo4j:neo4j:{version}")
        direct, transitive = maven.resolver.resolve([neo4j])
        artifacts = [each.artifact for each in (*direct, *transitive) if each.type == "jar"]
        lines = list(pool.map(pin, artifacts))
    header = "# Written by tools/pin_jars.py: coordinates, bytes and SHA-256, in class path order."
    PINS.write_text("\n".join([header, *lines, ""]), encoding="utf-8")
    print(f"Pinned {len(lines)} jars.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
