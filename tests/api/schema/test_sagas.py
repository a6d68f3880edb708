"""Sagas and developments in GraphQL, on the sample news."""

from datetime import datetime

import pytest

from storyline.api.schema import execute
from storyline.cli.serve import SAMPLE
from tests.newsroom import Newsroom

DEVELOPMENT = "id at headline weight articleCount outletCount"


@pytest.fixture(scope="module")
def sample(shared_graph):
    newsroom = Newsroom(shared_graph, None)
    newsroom.wipe()
    newsroom.ingest(str(SAMPLE), "sample")
    return newsroom


@pytest.fixture(scope="module")
def wreck(sample):
    """The id of the saga of the ship that hit the bridge."""
    return sample.ask('{ sagas(search: "Corvina Star") { nodes { id } } }')["sagas"]["nodes"][0][
        "id"
    ]


def saga(sample, id, fields):
    return sample.ask(f"query ($id: ID!) {{ saga(id: $id) {{ {fields} }} }}", id=id)["saga"]


def ids(nodes):
    return [node["id"] for node in nodes]


def test_every_chain_is_in_one_saga_whose_figures_add_up(sample):
    found = sample.ask("""{
        chains { totalCount }
        sagas(first: 1000) { nodes {
            id salience chainCount articleCount coverage { count }
            chains(first: 100) { nodes { salience saga { id } } } articles { totalCount }
        } }
    }""")

    sagas = found["sagas"]["nodes"]
    assert sum(each["chainCount"] for each in sagas) == found["chains"]["totalCount"] > len(sagas)
    assert sagas == sorted(sagas, key=lambda each: -each["salience"])
    for each in sagas:
        chains = each["chains"]["nodes"]
        assert [chain["saga"]["id"] for chain in chains] == [each["id"]] * each["chainCount"]
        assert each["salience"] == pytest.approx(sum(chain["salience"] for chain in chains))
        assert each["articleCount"] == each["articles"]["totalCount"]
        assert each["articleCount"] == sum(day["count"] for day in each["coverage"])


def test_an_edge_between_chains_reads_the_same_from_both_ends(sample):
    chains = sample.ask("""{ chains(first: 1000) { nodes {
        id began saga { id } related { direction kind score terms chain { id began saga { id } } }
    } } }""")["chains"]["nodes"]

    edges = {"EARLIER": set(), "LATER": set()}
    for chain in chains:
        for edge in chain["related"]:
            ends = [edge["chain"], chain]
            earlier, later = ends if edge["direction"] == "EARLIER" else ends[::-1]
            assert earlier["began"] <= later["began"] and earlier["saga"] == later["saga"]
            edges[edge["direction"]].add((earlier["id"], later["id"], edge["kind"], *edge["terms"]))

    assert edges["EARLIER"] == edges["LATER"] != set()


def test_a_timeline_runs_in_order_and_its_key_developments_include_the_heaviest(sample, wreck):
    fields = f"""
        developments(first: 100) {{ totalCount nodes {{ {DEVELOPMENT} }} }}
        heaviest: developments(orderBy: WEIGHT, first: 1) {{ nodes {{ id }} }}
        keyDevelopments(first: 3) {{ id }}
    """
    found = saga(sample, wreck, fields)

    every, key = found["developments"]["nodes"], ids(found["keyDevelopments"])
    assert len(every) == found["developments"]["totalCount"] > len(key) == 3
    assert every == sorted(every, key=lambda each: each["at"])
    assert key == [id for id in ids(every) if id in key]
    assert ids(found["heaviest"]["nodes"])[0] in key


def test_a_development_is_dated_by_its_first_report_which_leads_back_to_it(sample, wreck):
    fields = f"""developments {{ nodes {{
        {DEVELOPMENT} saga {{ id }} arrivals {{ outlet first }}
        firstReport {{ id outlet development {{ id }} saga {{ id }} }}
        articles {{ totalCount }} reports: articles(role: REPORT) {{ nodes {{ id title }} }}
    }} }}"""

    for each in saga(sample, wreck, fields)["developments"]["nodes"]:
        first, reports = each["firstReport"], each["reports"]["nodes"]
        assert first["development"]["id"] == each["id"]
        assert first["saga"] == each["saga"] == {"id": wreck}
        assert first["id"] in ids(reports)
        assert each["articles"]["totalCount"] == each["articleCount"]
        assert len(each["arrivals"]) == each["outletCount"] >= 2
        assert {"outlet": first["outlet"], "first": True} in each["arrivals"]


