"""The user's Java is used when it is good enough, and another is fetched when it is not."""

import io
import json
import tarfile
from functools import partial

import cjdk
import pytest

from storyline.errors import DatabaseError
from storyline.graph.server import java


def launcher_script(version):
    return f"#!/bin/sh\necho 'openjdk version \"{version}\"' >&2\n".encode()


def install(java_home, version):
    launcher = java_home / "bin" / "java"
    launcher.parent.mkdir(parents=True)
    launcher.write_bytes(launcher_script(version))
    launcher.chmod(0o755)
    return launcher


def archive_of(version):
    script = launcher_script(version)
    member = tarfile.TarInfo(f"jdk-{version}/bin/java")
    member.size, member.mode = len(script), 0o755
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(script))
    return packed.getvalue()


@pytest.fixture(autouse=True)
def machine_without_java(mirror, tmp_path, monkeypatch):
    builds = {"1.21.0.5": "21.tgz", "1.25.0.1": "25.tgz", "1.26.0.1": "26.tgz"}
    urls = {version: f"tgz+{mirror.url}/{name}" for version, name in builds.items()}
    mirror.files["index.json"] = json.dumps({"linux": {"amd64": {"jdk@temurin": urls}}}).encode()
    mirror.files["25.tgz"] = archive_of("25.0.1")
    monkeypatch.setenv("CJDK_INDEX_URL", f"{mirror.url}/index.json")
    monkeypatch.setenv("CJDK_OS", "linux")
    monkeypatch.setenv("CJDK_ARCH", "amd64")
    # The mirror speaks plain HTTP.
    over_http = partial(cjdk.java_home, _allow_insecure_for_testing=True)
    monkeypatch.setattr(cjdk, "java_home", over_http)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", str(tmp_path / "path" / "bin"))


@pytest.mark.parametrize(
    ("in_java_home", "chosen"),
    [("25.0.3", "home"), ("26", "home"), ("21.0.5", "path"), ("1.8.0_402", "path")],
)
def test_java_home_comes_before_the_path_unless_it_is_too_old(tmp_path, in_java_home, chosen):
    launchers = {
        "home": install(tmp_path / "home", in_java_home),
        "path": install(tmp_path / "path", "25.0.1"),
    }
    assert java.find_or_fetch(tmp_path / "cache") == launchers[chosen]


def test_java_is_fetched_once_when_the_users_is_too_old(mirror, tmp_path):
    install(tmp_path / "path", "11.0.25")

    fetched = java.find_or_fetch(tmp_path / "cache")

    assert fetched.read_bytes() == launcher_script("25.0.1")
    assert java.find_or_fetch(tmp_path / "cache") == fetched
    assert mirror.requests == {"index.json": 1, "25.tgz": 1}


def test_a_failed_download_says_to_install_java_and_can_be_tried_again(mirror, tmp_path):
    mirror.cuts["25.tgz"] = 1
    with pytest.raises(DatabaseError, match=r"needs Java 25 or newer.*JAVA_HOME"):
        java.find_or_fetch(tmp_path / "cache")

    assert java.find_or_fetch(tmp_path / "cache").exists()
