"""The examples in the docs run, and find something in the sample news."""

import re
from pathlib import Path

import pytest
from graphql import parse, validate

from storyline.api.schema import schema
from storyline.cli.serve import SAMPLE
from tests.newsroom import Newsroom

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(language):
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)
        )
    ]


@pytest.fixture(scope="module")
def sample(shared_graph):
    newsroom = Newsroom(shared_graph, None)
    newsroom.wipe()
    newsroom.ingest(str(SAMPLE), "sample")
    return newsroom


@pytest.mark.parametrize("query", examples("graphql"))
def test_graphql_example(sample, query):
    if query.startswith("subscription"):
        assert validate(schema._schema, parse(query)) == []
        return
    for answer in sample.ask(query).values():
        assert answer and (not isinstance(answer, dict) or answer.get("nodes", answer))


@pytest.mark.parametrize("query", examples("cypher"))
def test_cypher_example(sample, query):
    assert sample.cypher(query)


@pytest.mark.parametrize("event", ["SPLIT", "MERGE", "RESURGENCE"])
def test_the_sample_shows_each_turn_a_story_can_take(sample, event):
    chains = sample.ask(f"{{ chains(event: {event}) {{ nodes {{ articleCount }} }} }}")["chains"]

    assert any(chain["articleCount"] >= 5 for chain in chains["nodes"])


def test_the_sample_shows_a_saga_of_several_chains(sample):
    sagas = sample.ask('{ sagas(search: "Corvina Star") { nodes { chainCount } } }')["sagas"]

    assert sagas["nodes"][0]["chainCount"] >= 3


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"]\((?!https?:)([^)#]+)", page.read_text("utf-8"))

    assert [target for target in targets if not (page.parent / target).exists()] == []
