"""Java's ahead-of-time cache, with the JDK's own small web server in the place of Neo4j."""

import subprocess

import psutil
import pytest

from storyline.graph.server import aot_cache, java
from storyline.graph.server.folder import Folder
from storyline.graph.server.processes import is_alive, wait_until
from storyline.settings import Settings

SERVER = "sun.net.httpserver.simpleserver.Main", "--bind-address", "127.0.0.1", "--port", "0"


@pytest.fixture
def folder(tmp_path):
    (folder := Folder.inside(tmp_path / "home")).create()
    java.write_arguments(folder.arguments, ["-Xmx64m", "-XX:+UseParallelGC"])
    return folder


@pytest.fixture
def launcher():
    return java.find_or_fetch(Settings().cache)


def run_and_stop(folder, launcher, cache, *more):
    command = [launcher, f"@{folder.arguments}", *aot_cache.options(cache), *more, *SERVER]
    with psutil.Popen(command, cwd=folder.run, stdout=subprocess.PIPE, text=True) as server:
        assert any(line.startswith("URL") for line in server.stdout)
        aot_cache.stop(server, folder, launcher, cache)
        assert not is_alive(server)


def test_a_short_run_leaves_nothing_and_a_long_one_leaves_a_cache(
    folder, launcher, tmp_path, monkeypatch
):
    cache = aot_cache.location(tmp_path, launcher, folder)
    run_and_stop(folder, launcher, cache)
    assert list(tmp_path.iterdir()) == [folder.root.parent]

    monkeypatch.setattr(aot_cache, "ENOUGH_SECONDS", 0)
    run_and_stop(folder, launcher, cache)

    assert wait_until(lambda: list(tmp_path.glob("neo4j-*")) == [cache], 120)
    run_and_stop(folder, launcher, cache, "-XX:AOTMode=on")  # which insists on the cache


def test_a_damaged_cache_does_no_harm(folder, launcher, tmp_path):
    (cache := aot_cache.location(tmp_path, launcher, folder)).write_bytes(b"cut short")

    run_and_stop(folder, launcher, cache)


def test_other_jars_need_another_cache_but_another_heap_does_not(folder, launcher, tmp_path):
    def location(*arguments):
        java.write_arguments(folder.arguments, arguments)
        return aot_cache.location(tmp_path, launcher, folder)

    assert location("-Xmx1g", "-cp", "a.jar") == location("-Xmx2g", "-cp", "a.jar")
    assert location("-cp", "a.jar") != location("-cp", "b.jar")
