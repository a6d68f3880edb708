"""A large table is kept on disk as it is read. Here a few rows are large."""

import tracemalloc
from random import Random

import pytest

from storyline.errors import InputError
from storyline.ingest import Document, ReadOptions, read_document, reading, spool, tables


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setattr(reading, "_PART", 3)
    monkeypatch.setattr(tables, "_ROWS_IN_MEMORY", 2)


def table(*rows):
    return Document("file", "\n".join(["title,date,outlet,url", *rows]).encode())


@pytest.mark.parametrize("seed", range(20))
def test_spooled_items_come_back_in_order_to_readers_that_overlap(seed):
    random = Random(seed)
    items = [random.random() for _ in range(random.randrange(30))]

    kept = spool.spooled(iter(items), random.randint(1, 10))

    assert len(kept) == len(items)
    assert list(zip(kept, kept, strict=True)) == [(item, item) for item in items]


def test_the_last_row_still_settles_the_dates_and_outlets_of_the_first(request):
    rows = [f"Story {n},03/04/2024,The Quay," for n in range(10)]
    document = table(*rows, "No date,,,", "Last,25/04/2024,The Quay,https://harbour.example/a")
    whole = read_document(document, ReadOptions())
    request.getfixturevalue("little_memory")

    read = read_document(document, ReadOptions())

    assert tuple(read.articles) == whole.articles
    assert {(a.at.month, a.outlet) for a in read.articles} == {(4, "harbour.example")}
    sizes = [(len(part.articles), len(part.skipped)) for part in read.parts()]
    assert sizes == [(3, 1), (3, 0), (3, 0), (2, 0)]


def test_a_fault_in_the_last_row_refuses_the_file_before_any_part_is_given(little_memory):
    rows = [f"Story {n},2024-04-03,," for n in range(10)]

    with pytest.raises(InputError, match=r"line 12.*--day-first"):
        read_document(table(*rows, "Last,03/04/2024,,"), ReadOptions())


def test_a_table_of_many_parts_leaves_few_articles_in_memory(monkeypatch):
    def held(part):
        monkeypatch.setattr(reading, "_PART", part)
        tracemalloc.start()
        try:
            read = read_document(document, ReadOptions())
            return tracemalloc.get_traced_memory()[0] / len(read.articles)
        finally:
            tracemalloc.stop()

    document = table(*(f"Story {n} {'word ' * 50},2024-04-03,," for n in range(2000)))
    read_document(document, ReadOptions())  # to fill caches

    assert held(50) < held(2000) / 3


def test_a_temporary_folder_that_cannot_be_used_is_named(little_memory, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))

    with pytest.raises(InputError, match=r"gone.*TMPDIR"):
        read_document(table(*(f"Story {n},2024-04-03,," for n in range(10))), ReadOptions())
