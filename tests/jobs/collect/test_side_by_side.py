"""Ingests into different collections run at the same time."""

from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import pytest

from storyline.graph.connection import connect
from storyline.jobs.collect.ingest import ingest
from storyline.jobs.upkeep.check import check
from storyline.jobs.upkeep.rebuild import rebuild
from tests.newsroom import sample_rows

ROWS = sample_rows()
PATIENCE = 120  # seconds
ARTICLES = "MATCH (a:Article)-[:IN]->(c) RETURN c.name, count(a) ORDER BY c.name"


@pytest.fixture
def other(news):
    with connect(news.graph.settings) as graph:
        yield graph


def test_an_ingest_ends_while_another_collection_s_is_under_way(news, other, as_large_job):
    halfway, go_on = Event(), Event()

    def pause(step, *_):
        if step == "Finding sagas in archive":
            halfway.set()
            assert go_on.wait(PATIENCE)

    as_large_job()
    with ThreadPoolExecutor() as threads:
        long = threads.submit(ingest, other, [news.article_file(ROWS)], "archive", progress=pause)
        assert halfway.wait(PATIENCE)
        news.articles(ROWS[:40])
        assert not long.done()
        go_on.set()
        long.result()

    found = check(news.graph)
    assert (found.damage, found.work_is_owed) == ([], False)
    assert dict(news.cypher(ARTICLES))["news"] == 40


@pytest.mark.parametrize("large", [False, True], ids=["small", "large"])
def test_two_ingests_of_the_same_news_at_once_share_its_articles(news, other, as_large_job, large):
    if large:
        as_large_job()
    file = news.article_file(ROWS)

    with ThreadPoolExecutor() as threads:
        jobs = [threads.submit(ingest, g, [file], n) for g, n in [(news.graph, "a"), (other, "b")]]
        reports = [job.result() for job in jobs]

    total = reports[0].tallies[0].articles
    assert news.cypher(ARTICLES) == [("a", total), ("b", total)]
    found = check(news.graph)
    assert (found.sizes["Article"], found.damage, found.work_is_owed) == (total, [], False)


def test_jobs_on_that_collection_or_on_the_whole_graph_wait(news, other):
    news.articles(ROWS[:20])
    file = news.article_file(ROWS[20:40])

    with ThreadPoolExecutor() as threads:
        with other.writing(["news"]):
            jobs = threads.submit(news.ingest, file, "news"), threads.submit(rebuild, news.graph)
            assert not wait(jobs, timeout=2).done
        for job in jobs:
            job.result()

    assert news.cypher(ARTICLES) == [("news", 40)]
