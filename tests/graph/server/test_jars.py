"""Neo4j's jars arrive whole or not at all."""

import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from storyline.errors import DatabaseError
from storyline.graph.server import download, jars
from storyline.settings import Settings

KERNEL = "org/example/kernel/1.0/kernel-1.0.jar"
NATIVE = "org/example/native/2.0/native-2.0-linux.jar"
CONTENTS = {KERNEL: b"kernel" * 9_000, NATIVE: b"native" * 5_000}


def pin(artifact, version, classifier, content):
    checksum = hashlib.sha256(content).hexdigest()
    return jars.Jar("org.example", artifact, version, classifier, len(content), checksum)


RELEASE = [
    pin("kernel", "1.0", "", CONTENTS[KERNEL]),
    pin("native", "2.0", "linux", CONTENTS[NATIVE]),
]


def install(cache):
    return jars.install(RELEASE, cache, Settings().maven_repository)


@pytest.fixture
def cache(mirror, tmp_path, monkeypatch):
    """An empty cache, of a user whose settings name the mirror."""
    mirror.files.update(CONTENTS)
    monkeypatch.setenv("STORYLINE_MAVEN_REPOSITORY", mirror.url)
    monkeypatch.setattr(download, "SECONDS_BEFORE_ATTEMPTS", (0, 0.05, 0.05))
    return tmp_path / "cache"


def assert_installs(cache):
    assert [path.read_bytes() for path in install(cache)] == [*CONTENTS.values()]


def assert_nothing_is_installed(cache):
    assert all(path.suffix in {".partial", ".lock"} for path in cache.iterdir())


def test_jars_are_fetched_once_and_announced_in_one_line(mirror, cache, capsys):
    with ThreadPoolExecutor() as installers:
        list(installers.map(assert_installs, [cache] * 3))
    assert_installs(cache)

    assert mirror.requests == {KERNEL: 1, NATIVE: 1}
    assert capsys.readouterr() == ("", f"Downloading Neo4j 1.0 (0 MB) into {cache}\n")


def test_a_connection_that_drops_once_goes_unnoticed(mirror, cache):
    mirror.cuts[KERNEL] = 1
    assert_installs(cache)


def test_a_download_that_is_cut_short_carries_on_next_time(mirror, cache):
    mirror.cuts[KERNEL] = 3
    with pytest.raises(DatabaseError, match=r"download org\.example\.kernel-1\.0\.jar.*try again"):
        install(cache)
    assert_nothing_is_installed(cache)

    assert_installs(cache)
    assert mirror.requests == {KERNEL: 4, NATIVE: 1}


def test_a_corrupt_jar_is_never_installed(mirror, cache):
    mirror.files[KERNEL] = CONTENTS[KERNEL].upper()
    with pytest.raises(DatabaseError, match="its checksum is wrong"):
        install(cache)
    assert_nothing_is_installed(cache)

    mirror.files.update(CONTENTS)
    assert_installs(cache)


def test_a_jar_that_the_repository_lacks_is_named(mirror, cache):
    del mirror.files[NATIVE]
    with pytest.raises(DatabaseError, match=r"native-2\.0-linux\.jar .*HTTP status 404"):
        install(cache)


def test_a_jar_damaged_in_the_cache_is_fetched_again(mirror, cache):
    kernel, _ = install(cache)
    kernel.write_bytes(b"")

    assert_installs(cache)
    assert mirror.requests == {KERNEL: 2, NATIVE: 1}
