"""Exports of news databases, feed readers and crawlers."""

import pytest

from storyline.errors import InputError
from storyline.ingest import ReadOptions, documents, limits, read_document
from tests.ingest.services import ARTICLES, EXPORTS, NEXIS, NEXIS_COVER, word_document
from tests.ingest.shapes import zipped
from tests.ingest.test_tables import SAVED_AS

BY_NAME = ("Nexis", "LexisNexis", "ProQuest", "RIS", "Factiva", "Factiva with codes")


@pytest.mark.parametrize("export", EXPORTS)
def test_each_export_gives_the_same_articles(read_saved, export):
    reading = read_saved(EXPORTS[export])

    assert reading.skipped == ()
    for n, (found, (title, body, at)) in enumerate(zip(reading.articles, ARTICLES, strict=True)):
        assert found.title == title
        assert found.summary == ("" if export.startswith(("GKG", "sitemap")) else body)
        assert f"{found.at:%Y-%m-%dT%H:%M}" == (
            f"{at[:10]}T00:00" if export in ("ProQuest", "RIS") else at[:16]
        )
        assert found.outlet == ("the tide" if export in BY_NAME else "tide.example")
        assert export in BY_NAME or found.url == f"https://tide.example/{n}?a=1&b=2"


@pytest.mark.parametrize("saved_as", ["bom", "utf-16", "windows"])
@pytest.mark.parametrize("export", EXPORTS)
def test_it_is_the_same_as_windows_saves_it(read_saved, export, saved_as):
    assert read_saved(SAVED_AS[saved_as](EXPORTS[export])) == read_saved(EXPORTS[export])


def test_nexis_is_the_same_in_one_word_document_or_many(read_saved, tmp_path):
    first, second, _ = NEXIS.removeprefix(NEXIS_COVER).split("End of Document")
    files = {"1.DOCX": f"{first}End of Document", "2.DOCX": f"{second}End of Document"}
    files["doclist.DOCX"] = NEXIS_COVER
    (path := tmp_path / "a.zip").write_bytes(zipped({n: word_document(files[n]) for n in files}))

    apart = [a for d in documents(str(path)) for a in read_document(d, ReadOptions()).articles]

    assert tuple(apart) == read_saved(word_document(NEXIS)).articles == read_saved(NEXIS).articles


def test_an_article_with_only_a_month_is_reported_by_its_line(read_saved):
    text = NEXIS.replace("July 16, 2024 Tuesday 08:00 AM GMT, Late Edition", "July 2024")

    [skip] = read_saved(text).skipped

    assert (skip.reason, skip.detail) == ("unreadable date", "July 2024")
    assert text.splitlines()[skip.line - 1] == "Tolls & fares rise"


def test_a_table_that_quotes_an_export_is_a_table(read_saved):
    table = 'title,date,text\nFog,2024-07-15,"Gone.\nEnd of Document\n"\n'
    assert read_saved(table).format == "article table"


@pytest.mark.parametrize(
    "content", [*map(EXPORTS.get, BY_NAME), word_document(NEXIS)], ids=[*BY_NAME, "Word"]
)
def test_an_export_past_the_limit_is_refused(read_saved, monkeypatch, content):
    monkeypatch.setattr(limits, "EXPORT_BYTES", 100)
    with pytest.raises(InputError, match="over the limit"):
        read_saved(content)
