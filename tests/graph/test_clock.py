"""Readers get one state of the graph, and neither side holds the other up for good."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partialmethod
from time import sleep

import neo4j
import pytest

from storyline.api.schema import execute
from storyline.errors import DatabaseError, TooSlowError
from storyline.graph.connection import Graph, connect

COUNT = "MATCH (n:Pair) RETURN count(n) AS n"


@contextmanager
def another_process(news):
    with connect(news.graph.settings) as graph, ThreadPoolExecutor(4) as threads:
        yield graph, threads


def add_pair(graph):
    with graph.transaction(on_clock=True) as run:
        run("CREATE (:Pair), (:Pair)")


def wait_for_writer(news):
    while not news.cypher("MATCH (c:Meta {name: 'clock', state: 'waiting'}) RETURN 1"):
        sleep(0.01)


def test_a_writer_waits_for_a_reader_and_other_readers_go_on(news):
    with another_process(news) as (writer, threads):
        with news.graph.still():
            adding = threads.submit(add_pair, writer)
            wait_for_writer(news)
            assert news.ask("{ chains { totalCount } }") == {"chains": {"totalCount": 0}}
            assert news.cypher(COUNT) == [(0,)]
        adding.result()
    assert news.cypher(COUNT) == [(2,)]


def test_a_reader_that_comes_after_a_waiting_writer_goes_after_it(news):
    def count():
        with news.graph.still():
            return news.cypher(COUNT)

    with another_process(news) as (writer, threads):
        with news.graph.still():
            threads.submit(add_pair, writer)
            wait_for_writer(news)
            later = threads.submit(count)
        assert later.result() == [(2,)]


def test_a_reader_past_its_time_lets_the_writer_by_and_is_told(news):
    with (
        another_process(news) as (writer, _),
        pytest.raises(TooSlowError),
        news.graph.still(0.1),
    ):
        add_pair(writer)
    assert news.cypher(COUNT) == [(2,)]


def test_reading_needs_no_right_to_write(news, monkeypatch):
    read_only = partialmethod(neo4j.Driver.session, default_access_mode=neo4j.READ_ACCESS)
    monkeypatch.setattr(neo4j.Driver, "session", read_only)
    monkeypatch.setattr(Graph, "_on_leader", Graph.read)
    with connect(news.graph.settings) as graph:
        with graph.still():
            assert execute(graph, "{ chains { totalCount } }")["data"]["chains"]["totalCount"] == 0
        with pytest.raises(DatabaseError, match="access mode"):
            add_pair(graph)


def test_held_reads_agree_while_writers_race(news):
    def read_twice(_):
        with news.graph.still():
            return news.cypher(COUNT) == news.cypher(COUNT)

    with another_process(news) as (writer, threads), ThreadPoolExecutor(4) as readers:
        writes = [threads.submit(add_pair, graph) for graph in [writer, news.graph] * 8]
        assert all(readers.map(read_twice, range(40)))
        assert [write.result() for write in writes] == [None] * 16
    assert news.cypher(COUNT) == [(32,)]


@pytest.mark.parametrize("state", ["committing", "waiting"])
def test_a_writer_that_died_blocks_no_reader(news, state):
    add_pair(news.graph)
    news.change("MATCH (c:Meta {name: 'clock'}) SET c.state = $state, c.since = 0", state=state)
    with news.graph.still():
        assert news.ask("{ chains { totalCount } }") == {"chains": {"totalCount": 0}}


def test_a_recent_tick_is_not_used_once_a_commit_is_known_to_be_under_way(news):
    clock = news.graph.clock
    with another_process(news) as (writer, threads):
        before = clock.tick()
        with writer.clock.committing("a writer"):
            assert not clock.is_idle_at(before)
            ticks = [threads.submit(clock.recent_tick) for _ in range(4)]
        assert [tick.result() for tick in ticks] == [before + 1] * 4