def test_a_period_narrows_a_timeline(sample, wreck):
    every = saga(sample, wreck, "developments(first: 100) { nodes { id at } }")
    every = every["developments"]["nodes"]
    start = every[2]["at"]

    later = saga(sample, wreck, f'keyDevelopments(during: {{from: "{start}"}}, first: 99) {{ id }}')

    assert ids(later["keyDevelopments"]) == ids(each for each in every if each["at"] >= start)


def test_a_saga_is_found_by_a_chain_an_entity_or_node(sample, wreck):
    found = saga(sample, wreck, "chains { nodes { id } } developments { nodes { id } }")
    chain, development = found["chains"]["nodes"][-1], found["developments"]["nodes"][0]

    nodes = sample.ask(
        "query ($ids: [ID!]!) { nodes(ids: $ids) { __typename } }",
        ids=[wreck, development["id"], chain["id"]],
    )["nodes"]
    named = sample.ask('{ sagas(entity: "Corvina Star") { nodes { id } } }')["sagas"]["nodes"]

    assert [node["__typename"] for node in nodes] == ["Saga", "Development", "Chain"]
    assert saga(sample, chain["id"], "id") == named[0] == {"id": wreck}
    assert saga(sample, "nothing", "id") is None


@pytest.mark.parametrize(
    "order", ["SALIENCE", "PERIOD_SALIENCE", "HOTNESS", "ARTICLES", "DURATION", "NEWEST", "OLDEST"]
)
def test_pages_of_sagas_have_each_once_in_any_order(sample, order):
    query = f"""query ($after: String) {{
        sagas(orderBy: {order}, during: {{from: "2024-05-12T00:00"}}, first: 9, after: $after) {{
            totalCount nodes {{ id ended }} pageInfo {{ hasNextPage endCursor }}
        }}
    }}"""
    pages = [sample.ask(query)["sagas"]]
    while pages[-1]["pageInfo"]["hasNextPage"]:
        pages.append(sample.ask(query, after=pages[-1]["pageInfo"]["endCursor"])["sagas"])

    sagas = [each for page in pages for each in page["nodes"]]
    assert len(set(ids(sagas))) == len(sagas) == pages[0]["totalCount"] > 9
    assert all(datetime.fromisoformat(each["ended"]).day >= 12 for each in sagas)


def test_an_entity_s_timeline_is_that_of_the_entity_as_a_subject(sample):
    found = sample.ask("""{
        entity(name: "Norvik Bank") { developments { nodes { id headline } } }
        developments(subject: {entity: "Norvik Bank"}, orderBy: OLDEST) { nodes { id headline } }
    }""")

    assert found["entity"]["developments"] == found["developments"]
    assert any("Norvik" in each["headline"] for each in found["developments"]["nodes"])


def test_a_saga_is_a_subject_for_hotness_and_dossiers(sample, wreck):
    size = saga(sample, wreck, "articleCount")["articleCount"]
    sample.ask(
        'mutation ($id: String!) { saveDossier(name: "Wreck", included: {sagas: [$id]}) { name } }',
        id=wreck,
    )

    for subject in ({"saga": wreck}, {"dossier": "Wreck"}):
        days = sample.ask(
            "query($s: Subject) { hotness(subject: $s, counting: {fewestPerOutlet: 0}) { count } }",
            s=subject,
        )["hotness"]
        assert sum(day["count"] for day in days) == size


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ('{ keyDevelopments(subject: {saga: "nothing"}) { id } }', "NOT_FOUND"),
        ('{ keyDevelopments(subject: {development: "nothing"}) { id } }', "NOT_FOUND"),
        ('{ sagas(collection: "nothing") { totalCount } }', "NOT_FOUND"),
        ("{ keyDevelopments(first: -1) { id } }", "BAD_INPUT"),
    ],
)
def test_a_mistake_is_an_error_and_not_an_empty_list(sample, query, code):
    [error] = execute(sample.graph, query, {})["errors"]

    assert error["extensions"]["code"] == code
