"""Neo4j restarts under the commands that run for a long time."""

import asyncio
import os
import signal
from collections import Counter
from contextlib import aclosing

import httpx
from gql import Client, gql
from gql.transport.websockets import WebsocketsTransport

from storyline.jobs.collect.sources import add_sources
from storyline.jobs.upkeep.check import check
from tests.faults import stepping
from tests.faults.outage import await_neo4j, kill_neo4j
from tests.faults.stepping import AFTER_COMMIT, PATIENCE
from tests.graphs import contents, differences
from tests.newsroom import hour
from tests.website import feed

TOKEN = "open sesame"


def restart():
    kill_neo4j()
    await_neo4j()


def test_serve_carries_on_and_a_subscriber_hears_of_each_edition_once(trial):
    news = trial.news
    news.wipe()
    for n in range(4):
        news.pages({n: ["a"]})
    expected = contents(news.graph)
    news.wipe()
    news.pages({0: ["a"]})
    cursor = news.ask("{ cursor }")["cursor"]

    def ask(address, query):
        headers = {"Authorization": f"Bearer {TOKEN}"}
        return httpx.post(address, json={"query": query}, headers=headers, timeout=PATIENCE).json()

    async def listen(address):
        query = gql(f'subscription {{ editions(after: "{cursor}") {{ edition {{ at }} }} }}')
        async with (
            Client(transport=WebsocketsTransport(address.replace("http", "ws"))) as session,
            aclosing(session.subscribe(query)) as messages,
        ):
            heard = []
            for n in 1, 2, 3:
                if n == 2:
                    await asyncio.to_thread(restart)
                await asyncio.to_thread(news.pages, {n: ["a"]})
                heard.append((await anext(messages))["editions"]["edition"]["at"])
            return heard

    with news.serving("serve", env=os.environ | {"STORYLINE_TOKEN": TOKEN}) as address:
        heard = asyncio.run(asyncio.wait_for(listen(address), PATIENCE))
        assert differences(expected, contents(news.graph)) == []
        restart()  # with no subscriber to keep its connections fresh

        follow = 'mutation { follow(kind: SEARCH, target: "story", collection: "pages") { id } }'
        assert "errors" not in ask(address, follow)
        assert ask(address, "{ chains { totalCount } }")["data"]["chains"] == {"totalCount": 1}
        assert httpx.get(address.replace("graphql", "healthz")).status_code == 200

    assert heard == [hour(n).isoformat() for n in (1, 2, 3)]
    assert check(news.graph).damage == []


def test_watch_carries_on_and_stores_the_poll_that_was_interrupted(trial, site, monkeypatch):
    news = trial.news
    monkeypatch.setenv("STORYLINE_HOST_SECONDS", "0")
    site.pages["/feed"] = feed("Okapi", "Bridge", "Ferry")

    def subscribe():
        news.wipe()
        add_sources(news.graph, site.url + "/feed", trusted=True)
        site.requests.clear()

    def news_in_graph():
        """A source records the times of its polls."""
        found = contents(news.graph, counters=False)
        return Counter({line: n for line, n in found.items() if not line.startswith("['Source']")})

    subscribe()
    undisturbed = stepping.run(["watch", "--once"])
    expected = news_in_graph()
    commits = [moment for moment in undisturbed.moments if moment.kind == AFTER_COMMIT]
    subscribe()
    # Articles and chains are stored, but no entity. Which stage writes next differs between runs.
    first = next(moment for moment in commits if moment.statement.startswith("MERGE (c:Collection"))
    trap = stepping.Trap((first, 1), kill_neo4j)

    def at_each(moment, process):
        trap(moment, process)
        if trap.sprung and moment == commits[-1]:  # the poll is on record
            os.kill(process.pid, signal.SIGINT)

    watched = stepping.run(["watch"], at_each)

    assert trap.sprung and watched.code == 0 and "Trying again." in watched.said, watched.said
    assert len(site.asked("/feed")) == 1
    assert news.cypher("MATCH (s:Source) RETURN s.digest IS NULL, s.failures") == [(False, 0)]
    assert differences(expected, news_in_graph()) == []
    assert check(news.graph).damage == []
