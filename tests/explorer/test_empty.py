"""Before there is any news, and when there is next to none."""

import pytest

from tests.explorer.html import Page

SECTIONS = "/", "/sagas", "/hot", "/entities", "/themes", "/compare", "/search"


def test_one_article_is_enough_for_every_page(news, http):
    news.articles([("2024-05-06T08:00:00Z", "Okapi born at zoo", "", "")])
    [chain] = news.chains()

    assert Page(http, f"/story/{chain}").text("h1") == Page(http, "/").text(".ranked h3")
    assert Page(http, f"/saga/{chain}").text("h1") == Page(http, "/?by=saga").text(".ranked h3")
    for address, words in {
        "/hot": "needs a week of history",
        "/hot?subject=giraffe": "No article is on this subject",
        "/compare": "reported by two outlets",
        "/compare?subject=okapi": "No outlet has an article",
        "/themes": "no themes yet",
        "/search?q=giraffe": "look among the articles",
        f"/story/{chain}?since=2025-01-01": "no front page in this period",
    }.items():
        assert words in Page(http, address).text(".empty")
    assert "None on these days." in Page(http, "/entities").texts(".note")


@pytest.mark.usefixtures("news")
def test_an_empty_graph_says_how_to_fill_it(tab):
    for address in SECTIONS:
        tab.goto(address)
        assert tab.inner_text(".empty code").startswith("storyline watch https://")
    tab.goto("/sources")
    assert "storyline source add" in tab.inner_text(".empty")
    tab.goto("/console")
    assert '"nodes": []' in tab.inner_text("#result")
