"""The data folder is on a small disk of its own, which fills."""

import errno
import subprocess
from contextlib import ExitStack

import pytest
from neo4j import GraphDatabase
from neo4j.exceptions import Neo4jError

from storyline.graph import server
from storyline.graph.connection import connect
from storyline.jobs.upkeep.backup import restore
from storyline.settings import Settings
from tests.faults import stepping
from tests.faults.outage import await_neo4j
from tests.faults.stepping import BEFORE_COMMIT


@pytest.fixture
def disk(trial, tmp_path, monkeypatch):
    command = ["mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", tmp_path]
    try:
        subprocess.run(command, check=True, capture_output=True)
    except OSError, subprocess.CalledProcessError:
        pytest.skip("needs the right to mount a tmpfs, which root has on Linux")
    with ExitStack() as afterwards:
        afterwards.callback(subprocess.run, ["umount", "--lazy", tmp_path], check=True)
        monkeypatch.setenv("STORYLINE_HOME", str(tmp_path / "home"))
        afterwards.callback(server.stop, Settings())
        yield tmp_path


def fill(disk):
    with (disk / "ballast").open("wb", buffering=0) as file, pytest.raises(OSError) as refused:
        while True:
            file.write(bytes(1 << 20))
    assert refused.value.errno == errno.ENOSPC


def free(disk):
    (disk / "ballast").unlink()


def test_a_full_disk_is_named_and_the_same_command_finishes_once_there_is_room(trial, disk):
    def assert_stopped_by_the_disk(*trap):
        code, said, _ = stepping.run(trial.command, *trap)
        assert code == 1 and said.startswith(f"storyline: The disk that holds {disk}/home is full")

    fill(disk)
    assert_stopped_by_the_disk()  # before there is a server
    free(disk)
    restore(Settings(), trial.news.folder / "before.gz")

    commits = [point for point in trial.points(20, "disk") if point[0].kind == BEFORE_COMMIT]
    with connect(Settings()) as bystander:  # as `serve` would be
        assert_stopped_by_the_disk(stepping.Trap(commits[len(commits) // 2], lambda _: fill(disk)))
        assert_stopped_by_the_disk()  # while it is still full
        free(disk)
        await_neo4j()  # with no command to start it

        again = stepping.run(trial.command)

        assert again.code == 0, again.said
        trial.assert_finished(bystander)

        # A write that Storyline does not see fail, such as a checkpoint, halts Neo4j too.
        fill(disk)
        with pytest.raises(Neo4jError):
            ask(server.status(Settings()).address, "UNWIND range(1, 1000) AS i CREATE (:Note)")
        free(disk)
        again = stepping.run(trial.command)

        assert again.code == 0, again.said
        trial.assert_finished(bystander)


def ask(address, cypher):
    with GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver:
        driver.execute_query(cypher)
