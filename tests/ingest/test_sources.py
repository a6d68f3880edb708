import gzip
import subprocess
import sys
import time

import pytest

from storyline.errors import InputError
from storyline.ingest import ReadOptions, limits, read, sources

FEED = b"<rss><channel><item><title>Fog</title><link>fog</link></item></channel></rss>"


def test_a_folder_gives_its_visible_files_in_order(tmp_path):
    for name in ("b.csv", "a/z.csv", ".hidden", ".git/config"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "a/loop").symlink_to(tmp_path)
    found = sources([str(tmp_path), "https://tide.example/rss", str(tmp_path / "b.csv")])
    assert found == [str(tmp_path / "a/z.csv"), str(tmp_path / "b.csv"), "https://tide.example/rss"]


def test_an_empty_folder_and_a_missing_file_are_named(tmp_path):
    with pytest.raises(InputError, match="holds no files"):
        sources([str(tmp_path)])
    with pytest.raises(InputError, match=r"gone\.csv cannot be opened"):
        read(str(tmp_path / "gone.csv"), ReadOptions())


REFUSED = {
    "is empty": b" \n",
    "is an archive": b"PK\x03\x04title,date",
    "binary data": bytes(range(32)) * 9,
    "no date column": b'{"title": "Tide", "items": [{"title": "Fog"}]}',
    "OPML": b'<?xml version="1.0"?><opml><body/></opml>',
    "XML that is not a feed": b"<catalog><url/></catalog>",
    "perhaps an error page": b"<!DOCTYPE html><html><h1>Try later</h1></html>",
    "incomplete gzip": gzip.compress(FEED)[:-12],
    "is nested over": b"<rss>" + b"<div>" * 501,
    "line 1 is nested over": b'{"title": ' + b"[" * 501,
    "XML entity": b'<!DOCTYPE rss [<!ENTITY a "' + b"a" * 201 + b'">]><rss>&a;</rss>',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(read_saved, cause):
    with pytest.raises(InputError, match=cause):
        read_saved(REFUSED[cause])


@pytest.mark.parametrize(
    ("limit", "content", "message"),
    [
        ("FILE_BYTES", b"a" * 1001, "over the limit of 0.001 MB;"),
        ("FILE_BYTES", gzip.compress(b"a" * 1001), "once unpacked"),
        ("MARKUP_BYTES", FEED + b" " * 1000, "for a feed or page"),
        ("ROW_CHARACTERS", b"date,title\n" + b"a" * 1001, "line 2 is over the limit"),
    ],
    ids=["file", "unpacked", "markup", "row"],
)
def test_input_past_a_limit_is_refused(read_saved, monkeypatch, limit, content, message):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(InputError, match=message):
        read_saved(content)


def test_a_table_loads_no_other_formats_libraries(fixtures):
    script = (
        "import sys; from storyline.ingest import *; read(sys.argv[1], ReadOptions());"
        "assert not {'feedparser', 'httpx', 'selectolax', 'dateparser'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, fixtures / "articles.jsonl"], check=True)


@pytest.fixture
def site(site):
    site.pages |= {
        "/moved": (301, {"Location": "/news/rss"}, ""),
        "/news/rss": (200, {"Content-Encoding": "gzip"}, gzip.compress(FEED)),
        "/loop": (302, {"Location": "/loop"}, ""),
        "/large": "a" * 2000,
        "/cut": (200, {"Content-Length": "900"}, FEED),
        "/stall": lambda _: time.sleep(60),
    }
    return site


def test_links_are_relative_to_where_the_feed_has_moved(site):
    (fog,) = read(f"{site.url}/moved", ReadOptions()).articles
    assert fog.url == f"{site.url}/news/fog"
    assert all(each.headers["User-Agent"].startswith("Storyline/") for each in site.asked())


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("gone", "answered 404 Not Found"),
        ("loop", "redirects over 10 times"),
        ("large", "over the limit"),
        ("cut", "cannot be fetched"),
        ("stall", "took too long"),
    ],
)
def test_a_failing_site_gets_one_sentence(site, monkeypatch, path, message):
    monkeypatch.setattr(limits, "DOWNLOAD_BYTES", 1000)
    if path == "stall":
        monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.2)
    with pytest.raises(InputError, match=message):
        read(f"{site.url}/{path}", ReadOptions())
