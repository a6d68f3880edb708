"""Exports, workbooks, archives and the other shapes in which people bring news."""

import bz2
import gzip
import json
import lzma
from datetime import UTC, date, datetime

import pytest

from storyline.errors import InputError
from storyline.ingest import Document, ReadOptions, documents, limits, read_document
from tests.ingest.shapes import (
    AT,
    CSV,
    EXPECTED,
    GOOGLE_NEWS,
    NEWSAPI,
    SHAPES,
    TITLE,
    URL,
    tarred,
    workbook,
    zipped,
)


def read(content, **options):
    data = content if isinstance(content, bytes) else content.encode()
    return read_document(Document("file", data), ReadOptions(**options))


def facts(reading):
    return [(article.title, article.outlet, article.at) for article in reading.articles]


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_article(shape):
    reading = read(SHAPES[shape])

    assert (facts(reading), reading.editions, reading.skipped) == (EXPECTED, (), ())


def test_a_workbooks_dates_have_no_time_and_its_numbers_are_text():
    rows = [["date", "title"], [date(2024, 3, 5), 1984], ["soon", "Lost"]]

    reading = read(workbook(rows))

    assert [(a.title, a.timing) for a in reading.articles] == [("1984", "day")]
    assert [skip.line for skip in reading.skipped] == [3]


def test_a_bad_record_in_a_json_document_is_reported_by_its_line():
    reading = read('{"articles": [\n' + json.dumps(NEWSAPI) + ',\n\n{"title": "No date"}\n]}')

    assert [(skip.line, skip.reason) for skip in reading.skipped] == [(4, "no date")]


@pytest.mark.parametrize("value", [[NEWSAPI, {}], {"articles": [NEWSAPI, {}]}])
def test_a_json_document_may_come_in_a_code_fence_with_a_comment(value):
    text = f'```json\n// saved 5" {{\n{json.dumps(value, indent=1)}\n```\n'

    reading = read(text)

    assert facts(reading) == EXPECTED
    assert [text.splitlines()[skip.line - 1].strip() for skip in reading.skipped] == ["{}"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"status": "error", "code": "rateLimited", "message": "Too many."}', "Too many"),
        (json.dumps([NEWSAPI], indent=1)[:-20], "damaged or cut short"),
        ("[" * 100_000, "nested over"),
        ('"3","Ferry stops","It was the last."\n', "has no dates"),
        (SHAPES["Parquet"][:-9], "damaged Parquet"),
        (zipped({"xl/workbook.xml": "<"}), "damaged workbook"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_says_why(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_unusual_columns_can_be_named():
    table = f"title;Kopf;Wann;Ziel\nHerr;{TITLE};5.3.2024 14:05;{URL}\n"
    columns = ("title", "kopf"), ("published", "Wann"), ("link", "Ziel")

    assert facts(read(table, columns=columns, day_first=True)) == EXPECTED
    with pytest.raises(InputError, match='no column "Datum"'):
        read(table, columns=(("published", "Datum"),))
    with pytest.raises(InputError, match='no role "colour"'):
        read(table, columns=(("colour", "Kopf"),))


def test_a_google_news_feed_is_an_edition():
    reading = read(GOOGLE_NEWS)

    [edition] = reading.editions
    assert (reading.collection, edition.at.day) == ("google-news-top-stories-gb-en", 6)
    assert [(s.headline, s.size) for s in edition.snapshots] == [(TITLE, 2), ("Fog lifts", 1)]
    assert [a.outlet for a in reading.articles] == ["post.example", "quay.example", "tide.example"]
    assert reading.articles[0].at == AT


@pytest.mark.parametrize("indent", [None, 2])
def test_the_thesiss_cluster_documents_are_editions(indent):
    def cluster(id, parent, *links):
        entries = [
            {"link_url": f"https://{kind}.example/{slug}", "link_type": kind}
            for kind, slug in links
        ]
        return json.dumps(
            {"key": "tm_14-02-23_00-00", "id": id, "parent": parent, "links": entries},
            indent=indent,
        )

    child = cluster(1, 0, ("headline", "2014/cafes-count-the-cost.html"))
    parent = cluster(
        0, None, ("more", "b"), ("headline", "bridge-shuts-for-repairs"), ("tweet", "c")
    )
    if indent:  # as the Mongo shell prints it
        parent = parent.replace('"key"', '"_id" : ObjectId("53098061"), "key"')

    [edition] = read(f"{child}\n{parent}\n").editions

    assert edition.at == datetime(2014, 2, 23, 5, tzinfo=UTC)
    assert [(s.headline, len(s.more), len(s.social), s.parent) for s in edition.snapshots] == [
        ("Bridge shuts for repairs", 1, 1, None),
        ("Cafes count the cost", 0, 0, 0),
    ]


def test_archives_give_their_visible_files_however_they_are_packed(tmp_path):
    inner = zipped({"b.csv.gz": gzip.compress(CSV), "__MACOSX/._b": b"x", "a.xlsx": SHAPES["xlsx"]})
    files = {"news/inner.zip": inner, "c.bz2": bz2.compress(CSV), ".hidden": b"x"}
    (path := tmp_path / "all.tar.xz").write_bytes(lzma.compress(tarred(files)))

    found = {
        d.source.removeprefix(f"{path}/"): facts(read_document(d, ReadOptions()))
        for d in documents(str(path))
    }

    assert found == dict.fromkeys(
        ["c.bz2", "news/inner.zip/a.xlsx", "news/inner.zip/b.csv.gz"], EXPECTED
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"a": b"a" * 3000, "b": b"b" * 3000}), "once unpacked"),
        (zipped({name: gzip.compress(b"a" * 3000) for name in "ab"}), "once unpacked"),
        (zipped({"a": zipped({"b": zipped({"c": zipped({"d": CSV})})})}), "nested over 3"),
        (zipped({"a": CSV})[:-30], "damaged"),
        (zipped({".a": CSV}), "holds no files"),
    ],
    ids=range(5),
)
def test_an_archive_past_the_limits_is_refused(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    (tmp_path / "a.zip").write_bytes(content)

    with pytest.raises(InputError, match=cause):
        list(documents(str(tmp_path / "a.zip")))


def test_a_dry_run_of_standard_input_stores_nothing(news):
    table = f"Kopf,Wann\n{TITLE},2024-03-05 09:05\n"
    arguments = "--map", "title=Kopf,published=Wann", "--timezone", "America/New_York", "--dry-run"

    done = news.run("ingest", "-", *arguments, input=table)

    assert f"2024-03-05 14:05  exact            {TITLE}" in done.stdout
    assert news.cypher("MATCH (a:Article) RETURN a") == []


def test_a_signature_is_dropped_where_every_title_has_one():
    video = NEWSAPI | {"title": "Ferry sails - Quay TV", "url": "https://video.example/1"}
    unsigned = NEWSAPI | {"title": "Fog lifts", "url": "https://post.example/fog"}

    def title(*others):
        return read(json.dumps([video, *others])).articles[0].title

    assert title(NEWSAPI) == "Ferry sails"
    assert title(NEWSAPI, unsigned) == title() == "Ferry sails - Quay TV"
