"""Full text and backfill: the jobs that crawl."""

from datetime import date

import pytest

from storyline.errors import InputError
from storyline.jobs.collect.backfill import backfill
from storyline.jobs.collect.full_text import fetch_full_text
from tests.jobs.collect.test_watch import FRONT_PAGE

PARAGRAPH = (
    "Keepers said the calf was standing within the hour, and that visitors will be able to see it "
    "in June. Angela Merkel sent her congratulations, and praised the breeding programme. "
)
PAGE = f"<html><body><nav>Menu Login</nav><article><p>{PARAGRAPH * 3}</p></article></body></html>"


@pytest.fixture
def news(set_up, tmp_path):
    return set_up(host_seconds=0, private_hosts="127.0.0.1")


def publish(news, site, *paths):
    news.articles([("2024-05-06", f"Okapi story {path}", "", site.url + path) for path in paths])


def test_full_text_feeds_search_topics_and_entities_and_outlasts_a_new_version(news, site):
    site.pages["/okapi"] = PAGE
    publish(news, site, "/okapi")

    assert fetch_full_text(news.graph, None, None, 10) == {"fetched": 1}
    news.articles([("2024-05-06T09:00Z", "Okapi is born", "", site.url + "/okapi")])

    found = news.ask(
        """{ articles(search: "breeding") { nodes { title text chain { topics } } }
             entity(name: "Merkel") { articleCount }
             hotness(terms: ["calf"], counting: {fewestPerOutlet: 1}) { count } }"""
    )
    [article] = found["articles"]["nodes"]
    assert article["title"] == "Okapi is born"
    assert article["text"].startswith("Keepers said")
    assert "calf" in article["chain"]["topics"]
    assert (found["entity"], found["hotness"]) == ({"articleCount": 1}, [{"count": 1}])
    assert fetch_full_text(news.graph, None, None, 10) == {}


def test_robots_txt_is_obeyed_after_a_redirect_too(news, site):
    site.pages |= {
        "/robots.txt": "User-agent: *\nDisallow: /*/paid",
        "/a/paid": PAGE,
        "/short": (302, {"Location": "/a/paid"}, ""),
    }
    publish(news, site, "/a/paid", "/short")

    assert fetch_full_text(news.graph, None, None, 10) == {"refused": 2}
    assert site.asked("/a/paid") == []


def test_nothing_is_fetched_from_a_site_whose_robots_txt_is_down(news, site):
    site.pages |= {"/robots.txt": (503, {}, ""), "/okapi": PAGE}
    publish(news, site, "/okapi")

    assert fetch_full_text(news.graph, None, None, 10) == {"put off": 1}
    assert site.asked("/okapi") == []


def test_a_feeds_link_to_a_private_address_is_not_fetched(news, site, set_up):
    publish(news, site, "/okapi")

    assert fetch_full_text(set_up().graph, None, None, 10) == {"refused": 1}
    assert site.asked() == []


def test_a_backfill_waits_out_errors_and_carries_on_where_it_stopped(news, site):
    def run():
        return backfill(news.graph, site.url, (date(2024, 3, 18), date(2024, 3, 19)), 12, "archive")

    hiccups = [(200, {}, FRONT_PAGE), (503, {"Retry-After": "0"}, "")]
    site.pages |= {"/240318/h0000": lambda _: hiccups.pop(), "/240319/h0000": (403, {}, "")}
    with pytest.raises(InputError, match="carry on"):
        run()
    assert news.cypher("MATCH (e:Edition) RETURN count(e)") == [(1,)]

    site.pages |= {"/240319/h0000": FRONT_PAGE, "/240319/h1200": "<html>Busy</html>"}
    done = run()
    assert (done.kept, done.fetched, done.missing, len(done.failures)) == (1, 2, 1, 1)

    site.pages["/240319/h1200"] = FRONT_PAGE
    assert (run().fetched, len(site.asked("/240318/h0000"))) == (1, 2)
