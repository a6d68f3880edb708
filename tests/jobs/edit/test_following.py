"""Follows and dossiers stay with their entity, and never stop an ingest."""

import json
from datetime import timedelta

import pytest

from storyline.graph import alerts, definitions
from storyline.graph.migrations import follows as migration
from storyline.jobs.edit import curate
from storyline.jobs.edit import definitions as defining
from storyline.jobs.edit.definitions import FollowKind
from storyline.jobs.upkeep.rebuild import rebuild
from storyline.jobs.upkeep.remove import remove
from storyline.model import Dossier, Selection, Topic
from storyline.services import entity_lookup
from tests.jobs.pipeline.test_alerts import NOW, raised

SHOWN = """{
    follows { target }
    dossier(name: "File") { included { entities } articles { totalCount } }
}"""


def report(news, name, hours_ago):
    title = f"Mayor {name} opens library number {hours_ago}"
    at = NOW - timedelta(hours=hours_ago)
    summary = f"The mayor, {name}, said that it was a good day."
    news.articles([(at.isoformat(), title, summary, f"https://post.example/{hours_ago}")])
    return title


def shown(news):
    found = news.ask(SHOWN)
    [follow], dossier = found["follows"], found["dossier"]
    assert dossier["included"]["entities"] == [follow["target"]]
    return follow["target"], dossier["articles"]["totalCount"]


@pytest.fixture
def followed(news):
    report(news, "John Smith", 9)
    defining.save_dossier(news.graph, "news", "File", Dossier(Selection(entities=("John Smith",))))
    return defining.follow(news.graph, "news", FollowKind.ENTITY, "John Smith")


@pytest.mark.usefixtures("followed")
def test_renaming_an_entity_twice_loses_nothing(news):
    curate.rename(news.graph, "John Smith", "The Mayor")
    curate.rename(news.graph, "The Mayor", "Our Man")
    title = report(news, "John Smith", 1)

    assert shown(news) == ("Our Man", 2)
    assert raised(news) == [("ARTICLES", title)]
    assert news.cypher("MATCH (a:Alert) RETURN a.subject") == [("entity:Our Man",)]


def test_a_merged_entitys_id_follows_and_dossiers_lead_to_the_one_that_is_left(news, followed):
    id = entity_lookup.require(news.graph.read, "John Smith").id
    report(news, "Peter Jones", 8)
    report(news, "Mary Brown", 7)

    curate.merge(news.graph, "John Smith", "Peter Jones")
    kept = curate.merge(news.graph, "Peter Jones", "Mary Brown")
    curate.rename(news.graph, id, "The Mayor")
    rebuild(news.graph)
    title = report(news, "Mary Brown", 1)

    assert news.ask("query ($id: ID!) { node(id: $id) { id } }", id=id)["node"] == {"id": kept}
    assert defining.follow(news.graph, "news", FollowKind.ENTITY, "The Mayor") == followed
    assert shown(news) == ("The Mayor", 4)
    assert ("ARTICLES", title) in raised(news)


@pytest.mark.usefixtures("followed")
def test_an_entity_that_loses_its_articles_is_followed_again_when_it_is_back(news):
    remove(news.graph, "news", (NOW + timedelta(days=2)).date())
    assert shown(news) == ("John Smith", 0)

    title = report(news, "John Smith", 1)
    assert raised(news) == [("ARTICLES", title)]


@pytest.mark.parametrize("kind", [Topic, Dossier])
def test_deleting_something_ends_its_following_however_that_was_spelled(news, kind):
    report(news, "John Smith", 9)
    defining.save_topic(news.graph, "news", Topic("Straße", ("road",)))
    defining.save_dossier(news.graph, "news", "Straße", Dossier(Selection(terms=("road",))))
    defining.follow(news.graph, "news", FollowKind(kind.__name__.lower()), "STRASSE")

    defining.delete(news.graph, kind, "news", "Straße")

    assert news.ask("{ follows { id } }")["follows"] == []


def test_a_follow_of_something_that_is_gone_stops_neither_ingests_nor_other_alerts(news):
    report(news, "John Smith", 9)
    defining.follow(news.graph, "news", FollowKind.SEARCH, "library")
    with news.graph.transaction() as run:
        for kind in "chain", "dossier", "entity", "topic":
            alerts.follow(run, "news", kind, "gone", "gone", {})

    title = report(news, "John Smith", 1)

    assert raised(news) == [("ARTICLES", title)]


def test_follows_and_dossiers_of_schema_1_are_tied_to_their_entities(news):
    report(news, "John Smith", 9)
    curate.rename(news.graph, "John Smith", "The Mayor")
    with news.graph.transaction() as run:
        follow = alerts.follow(run, "news", "entity", "The Mayor", "The Mayor", {})
        alerts.follow(run, "news", "topic", "STRASSE", "STRASSE", {})
        definitions.save(run, "news", "File", Dossier(Selection(entities=("John Smith",))))

    for _ in range(2):
        with news.graph.transaction() as run:
            migration.migrate(run)
    id = curate.rename(news.graph, "The Mayor", "Our Man")

    assert shown(news) == ("Our Man", 1)
    assert news.cypher("MATCH (f:Follow) RETURN f.id, f.target") == [(follow, id)]
    [(definition,)] = news.cypher("MATCH (d:Dossier) RETURN d.definition")
    assert json.loads(definition)["included"]["entities"] == [id]
