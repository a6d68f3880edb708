from tests.explorer.html import Page
from tests.jobs.edit.test_cited_ids import LONE, crowd_out, early_news


def test_the_page_of_a_dissolved_chain_shows_its_article(news, http):
    _, lone = early_news(news)
    crowd_out(news)

    assert Page(http, f"/story/{lone}").text("h3") == LONE
