"""A file is written whole or not at all."""

import os
import resource
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from storyline.errors import InputError
from storyline.files import drafting
from tests.newsroom import COMMAND


def test_a_private_file_stays_private_when_it_is_replaced(tmp_path):
    path = tmp_path / "notes.csv"
    path.touch(0o600)
    with drafting(path) as draft:
        draft.write_text("new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe.csv"
    os.mkfifo(pipe)
    with ThreadPoolExecutor(1) as pool:
        received = pool.submit(pipe.read_text)
        with drafting(pipe) as draft:
            draft.write_text("rows")
    assert received.result() == "rows"
    assert pipe.is_fifo()


def test_a_folder_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match="Is a directory"), drafting(tmp_path):
        pass


def test_an_export_that_runs_out_of_room_leaves_the_earlier_one_and_its_manifest(news, cli):
    news.ingest(news.page_file({0: ["a b"]}), "pages")
    folder = news.folder / "out"
    folder.mkdir()
    assert cli("export", "articles", "-o", folder / "articles.csv")[0] == 0
    before = {path: path.read_bytes() for path in folder.iterdir()}
    news.ingest(news.page_file({1: ["a b c"]}), "pages")

    # The table fits in 500 bytes, and its manifest does not.
    failed = subprocess.run(
        [*COMMAND, "export", "articles", "-o", folder / "articles.csv"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
        capture_output=True,
        text=True,
    )

    assert failed.returncode == 1
    assert "Cannot write" in failed.stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
