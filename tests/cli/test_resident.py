"""Commands that the resident process answers."""

import json
import os
import socket

import psutil
import pytest

from storyline.cli.resident import address_file
from storyline.graph.server.processes import is_alive, wait_until
from storyline.settings import Settings
from tests.newsroom import sample_rows


@pytest.fixture
def file(news, monkeypatch, request):
    """The address file of a resident process that is this test's alone."""
    monkeypatch.setenv("STORYLINE_CONTACT", f"{request.node.name}@news.example")
    yield address_file(Settings())
    for process in residents():
        process.kill()


def residents():
    return [
        process
        for process in psutil.process_iter(["cmdline", "environ"])
        if "storyline.cli.resident_process" in (process.info["cmdline"] or ())
        and process.info["environ"].get("STORYLINE_CONTACT") == os.environ["STORYLINE_CONTACT"]
    ]


def run(news, *arguments):
    """A command's output, and whether it loaded the schema itself."""
    done = news.run(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    return done.stdout, "storyline.api.schema" in done.stderr


def test_later_commands_get_the_same_answers_without_loading_the_schema(news, file):
    news.articles(sample_rows()[:60])
    first, loaded = run(news, "top")
    assert loaded and wait_until(file.exists, 60)

    assert run(news, "top") == (first, False)
    assert file.stat().st_mode & 0o777 == 0o600
    assert not run(news, "follow", "search:ferry")[1]
    assert "search:ferry" in run(news, "follow")[0]
    assert 'There is no collection "nwes"' in news.run("top", "-c", "nwes").stderr
    # Other changes may take long, and so stay where Ctrl-C reaches them.
    assert run(news, "query", 'mutation { deleteOutletGroup(name: "x") }')[1]

    [resident] = residents()
    resident.kill()
    assert run(news, "top") == (first, True)


def test_a_silent_program_on_the_resident_s_old_port_is_told_nothing(news, file):
    with socket.create_server(("127.0.0.1", 0)) as other:
        file.write_text(json.dumps([other.getsockname()[1], "key"]))

        answer, _ = run(news, "query", "{ collections { name } }")

        assert json.loads(answer) == {"data": {"collections": []}}
        with other.accept()[0] as connection:
            assert connection.recv(100) == b""


def test_it_exits_when_no_command_comes(news, file, monkeypatch):
    monkeypatch.setenv("STORYLINE_NEO4J_IDLE_SECONDS", "3")
    run(news, "collections")
    [resident] = residents()

    assert wait_until(lambda: not is_alive(resident), 60)
    assert not address_file(Settings()).exists()
