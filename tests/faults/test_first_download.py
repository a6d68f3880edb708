"""The first command on a machine, from a mirror that serves this machine's own jars."""

from storyline.graph import server
from storyline.graph.connection import connect
from storyline.graph.server import jars
from storyline.jobs.upkeep.check import check
from storyline.settings import Settings
from tests.faults import stepping
from tests.graphs import contents, differences
from tests.mirror import mirroring


def test_a_first_download_that_is_cut_short_and_then_corrupt_is_finished_later(
    trial, tmp_path, monkeypatch
):
    pinned, cache = jars.pinned(), Settings().cache.expanduser()
    paths = jars.install(pinned, cache, Settings().maven_repository)
    whole = {jar.remote_path: path.read_bytes() for jar, path in zip(pinned, paths, strict=True)}
    (tmp_path / "cache").mkdir()
    for fetched_java in cache.glob("java-*"):
        (tmp_path / "cache" / fetched_java.name).symlink_to(fetched_java)
    monkeypatch.setenv("STORYLINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("STORYLINE_HOME", str(tmp_path / "home"))
    command, unlucky = trial.command, pinned[0]

    with mirroring() as mirror:
        monkeypatch.setenv("STORYLINE_MAVEN_REPOSITORY", mirror.url)
        mirror.files.update(whole)
        mirror.cuts[unlucky.remote_path] = 99
        cut = stepping.run(command)
        mirror.cuts.clear()
        mirror.files[unlucky.remote_path] = whole[unlucky.remote_path][::-1]
        corrupt = stepping.run(command)
        mirror.files.update(whole)
        try:
            third = stepping.run(command)
            assert third.code == 0, third.said
            with connect(Settings()) as graph:
                found = contents(graph)
                assert check(graph).damage == []
        finally:
            server.stop(Settings())

    for failed in cut, corrupt:
        assert failed.code == 1 and f"Could not download {unlucky.file_name}" in failed.said
    assert "its checksum is wrong" in corrupt.said
    monkeypatch.undo()
    trial.news.wipe()
    assert stepping.run(command).code == 0
    assert differences(contents(trial.news.graph), found) == []
