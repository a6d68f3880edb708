"""What holds for the whole schema: its descriptions, its limits, its errors and its batching."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from storyline.api.execution import executor
from storyline.api.execution.context import Context
from storyline.api.schema import answer, execute, schema
from storyline.cli.serve import SAMPLE
from storyline.graph.connection import Graph
from storyline.graph.queries import collections

EVERYTHING = """query ($n: Int) { chains(first: $n) { totalCount nodes {
    theme { label chains(first: 2) { totalCount } coverage { share } }
    brokenBy feedGaps timeline { at } breakdown { hours } firstArticle { text }
    earlierLives { chain { id } } arrivals { article { title } }
    entities(first: 2) { entity {
        figures(collection: "sample") { salience } chains(first: 1) { nodes { id } }
    } }
    articles(first: 2) { totalCount nodes { copyOf { id } chain { id } entities { count } } }
    lineage { snapshots {
        lead { title } children { id } incoming { id } ancestors(steps: 1) { links { id } }
        edition { next { id } }
    } }
} } }"""


def refusal(news, query, **variables):
    [error] = execute(news.graph, query, variables)["errors"]
    return error["extensions"]["code"], error["message"]


def test_the_committed_schema_is_the_served_one():
    committed = (Path(__file__).parents[3] / "schema.graphql").read_text("utf-8")

    assert committed == f"{schema}\n", "run `make schema`"


def test_every_type_field_argument_and_value_has_a_description():
    parts = {
        name: definition for name, definition in schema._schema.type_map.items() if name[:2] != "__"
    }
    for kinds in (("fields", "values"), ("args",)):
        parts |= {
            f"{name}.{member}": definition
            for name, part in parts.items()
            for kind in kinds
            for member, definition in getattr(part, kind, {}).items()
        }

    assert "Query.chains.first" in parts and "LifeEvent.SPLIT" in parts
    assert [name for name, part in parts.items() if not part.description] == []


def test_the_number_of_cypher_queries_does_not_grow_with_the_page(news, monkeypatch):
    news.ingest(str(SAMPLE), "sample")
    sent, read = [], Graph.read_within

    def counting(self, seconds, query, /, **parameters):
        sent.append(query)
        return read(self, seconds, query, **parameters)

    def queries(size):
        sent.clear()
        assert len(news.ask(EVERYTHING, n=size)["chains"]["nodes"]) == size
        return len(sent)

    monkeypatch.setattr(Graph, "read_within", counting)
    # A loader can fire once more or less, as the answers that lead to it come in another order.
    assert queries(45) <= queries(9) + 6


def test_node_finds_each_type_by_its_id_alone(news):
    news.ingest(str(SAMPLE), "sample")
    labels = ["Chain", "Snapshot", "Article", "Edition", "Entity", "Theme"]
    ids = [news.cypher(f"MATCH (n:{label}) RETURN n.id LIMIT 1")[0][0] for label in labels]

    found = news.ask("query ($ids: [ID!]!) { nodes(ids: $ids) { __typename id } }", ids=[*ids, "x"])

    expected = [{"__typename": label, "id": id} for label, id in zip(labels, ids, strict=True)]
    assert found["nodes"] == [*expected, None]


def test_a_page_stays_put_while_news_arrives(news):
    news.pages({n: [name] for n, name in enumerate("abcd")})
    query = """query ($after: String) { articles(first: 2, after: $after) {
        nodes { title } pageInfo { endCursor }
    } }"""
    cursor = news.ask(query)["articles"]["pageInfo"]["endCursor"]

    news.pages({4: ["e", "f"]})

    rest = news.ask(query, after=cursor)["articles"]["nodes"]
    assert [article["title"] for article in rest] == ["Story b", "Story a"]


def test_queries_that_could_not_be_answered_are_refused_before_they_run(news):
    deep = "{ articles { nodes {" + " chain { firstArticle {" * 10 + " id " + "}" * 23
    aliased = "{" + " ".join(f"a{n}: cursor" for n in range(201)) + "}"
    wide = """query ($n: Int) { chains(first: $n) { nodes { articles(first: $n) { nodes {
        chain { articles(first: $n) { nodes { id } } }
    } } } } }"""
    doubling = "{ ...F0 } fragment F60 on Query { a: cursor }" + " ".join(
        f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }}" for n in range(60)
    )

    assert refusal(news, deep) == ("LIMIT", "The query's depth is 23, and the limit is 20.")
    assert refusal(news, aliased) == ("LIMIT", "The query has 201 aliases, and the limit is 200.")
    assert "cost is 1,001,001,000 items" in refusal(news, wide, n=1000)[1]
    assert news.ask(wide, n=100) == {"chains": {"nodes": []}}
    assert refusal(news, doubling)[0] == "LIMIT"
    assert refusal(news, "{" + "cursor " * 20_000 + "}")[0] == "BAD_QUERY"


def test_an_answer_that_balloons_is_given_up(news, monkeypatch):
    news.pages({n: ["a"] for n in range(50)})
    monkeypatch.setattr(executor, "MAX_VALUES", 10_000)
    circle = "{ chains { nodes {" + " lineage { snapshots { chain {" * 3 + " id " + "}" * 12

    assert refusal(news, circle)[0] == "LIMIT"


def test_a_slow_query_is_stopped_in_neo4j_too(news, monkeypatch):
    endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a * b % 7)"
    with ThreadPoolExecutor(1) as readers:  # leaving this waits for Neo4j to give up
        monkeypatch.setattr("storyline.api.execution.context._READERS", readers)
        monkeypatch.setattr(collections, "overview", lambda run: run(endless))
        context = Context(news.graph, may_write=False, seconds=0.5)

        [error] = asyncio.run(answer(context, "{ collections { name } }"))["errors"]

    assert error["extensions"] == {"code": "TIMEOUT"}


@pytest.mark.parametrize(
    ("fault", "code"),
    [(lambda run: {}["secret"], "INTERNAL"), (lambda run: run("secret"), "DATABASE")],
)
def test_the_servers_own_troubles_go_to_its_log_alone(news, monkeypatch, caplog, fault, code):
    monkeypatch.setattr(collections, "overview", fault)

    with caplog.at_level(logging.WARNING):
        response = asyncio.run(answer(Context(news.graph, False), "{ collections { name } }"))

    assert response["errors"][0]["extensions"] == {"code": code}
    assert "secret" not in str(response) and "secret" in caplog.text


def test_a_query_that_commits_keep_crossing_still_answers_from_one_state(news, monkeypatch):
    news.pages({0: ["a"]})
    overview, writes = collections.overview, []

    def rename():
        with news.graph.writing():
            news.change("MATCH (c:Chain) SET c.headline = c.headline + '!'")

    def crossed(run):
        writes.append(writer.submit(rename))
        if len(writes) < 2:  # the second attempt holds the writer back
            writes[-1].result()
        return overview(run)

    monkeypatch.setattr(collections, "overview", crossed)
    with ThreadPoolExecutor(1) as writer:
        found = news.ask("{ collections { name } chains { nodes { headline } } }")

    assert found["chains"]["nodes"] == [{"headline": "Story a!"}]
    assert news.cypher("MATCH (c:Chain) RETURN c.headline") == [("Story a!!",)]
