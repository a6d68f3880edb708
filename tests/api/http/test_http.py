import os

import httpx
import psutil
import pytest
from gql import Client, gql
from gql.transport.httpx import HTTPXTransport
from graphql import get_introspection_query
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from storyline.api.http.access import Access
from storyline.errors import InputError
from storyline.graph.server.processes import is_alive, wait_until
from storyline.settings import Settings

COUNT = "{ chains { totalCount } }"
BEARER = {"Authorization": "Bearer open sesame"}


def post(address, query, **options):
    return httpx.post(address, json={"query": query}, timeout=60, **options)


def code(response):
    [error] = response.json()["errors"]
    return error["extensions"]["code"]


def test_the_api_sees_what_another_process_ingests(news, address):
    assert post(address, COUNT).json() == {"data": {"chains": {"totalCount": 0}}}

    assert news.run("ingest", news.page_file({0: ["a", "b"]})).returncode == 0

    assert post(address, COUNT).json() == {"data": {"chains": {"totalCount": 2}}}


def test_health_introspection_and_graphiql_answer(address):
    assert httpx.get(address.replace("graphql", "healthz")).json() == {"status": "ok"}
    assert "errors" not in post(address, get_introspection_query(type_depth=30)).json()
    assert "GraphiQL" in httpx.get(address, headers={"Accept": "text/html"}).text


def test_every_audit_of_graphql_http_passes(address, node):
    results = node("audit.mjs", address)

    assert len(results) >= 61
    assert [result for result in results if result["status"] != "ok"] == []


def test_the_gql_client_pages_through_the_chains(news, address):
    news.pages({0: list("abcde")})
    client = Client(transport=HTTPXTransport(address), fetch_schema_from_transport=True)
    request = gql(
        """query ($after: String) { chains(first: 2, after: $after) {
            edges { node { headline } } pageInfo { hasNextPage endCursor }
        } }"""
    )

    headlines, info = [], {"hasNextPage": True, "endCursor": None}
    with client as session:
        while info["hasNextPage"]:
            request.variable_values = {"after": info["endCursor"]}
            edges, info = session.execute(request)["chains"].values()
            headlines += [edge["node"]["headline"] for edge in edges]

    assert sorted(headlines) == [f"Story {name}" for name in "abcde"]


@pytest.mark.parametrize(
    "body",
    [
        b"[]",
        b"null",
        b"\xff",
        b'{"query": 1}',
        b'{"query": "\\ud800"}',
        b"[" * 100_000,
        b'{"query": ""}',
    ],
    ids=lambda body: repr(body[:20]),
)
def test_a_body_that_is_no_request_gets_a_coded_error(address, body):
    response = httpx.post(address, content=body, headers={"Content-Type": "application/json"})

    assert (response.status_code, code(response)) == (400, "BAD_QUERY")


def test_a_mutation_needs_the_token(news, address):
    news.pages({0: ["a", "b"]})
    one, other = news.chains()
    merge = (
        f'mutation {{ mergeChains(one: "{one}", other: "{other}") {{ chain {{ cardinality }} }} }}'
    )

    assert code(post(address, merge)) == "FORBIDDEN"
    assert code(post(address, merge, headers={"Authorization": "Bearer guess"})) == "FORBIDDEN"
    assert code(post(address, merge, auth=("", "open sesame"))) == "FORBIDDEN"
    assert httpx.get(address, params={"query": merge}, headers=BEARER).status_code == 405
    assert len(news.chains()) == 2

    merged = post(address, merge, headers=BEARER).json()
    assert merged == {"data": {"mergeChains": {"chain": {"cardinality": 2}}}}


def test_a_request_for_another_host_name_is_refused(address):
    assert post(address, COUNT, headers={"Host": "elsewhere.example"}).status_code == 400
    assert post(address, COUNT, headers={"Host": "localhost:8000"}).is_success


def test_only_its_own_pages_and_the_listed_origins_may_ask(address):
    same_origin = address.removesuffix("/graphql")
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }

    assert post(address, COUNT, headers={"Origin": same_origin}).is_success
    listed = post(address, COUNT, headers={"Origin": "https://app.example"})
    assert listed.headers["Access-Control-Allow-Origin"] == "https://app.example"
    assert httpx.options(address, headers={"Origin": "https://app.example", **asking}).is_success
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert post(address, COUNT, headers={"Origin": origin}).status_code == 403
        with pytest.raises(InvalidStatus, match="403"):
            connect(address.replace("http", "ws"), origin=origin, proxy=None).close()


def test_an_oversized_body_is_refused(address):
    assert post(address, " " * 1_100_000 + COUNT).status_code == 413


def test_beyond_loopback_reading_needs_the_token_unless_it_is_public():
    with pytest.raises(InputError, match="STORYLINE_TOKEN, or pass --public"):
        Access.of(Settings(), "0.0.0.0", public=False)

    private, public = (
        Access.of(Settings(token="t"), "0.0.0.0", is_public) for is_public in (False, True)
    )
    assert (private.may_read(None), private.may_read("Bearer t")) == (False, True)
    assert (public.may_read(None), public.may_write(None)) == (True, False)


def test_workers_behind_a_proxy_need_the_token_for_all_but_health(news, node):
    news.pages({0: ["a"]})
    settings = {"STORYLINE_TOKEN": "open sesame", "STORYLINE_ALLOWED_HOSTS": "news.example"}

    with news.serving("serve", "--workers", "2", env=os.environ | settings) as address:
        root, socket = address.removesuffix("graphql"), address.replace("http", "ws")
        for path in ("", "graphql", "alerts.atom"):
            assert httpx.get(root + path, timeout=60).status_code == 401
        assert httpx.get(root + "healthz").is_success
        assert httpx.get(root + "alerts.atom", auth=("any", "open sesame")).is_success
        answer = {"data": {"chains": {"totalCount": 1}}}
        assert post(address, COUNT, headers=BEARER | {"Host": "news.example"}).json() == answer
        assert node("subscribe.mjs", socket, COUNT, 1, "Bearer guess") == 4403
        assert node("subscribe.mjs", socket, COUNT, 1, "Bearer open sesame") == [answer]


def test_writers_know_of_a_server_until_it_is_killed_and_its_workers_with_it(news):
    news.pages({0: ["a"]})
    with news.serving("serve", "--workers", "2") as address:
        assert post(address, COUNT).is_success
        assert news.graph.is_served()
        server = max(psutil.Process().children(), key=psutil.Process.create_time)
        workers = server.children()
        server.kill()

        assert workers and wait_until(lambda: not any(map(is_alive, workers)), 60)
