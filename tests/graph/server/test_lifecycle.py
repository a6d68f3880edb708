"""The life of a real private server. Starts are slow, so the tests share one where they can."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from neo4j import GraphDatabase
from neo4j.exceptions import AuthError

from storyline.errors import DatabaseError
from storyline.graph import server
from storyline.graph.server.folder import Folder
from storyline.graph.server.processes import find, is_alive, wait_until
from storyline.settings import Settings

IDLE_SECONDS = 1.5
PATIENCE = 120

HOLD_A_LEASE = """
import sys
from storyline.graph import server
from storyline.settings import Settings

with server.lease(Settings.model_validate_json(sys.argv[1])) as address:
    print(address.uri, flush=True)
    sys.stdin.read()
"""


def small(home, **changes):
    sizes = {"neo4j_heap": "256m", "neo4j_page_cache": "32m", "neo4j_idle_seconds": IDLE_SECONDS}
    return Settings(home=home, **sizes | changes)


def ask(address, cypher):
    with GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver:
        return [record.value() for record in driver.execute_query(cypher).records]


def supervisor_of(settings):
    folder = Folder.inside(settings.home)
    return find(folder, folder.supervisor_pid)


def neo4j_of(settings):
    return psutil.Process(server.status(settings).pid)


def kill(*processes):
    for process in processes:
        process.kill()
    assert_they_end(*processes)


def assert_they_end(*processes):
    assert wait_until(lambda: not any(map(is_alive, processes)), PATIENCE)


@contextmanager
def command(settings):
    """Another process, with a terminal session of its own, that takes a lease and waits."""
    arguments = [sys.executable, "-c", HOLD_A_LEASE, settings.model_dump_json()]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(arguments, text=True, start_new_session=True, **pipes) as process:
        yield process


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    settings = small(tmp_path_factory.mktemp("server") / "the café's news")
    with pytest.MonkeyPatch.context() as patch:
        # These servers do too little to repay Java's optimising compiler.
        patch.setenv("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
        yield settings
    server.stop(settings)


@pytest.fixture(scope="class")
def keep_running(settings):
    """Leases that last until the end of a class, so that its tests share a server."""
    with ExitStack() as leases:
        yield lambda: leases.enter_context(server.lease(settings))


class TestWhileInUse:
    def test_commands_share_a_server_that_outlives_their_ctrl_c(self, settings, keep_running):
        with command(settings) as first, command(settings) as second:
            uris = {process.stdout.readline().strip() for process in (first, second)}
            address, neo4j = keep_running(), neo4j_of(settings)
            for process in first, second:
                os.killpg(process.pid, signal.SIGINT)
                # Would time out if the server had inherited the pipes.
                process.communicate(timeout=20)

        assert uris == {address.uri}
        assert ask(address, "RETURN 1") == [1]
        assert neo4j_of(settings) == neo4j

    def test_it_is_private(self, settings, keep_running):
        address, status, neo4j = keep_running(), server.status(settings), neo4j_of(settings)

        (listener,) = (each for each in neo4j.net_connections() if each.status == "LISTEN")
        assert listener.laddr.port == urlsplit(address.uri).port
        assert all(each.laddr.ip.endswith("127.0.0.1") for each in neo4j.net_connections())
        assert not neo4j.net_connections("udp")
        assert settings.home.stat().st_mode & 0o777 == 0o700
        assert status.password_file.stat().st_mode & 0o777 == 0o600
        assert status.password_file.read_text().strip() == address.password
        assert address.password not in repr([status, neo4j.cmdline(), neo4j.environ()])
        with pytest.raises(AuthError):
            ask(server.Address(address.uri, "neo4j", "neo4j"), "RETURN 1")

    def test_it_reports_nothing_to_its_makers(self, keep_running):
        switches = """
            SHOW SETTINGS YIELD name, value
            WHERE name CONTAINS 'telemetry' OR name CONTAINS 'usage_report' RETURN value"""
        assert ask(keep_running(), switches) == ["false"] * 3

    @pytest.mark.parametrize("prefix", ["~", "."])
    def test_any_spelling_of_the_folder_finds_it(self, settings, keep_running, monkeypatch, prefix):
        address = keep_running()
        monkeypatch.chdir(settings.home.parent)
        monkeypatch.setenv("HOME", str(settings.home.parent))

        with server.lease(small(Path(prefix, settings.home.name))) as found:
            assert found == address

    def test_a_copy_of_the_folder_does_not_claim_it(self, settings, keep_running, tmp_path):
        keep_running()
        shutil.copytree(Folder.inside(settings.home).run, Folder.inside(tmp_path).run)

        assert server.status(small(tmp_path)) is None
        assert not server.stop(small(tmp_path))

    def test_a_killed_supervisor_is_replaced_without_a_restart(self, settings, keep_running):
        keep_running()
        neo4j = neo4j_of(settings)
        kill(supervisor_of(settings))

        assert ask(keep_running(), "RETURN 1") == [1]
        assert supervisor_of(settings)
        assert neo4j_of(settings) == neo4j

    def test_a_killed_neo4j_comes_back_where_it_was(self, settings, keep_running):
        address = keep_running()
        ask(address, "CREATE (:Note {text: 'acknowledged'})")
        kill(neo4j_of(settings))

        assert wait_until(lambda: (now := server.status(settings)) and now.ready, PATIENCE)
        assert ask(address, "MATCH (note:Note) RETURN note.text") == ["acknowledged"]


def test_it_retires_when_its_last_holder_is_killed_and_a_latecomer_gets_a_new_one(settings):
    with command(settings) as holder:
        uri = holder.stdout.readline().strip()
        neo4j, supervisor = neo4j_of(settings), supervisor_of(settings)
        assert not wait_until(lambda: not is_alive(neo4j), 2 * IDLE_SECONDS)
        holder.kill()
    # The first thing that a retiring server does is to stop being ready.
    assert wait_until(lambda: not Folder.inside(settings.home).ready_pid.exists(), PATIENCE)

    with server.lease(settings) as latecomer:
        assert not is_alive(neo4j)
        assert latecomer.uri == uri
        assert ask(latecomer, "RETURN 1") == [1]
        assert_they_end(supervisor)


def test_it_recovers_from_a_power_cut_reused_pids_a_taken_port_and_a_lost_password(settings):
    folder = Folder.inside(settings.home)
    with server.lease(settings) as before:
        ask(before, "CREATE (:Survivor)")
        kill(supervisor_of(settings), neo4j_of(settings))
    for pid_file in folder.supervisor_pid, folder.neo4j_pid, folder.ready_pid:
        pid_file.write_text(str(os.getpid()))
    folder.password.unlink()

    assert server.status(settings) is None
    with socket.socket() as another_program:
        another_program.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        assert wait_until(lambda: listens(another_program, urlsplit(before.uri).port), PATIENCE)
        with server.lease(settings) as after:
            assert after.uri != before.uri
            assert ask(after, "MATCH (each:Survivor) RETURN count(each)") == [1]
            neo4j = neo4j_of(settings)

            assert server.stop(settings)
            assert not is_alive(neo4j)
            assert "Stopped." in folder.log.read_text()
            assert server.status(settings) is None
            assert not server.stop(settings)


def listens(program, port):
    try:
        program.bind(("127.0.0.1", port))
    except OSError:
        return False
    program.listen()
    return True


def test_it_exits_when_its_folder_is_deleted(tmp_path):
    settings = small(tmp_path / "home")
    with command(settings) as holder:
        assert wait_until(lambda: server.status(settings), PATIENCE)
        neo4j, supervisor = neo4j_of(settings), supervisor_of(settings)
        # Neo4j may be creating files meanwhile.
        shutil.rmtree(settings.home, ignore_errors=True)

        assert_they_end(neo4j, supervisor)
        assert "stopped before it was ready" in holder.stderr.read()


def test_a_neo4j_that_cannot_start_says_why(settings):
    server.stop(settings)
    mistaken = small(settings.home, neo4j_heap="1k")
    with pytest.raises(DatabaseError, match="Too small maximum heap"), server.lease(mistaken):
        pass
    assert server.status(settings) is None


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (file := tmp_path / "file").touch()
    with pytest.raises(DatabaseError, match="STORYLINE_HOME"), server.lease(small(file)):
        pass


def test_asking_about_a_folder_without_a_server_leaves_no_trace(tmp_path):
    assert server.status(small(tmp_path)) is None
    assert not server.stop(small(tmp_path))
    assert not any(tmp_path.iterdir())


def test_the_download_libraries_are_not_loaded_until_needed():
    check = "import sys, storyline.graph.server; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], text=True).split()
    assert {"cjdk", "httpx", "rich"}.isdisjoint(loaded)
