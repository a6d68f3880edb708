"""One private Neo4j serves the whole suite, and each test that asks for it finds it empty."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from storyline.cli import main
from storyline.graph import server
from storyline.graph.connection import connect
from storyline.graph.server.folder import Folder
from storyline.jobs.pipeline import writer
from storyline.jobs.upkeep.upgrade import open_graph
from storyline.settings import Settings
from tests.newsroom import Newsroom
from tests.programs import CLIENTS, missing, needs
from tests.website import website

_KEPT = {"STORYLINE_CACHE", "STORYLINE_MAVEN_REPOSITORY"}
_KEEP_PLANS = """
dbms.cypher.min_replan_interval=24h
server.memory.query_cache.per_db_cache_num_entries=3000
"""


def pytest_addoption(parser):
    parser.addoption(
        "--keep-server",
        action="store_true",
        help="leave Neo4j running for an hour, so that the next run finds it warm",
    )


@pytest.fixture(scope="session", autouse=True)
def _isolated_environment(tmp_path_factory, pytestconfig):
    """Tests wipe their database, so they must never see the user's."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.upper().startswith("STORYLINE_") and name not in _KEPT:
                patch.delenv(name)
        keep = pytestconfig.getoption("keep_server")
        home = pytestconfig.cache.mkdir("home") if keep else tmp_path_factory.mktemp("home")
        patch.setenv("STORYLINE_HOME", str(home))
        # Each wipe would make Neo4j plan every statement again, which is most of its work here.
        (folder := Folder.inside(home)).create()
        folder.extra_conf.write_text(_KEEP_PLANS)
        # On graphs this small, Java's optimising compiler costs more than it ever saves.
        patch.setenv("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m")
        patch.setenv("STORYLINE_NEO4J_HEAP", "1g")
        patch.setenv("STORYLINE_NEO4J_PAGE_CACHE", "128m")
        # Nothing may reach the real Wikipedia or Wikidata. Tests that need them start a stand-in.
        for name in ("WIKIPEDIA", "WIKIDATA"):
            patch.setenv(f"STORYLINE_{name}_API", "unset")
        yield


@pytest.fixture(scope="session")
def shared_graph(_isolated_environment, pytestconfig):
    keep = pytestconfig.getoption("keep_server")
    settings = Settings(neo4j_idle_seconds=3600 if keep else 600)
    with open_graph(settings) as graph:
        # A graph made by 0.1.0 has the stricter Cypher 5. The other tests' servers have Cypher 25.
        with graph.transaction() as run:
            run("ALTER DATABASE neo4j SET DEFAULT LANGUAGE CYPHER 5")
        yield graph
    if not keep:
        server.stop(settings)


@pytest.fixture
def news(shared_graph, tmp_path):
    newsroom = Newsroom(shared_graph, tmp_path)
    newsroom.wipe()
    return newsroom


@pytest.fixture
def as_large_job(monkeypatch):
    """From when it is called, jobs commit each write by itself, however little news they have."""
    return lambda: monkeypatch.setattr(writer, "is_small_job", lambda changes: False)


@pytest.fixture
def cli(news, capsys, monkeypatch):
    """Run a command in this process, and give its exit code, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["storyline", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def node():
    """Run a script of `tests/clients` with the real npm packages, and give what it prints."""
    program = needs("node")
    if not (CLIENTS / "node_modules").exists():
        missing("the npm packages of tests/clients")

    def run(script, *arguments):
        command = [program, CLIENTS / script, *map(str, arguments)]
        return json.loads(subprocess.check_output(command, timeout=120))

    return run


@pytest.fixture
def site():
    with website() as served:
        yield served


@pytest.fixture
def set_up(news):
    """Gives a newsroom on the same graph, with other settings."""
    with ExitStack() as stack:
        yield lambda **settings: Newsroom(
            stack.enter_context(connect(Settings(**settings))), news.folder
        )
