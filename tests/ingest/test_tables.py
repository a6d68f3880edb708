import gzip
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from storyline.errors import InputError
from storyline.model import Article, fingerprint

THREE_ARTICLES = (
    Article(
        fingerprint("harbourpost.example/news/bridge-closes"),
        "https://www.harbourpost.example/news/bridge-closes?utm_source=rss",
        "Harbour bridge closes after crack is found",
        "Engineers saw it on Monday, and buses are diverted.",
        "harbourpost.example",
        datetime(2024, 3, 4, 9, 30, tzinfo=UTC),
    ),
    Article(
        fingerprint("quaytimes.example/cafe-owners"),
        "https://quaytimes.example/cafe-owners",
        "Café owners say “enough” as queues grow",
        "Trade has halved on the Île Verte quay.",
        "quaytimes.example",
        datetime(2024, 3, 5, 14, 5, tzinfo=UTC),
    ),
    Article(
        fingerprint("quaytimes.example/story?id=2"),
        "https://quaytimes.example/story?id=2",
        "Ferry returns, and fares fall",
        "",
        "quaytimes.example",
        datetime(2024, 3, 18, 7, tzinfo=UTC),
    ),
)
SAVED_AS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "empty lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("extension", ["csv", "jsonl", "rss", "atom"])
def test_the_same_news_in_any_format_and_encoding(fixtures, read_saved, extension, saved_as):
    text = (fixtures / f"articles.{extension}").read_text(encoding="utf-8")
    reading = read_saved(SAVED_AS[saved_as](text))
    assert tuple(replace(a, versions=()) for a in reading.articles) == THREE_ARTICLES
    assert (reading.collection, reading.editions, reading.skipped) == ("news", (), ())


@pytest.mark.parametrize("separator", ";\t|")
def test_a_table_as_someone_typed_it(read_saved, separator):
    table = (
        "Cuttings, spring\n;;\nDate ; Time (local); HEADLINE ;Link;\n"
        '04/03/2024;9:30;"No" vote wins, just;tide.example/vote;\n;;;;\n'
        "18/03/2024;;Fog lifts\n"
    )
    vote, fog = read_saved(table.replace(";", separator)).articles
    assert (vote.title, vote.url) == ('"No" vote wins, just', "https://tide.example/vote")
    assert vote.at == datetime(2024, 3, 4, 9, 30, tzinfo=UTC)
    assert (fog.at.day, fog.timing, fog.url, fog.outlet) == (18, "day", None, None)


def test_bad_rows_are_named_by_physical_line_and_the_rest_is_read(read_saved, tmp_path):
    reading = read_saved(
        'date,title\n2024-03-04,"Two\nlines"\nsoon,Fog\n2024-03-04,\n2024-03-04,"Open quote\n'
        '2024-03-04,Rope, sail\n2024-03-04,"Last, but read"\n',
        "news.csv",
    )
    assert [article.title for article in reading.articles] == ["Two lines", "Last, but read"]
    assert [(skip.line, skip.reason) for skip in reading.skipped] == [
        (4, "unreadable date"),
        (5, "no title"),
        (6, "unbalanced quotes"),
        (7, "more cells than the header"),
    ]
    assert str(reading.skipped[0]) == f'{tmp_path / "news.csv"}, line 4: unreadable date ("soon")'


def test_json_records_may_differ_in_keys_and_types(read_saved):
    reading = read_saved(
        '# cuttings\n{"title": "Fog\\ud83d\\u0000", "date": 1709544600000, "url": NaN}\n'
        '{"title": "Cut sho\n'
        '{"publishedAt": "2024-03-04", "headline": 1984, "source": {"name": "Tide"}}\n'
    )
    assert [(a.title, a.at.hour, a.outlet) for a in reading.articles] == [
        ("Fog", 9, None),
        ("1984", 0, "tide"),
    ]
    assert [(skip.line, skip.reason) for skip in reading.skipped] == [(3, "not a JSON object")]


def test_repeats_go_and_an_edit_is_a_version(read_saved):
    rows = [f"2024-03-04,{title},https://tide.example/a\n" for title in ("Fog", "Fog", "Mist")]
    [article] = read_saved("date,title,url\n" + "".join(rows)).articles
    assert (article.title, [v.title for v in article.history]) == ("Mist", ["Fog", "Mist"])


def test_ranked_search_results_are_not_front_pages(read_saved):
    reading = read_saved("rank,published,title\n1,2024-03-04 09:00,Fog\n2,2024-03-01 10:00,Rain\n")
    assert (reading.format, reading.editions) == ("article table", ())


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("date;words\n2024-03-04;Fog\n", 'no title column among "date, words"'),
        ('{"title": "Fog"}\n', 'no date column among "title"'),
        ("date,title\nsoon,Fog\n", "line 2: unreadable date .* nothing else in it can be used"),
    ],
)
def test_a_table_with_nothing_usable_is_refused(read_saved, table, message):
    with pytest.raises(InputError, match=message):
        read_saved(table)
