"""Text analysed in other processes, and on a Dask cluster, gives the same graph."""

import os
import socket
import subprocess
import sys

import psutil
import pytest
from distributed import LocalCluster

from storyline.cli.serve import SAMPLE
from storyline.errors import StorylineError
from storyline.jobs.pipeline import workers
from storyline.jobs.pipeline.workers import Workers
from storyline.settings import Settings
from tests.graphs import contents, differences


@pytest.fixture
def send_all(monkeypatch):
    monkeypatch.setattr(workers, "_WORTH_SENDING", 1)
    monkeypatch.setattr(workers, "_CHUNK", 70)


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as running:
        yield running


def test_the_graph_is_the_same_wherever_text_is_analysed(news, cli, cluster, request):
    def ingested(*options):
        news.wipe()
        assert cli("ingest", SAMPLE, *options)[0] == 0
        return contents(news.graph)

    here = ingested()
    request.getfixturevalue("send_all")

    assert differences(here, ingested()) == []
    assert cluster.scheduler.n_tasks == 0
    assert differences(here, ingested("--scheduler", cluster.scheduler_address)) == []
    assert cluster.scheduler.n_tasks > 5


def test_a_cluster_with_another_version_is_refused(news, cli, cluster, send_all, monkeypatch):
    monkeypatch.setattr(workers, "__version__", "99")

    code, _, complaint = cli("ingest", SAMPLE, "--scheduler", cluster.scheduler_address)

    assert code == 1 and "needs Storyline 99" in complaint
    assert news.cypher("MATCH (a:Article) RETURN count(a)") == [(0,)]


def test_a_scheduler_that_does_not_answer_is_named(cli, send_all, monkeypatch):
    monkeypatch.setattr(workers, "_CONNECTING", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        code, _, complaint = cli("ingest", SAMPLE, "--scheduler", address)

    assert code == 1 and f"No Dask scheduler answers at {address}" in complaint


def test_a_lost_worker_is_explained(send_all):
    with Workers(Settings()) as running, pytest.raises(StorylineError, match="run this again"):
        running.start(lambda _: os._exit(1), ["text"], len)[0]()


def test_workers_do_not_run_a_script_again_nor_outlive_it(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import os\n"
        "from storyline.jobs.pipeline.workers import Workers\n"
        "from storyline.settings import Settings\n"
        "workers = Workers(Settings())\n"
        "print(workers.start(lambda _: [os.getpid()], ['x' * 9999], len)[0](), flush=True)\n"
        "input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, script], **pipes) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        assert worker.pid != parent.pid
        parent.kill()
        assert parent.communicate(timeout=60)[0] == b""  # which ends once the worker has too
