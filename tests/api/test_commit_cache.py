"""A server keeps stories' entities between queries, and never past a commit."""

import asyncio

import pytest

from storyline.api.execution import commit_cache
from storyline.api.execution.context import Context
from storyline.api.schema import answer
from storyline.graph.queries import entities
from tests.newsroom import sample_rows

QUERY = """{ chains(first: %d) { nodes { entities(first: 3) { count entity { id name } } } }
             sagas(first: 2) { nodes { entities(first: 3) { entity { id name } } } } }"""
HIDE = "mutation ($id: String!) { hideEntity(name: $id) { id } }"


def served(news, chains=3):
    context = Context(news.graph, may_write=False, seconds=60)
    return asyncio.run(answer(context, QUERY % chains))["data"]


@pytest.fixture
def reads(news, monkeypatch):
    """How many chains each read of chains' entities was for."""
    news.articles(sample_rows())
    sizes, of_chains = [], entities.of_chains

    def counted(run, keys, *arguments):
        sizes.append(len(keys))
        return of_chains(run, keys, *arguments)

    monkeypatch.setattr(entities, "of_chains", counted)
    news.graph.clock.tick()
    return sizes


def test_a_later_query_reads_only_the_chains_that_are_new_to_it(news, reads):
    answers = served(news, 2), served(news, 3), served(news, 3)

    assert reads == [2, 1]
    assert answers == tuple(news.ask(QUERY % chains) for chains in (2, 3, 3))


def test_the_query_after_a_commit_shows_it(news, reads):
    before = served(news)
    news.ask(HIDE, id=(id := before["chains"]["nodes"][0]["entities"][0]["entity"]["id"]))

    after = served(news)

    assert id not in str(after)
    assert after == served(news) == news.ask(QUERY % 3)


def test_what_was_read_across_a_commit_is_not_kept(news, reads, monkeypatch):
    counted = entities.of_chains

    def overtaken(*arguments):
        rows = counted(*arguments)
        if len(reads) == 1:
            news.change("MATCH (e:Entity) SET e.name = 'Renamed'", on_clock=True)
        return rows

    monkeypatch.setattr(entities, "of_chains", overtaken)

    for found in served(news), served(news):
        parts = (part for chain in found["chains"]["nodes"] for part in chain["entities"])
        assert {part["entity"]["name"] for part in parts} == {"Renamed"}


def test_a_full_cache_starts_again(news, monkeypatch):
    monkeypatch.setattr(commit_cache, "MOST_ROWS", 6)

    for key, rows in {"a": [1, 2], "b": [3, 4], "c": [5], "too long": [0] * 6}.items():
        commit_cache.keep(news.graph, -1, {key: rows})

    held = [commit_cache.get(news.graph, -1, key) for key in ("a", "b", "c", "too long")]
    assert held == [None, None, [5], None]
