from datetime import UTC, datetime

from storyline.jobs.collect.sources import add_sources
from storyline.jobs.collect.watch import Watcher
from tests.explorer.html import Page
from tests.website import feed


def test_a_failing_source_is_listed_first_with_its_problem(set_up, site, http):
    news = set_up(host_seconds=0)
    for path in ("/a", "/b"):
        site.pages[path] = feed("Okapi", day=f"{datetime.now(UTC):%F}")
        add_sources(news.graph, site.url + path, trusted=True)
    site.pages["/b"] = 500, {}, ""
    news.change("MATCH (s:Source) SET s.nextPoll = datetime() - duration('PT1S'), s.name = '<b>'")
    Watcher(news.graph, print, print).once()

    page = Page(http, "/sources")

    assert page.texts("td .tag") == ["failing", "ok"]
    assert page.texts("td:first-child > b") == ["<b>", "<b>"]
    assert "500" in page.text(".cause")
    assert [row["url"] for row in page.rows()] == [f"{site.url}/b", f"{site.url}/a"]
