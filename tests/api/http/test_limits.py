"""No short query keeps the server from answering others."""

import asyncio
import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx
import pytest
from gql import Client, gql
from gql.transport.exceptions import TransportQueryError
from gql.transport.websockets import WebsocketsTransport
from starlette.testclient import TestClient

from storyline.api.http.access import Access
from storyline.api.http.app import create_app
from storyline.api.schema import execute
from storyline.api.schema.stories import lineage, snapshots

CIRCLE = "snapshots { articles { chains { lineage { snapshots { articles { chain { id } } } } } } }"


def refusal(news, query, **variables):
    [error] = execute(news.graph, query, variables)["errors"]
    return error["extensions"]["code"], error["message"]


def test_lists_without_first_count_towards_the_cost(news, address):
    plain = f'{{ edition(collection: "x") {{ {CIRCLE} }} }}'
    spread = (
        f'{{ node(id: "x") {{ ...on Edition {{ ...F }} }} }} fragment F on Edition {{ {CIRCLE} }}'
    )
    many = """query ($ids: [ID!]!) { nodes(ids: $ids) { ... on Edition {
        snapshots { articles { chains { id } } }
    } } }"""

    async def over_websocket():
        transport = WebsocketsTransport(address.replace("http", "ws"))
        async with Client(transport=transport) as session:
            await session.execute(gql(plain))

    for query in plain, spread:
        [error] = httpx.post(address, json={"query": query}, timeout=60).json()["errors"]
        assert "The query's cost" in error["message"]
    with pytest.raises(TransportQueryError, match="The query's cost"):
        asyncio.run(over_websocket())
    assert refusal(news, many, ids=["x"] * 1000)[0] == "LIMIT"
    assert news.ask(many, ids=["x"]) == {"nodes": [None]}


def test_a_circle_through_a_large_story_is_refused_before_it_is_built(news, monkeypatch):
    news.pages({0: [" ".join(f"a{n}" for n in range(1000))]})
    story = "lineage { snapshots { articles { id } } }"
    [chain] = news.ask(f"{{ chains {{ nodes {{ {story} }} }} }}")["chains"]["nodes"]
    assert len(chain["lineage"]["snapshots"][0]["articles"]) == 1000
    built = []
    monkeypatch.setattr(snapshots, "each", lambda cls, rows: built.append(rows) or [])

    code, message = refusal(
        news, f"{{ articles(first: 1000) {{ nodes {{ chain {{ {story} }} }} }} }}"
    )

    assert code == "LIMIT" and "repeat" in message
    assert built == []


def test_health_and_other_queries_answer_while_an_answer_is_built(news, monkeypatch):
    news.pages({0: ["a"]})
    building, release = Event(), Event()

    def slowly(states, pairs):
        building.set()
        assert release.wait(30)
        return []

    monkeypatch.setattr(lineage, "runs", slowly)
    slow = {"query": "{ chains { nodes { lineage { condensed { segments { id } } } } } }"}
    app = create_app(news.graph, Access(None, True, None, frozenset()))
    with TestClient(app) as client, ThreadPoolExecutor(1) as thread:
        answer = thread.submit(client.post, "/graphql", json=slow)
        assert building.wait(30)

        assert client.get("/healthz").json() == {"status": "ok"}
        assert "cursor" in client.get("/graphql?query={cursor}").json()["data"]

        release.set()
        assert "errors" not in answer.result().json()


def test_a_malformed_cursor_is_a_clear_error(news):
    news.pages({0: ["a", "b"]})
    query = "query ($after: String) { articles(after: $after) { pageInfo { endCursor } } }"
    order, *_ = json.loads(urlsafe_b64decode(news.ask(query)["articles"]["pageInfo"]["endCursor"]))
    values = ["NaN", "Infinity", "1e300", "-1e17", "9" * 5000, "null", "[]"]
    texts = ["[" * 60_000, "{}", "7", f'["{order}", 1, "\\ud800"]', f'["{order}", 1, []]']
    texts += [f'["{order}", {value}, "a"]' for value in values]

    for cursor in "é", "=", "\ud800", *(urlsafe_b64encode(t.encode()).decode() for t in texts):
        assert refusal(news, query, after=cursor)[0] == "BAD_INPUT", cursor[:40]


@pytest.mark.parametrize("id", ["", "[" * 60_000, "\x00", "' OR 1", "é" * 99], ids=len)
def test_an_id_of_any_shape_finds_nothing(news, id):
    news.pages({0: ["a"]})

    found = news.ask("query ($id: ID!) { node(id: $id) { id } chain(id: $id) { id } }", id=id)

    assert found == {"node": None, "chain": None}


def test_a_variable_that_is_not_unicode_is_a_clear_error(news):
    code, message = refusal(news, "query ($id: ID!) { node(id: $id) { id } }", id="\ud800")

    assert code == "BAD_INPUT" and "Unicode" in message
