"""Sagas and developments on the command line, in exports and from Python."""

import csv
import json
from io import StringIO

import networkx as nx
import pytest

import storyline
from storyline.cli.serve import SAMPLE

# The dam's link comes back twice, so its three chains are one saga.
PAGES = {0: ["dam"], 1: ["x"], 2: ["dam"], 3: ["y"], 4: ["dam"]}


@pytest.fixture
def say(cli):
    def run(*arguments):
        code, out, errors = cli(*arguments)
        assert not code, errors
        return out

    return run


def rows(text):
    return list(csv.DictReader(StringIO(text)))


def test_a_timeline_is_the_same_by_words_ids_exports_and_python(news, cli, say):
    news.ingest(str(SAMPLE), "sample")

    every = json.loads(say("timeline", "corvina", "star", "--all", "--json"))
    first, saga = every[0], every[0]["saga"]["id"]

    for name in (saga, first["chain"]["id"], f"saga:{saga}"):
        assert json.loads(say("timeline", name, "--all", "--json")) == every
    assert [
        (row["id"], row["saga"], row["headline"], row["url"], int(row["articles"]))
        for row in rows(say("export", "developments", f"saga:{saga}"))
    ] == [(d["id"], saga, d["headline"], d["firstReport"]["url"], d["articleCount"]) for d in every]
    [exported] = [row for row in rows(say("export", "sagas")) if row["id"] == saga]
    articles = [row for row in rows(say("export", "articles")) if row["saga"] == saga]
    assert (int(exported["developments"]), int(exported["articles"])) == (len(every), len(articles))
    assert {row["development"] for row in articles} - {""} == {each["id"] for each in every}
    with storyline.open() as opened:
        assert opened.timeline("corvina star", limit=None) == every
        assert len(opened.timeline(entity="Norvik Bank", limit=1)) == 1

    assert f"2 of {len(every)} developments" in say("timeline", saga, "-n", 2)
    assert first["firstReport"]["url"] in say("timeline", saga, "--all", "--sources")
    assert first["firstReport"]["url"] in say("show", first["id"])
    late = json.loads(say("timeline", "--since", "2024-05-14", "--json"))
    assert min(each["at"] for each in late) > "2024-05-14"
    news.pages({0: ["a"]})
    assert saga in say("timeline", "corvina")
    assert "No saga in pages" in cli("timeline", "corvina", "-c", "pages")[2]
    assert "try fewer words" in cli("timeline", "okapi")[2]
    assert "one subject" in cli("timeline", "entity:Norvik Bank", "search:measles")[2]


def test_a_saga_is_listed_shown_and_drawn_with_what_led_to_what(news, say):
    news.pages(PAGES)
    dams = [news.chain_of(f"{n}:dam") for n in (0, 2, 4)]

    sagas = json.loads(say("top", "--by", "saga", "--json"))
    say("export", "saga", sagas[0]["id"], "-o", news.folder / "dam.graphml")

    assert [saga["chainCount"] for saga in sagas] == [3, 1, 1]
    assert "resurgence of 2" in say("show", sagas[0]["id"])
    assert f"Saga {sagas[0]['id']}, of 3 chains" in say("show", dams[0])
    assert sorted(nx.read_graphml(news.folder / "dam.graphml").edges(data="kind")) == sorted(
        [(dams[0], dams[1], "resurgence"), (dams[1], dams[2], "resurgence")]
    )


def test_sagas_are_corrected_by_the_same_commands_as_chains(news, say):
    news.pages(PAGES)

    def sagas():
        found = json.loads(say("top", "--by", "saga", "--json"))
        return {saga["id"]: (saga["title"], saga["chainCount"]) for saga in found}

    before = sagas()
    dam, x, _ = sorted(before, key=lambda id: before[id])

    say("retitle", dam, "The", "dam")
    say("retitle", news.chain_of("2:dam"), "A second look")
    say("detach", news.chain_of("2:dam"))
    assert "Merged into saga" in say("merge", x, news.chain_of("3:y"))

    after = sagas()
    assert after[dam] == ("The dam", 2) and ("A second look", 1) in after.values()
    assert len(after) == 3
    assert "out of its saga" in say("corrections")
    for correction in json.loads(say("corrections", "--json")):
        say("undo", correction["id"])
    assert sagas() == before
