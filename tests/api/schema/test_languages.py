import csv

import pytest

from tests.newsroom import Newsroom, hour

STORIES = {
    "flood": [
        "Flood closes the Averlund bridge for a second day",
        "Averlund bridge stays closed after the flood",
        "Powódź zamyka most w Averlund na kolejny dzień",
    ],
    "strike": ["Strajk kolejarzy w Averlund trwa już tydzień", "Kolejarze przedłużają swój strajk"],
    "number": ["404"],
}


@pytest.fixture(scope="module")
def news(shared_graph, tmp_path_factory):
    news = Newsroom(shared_graph, tmp_path_factory.mktemp("languages"))
    news.wipe()
    rows = [
        (hour(0).isoformat(), position, title, f"https://outlet{n}.example/{story}", story)
        for position, (story, titles) in enumerate(STORIES.items())
        for n, title in enumerate(titles)
    ]
    news.ingest(news.table(("timestamp", "position", "title", "link", "cluster"), rows), "pages")
    return news


def languages(news, field):
    nodes = news.ask(f"{{ found: {field} {{ nodes {{ language }} }} }}")["found"]["nodes"]
    return sorted(node["language"] or "" for node in nodes)


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("articles", ["", "en", "en", "pl", "pl", "pl"]),
        ('articles(language: "PL")', ["pl", "pl", "pl"]),
        ('articles(language: "en-GB", search: "Averlund")', ["en", "en"]),
        ("chains", ["", "en", "pl"]),
        ('chains(language: "pl", search: "Averlund")', ["pl"]),
        ('chains(language: "ja")', []),
    ],
)
def test_articles_and_chains_are_filtered_by_language(news, field, expected):
    assert languages(news, field) == expected


def test_search_takes_a_language_code_and_says_so_to_a_name(news, cli):
    _, printed, _ = cli("search", "Averlund", "--articles", "--language", "pl")
    assert "2 of 2 articles" in printed
    code, _, error = cli("search", "Averlund", "--language", "Polish")
    assert code
    assert "two letters" in error


def test_the_export_of_articles_has_their_languages(news, cli):
    _, printed, _ = cli("export", "articles")
    found = {row["title"]: row["language"] for row in csv.DictReader(printed.splitlines())}
    assert [found[title] for title in (*STORIES["flood"], "404")] == ["en", "en", "pl", ""]
