import sys
from datetime import date

import pytest

from storyline.errors import InputError
from storyline.graph import chain_ids, dump
from storyline.jobs.collect.sources import add_sources
from storyline.jobs.collection_options import CollectionOptions
from storyline.jobs.edit import corrections
from storyline.jobs.upkeep.check import check
from storyline.jobs.upkeep.rebuild import rebuild
from storyline.jobs.upkeep.remove import remove
from tests.graphs import contents, differences
from tests.newsroom import sample_rows, url
from tests.website import feed

SECOND_DAY = date(2024, 5, 7)  # from hour 24


def resolved(news, id):
    return chain_ids.resolve(news.graph.read, id)[1]


def assert_sound(news):
    found = check(news.graph)
    assert (found.damage, found.work_is_owed, found.removing) == ([], False, {})


@pytest.mark.parametrize("choices", [CollectionOptions(), CollectionOptions("Asia/Tokyo", 48, 96)])
def test_what_stays_is_what_the_newer_news_alone_would_give(news, choices):
    cut = "2024-05-10T15" if choices.timezone else "2024-05-11"
    news.articles([row for row in sample_rows() if row[0] >= cut], choices=choices)
    expected = news.state()
    news.wipe()
    news.articles(sample_rows(), choices=choices)
    members = "MATCH (c:Chain)-[:COVERS]->(a) RETURN c.id, collect(a.id)"
    before = dict(news.cypher(members))

    remove(news.graph, None, date(2024, 5, 11))

    assert news.state() == expected
    assert_sound(news)
    after = {id: set(articles) for id, articles in news.cypher(members)}
    listed = set().union(*after.values())
    survivors = {id: articles for id, articles in before.items() if listed.intersection(articles)}
    assert any(not listed.issuperset(articles) for articles in survivors.values())
    assert all(
        after[resolved(news, id)].intersection(articles) for id, articles in survivors.items()
    )
    rebuild(news.graph)
    assert {id: set(articles) for id, articles in news.cypher(members)} == after


def test_a_chain_that_loses_its_beginning_keeps_its_ids(news):
    news.pages({22: ["a", "b", "old"], 23: ["a b c d e"], 24: ["c d", "e"], 25: ["d f"]})
    chain, gone = news.chain_of("22:a"), news.chain_of("22:old")

    remove(news.graph, "pages", SECOND_DAY)

    assert news.chains()[chain] == "24:c 25:d"
    assert news.shapes() == ["24:c 25:d", "24:e"]
    assert chain_ids.named(news.graph.read, [gone]) == []
    titles = news.cypher("MATCH (a:Article) RETURN a.title ORDER BY a.title")
    assert [title[-1] for (title,) in titles] == list("cdef")
    assert_sound(news)


def test_a_removed_chain_does_not_name_one_that_lists_its_article_again(news):
    news.pages({22: ["a"], 23: ["b"], 24: ["a"]})
    later = news.chain_of("24:a")

    remove(news.graph, "pages", SECOND_DAY)

    assert news.chains() == {later: "24:a"}
    assert_sound(news)


def test_corrections_of_what_stays_still_hold(news):
    news.pages({23: ["a b", "c", "d", "x y"], 24: ["b", "c", "m", "e z"], 25: ["e z"]})
    corrections.merge_chains(news.graph, news.chain_of("23:a"), news.chain_of("23:c"))
    corrections.merge_chains(news.graph, news.chain_of("23:d"), news.chain_of("23:x"))
    corrections.move_article(news.graph, url("m"), news.chain_of("23:a"))
    corrections.detach_article(news.graph, url("y"))
    detached = corrections.detach_article(news.graph, url("z"))

    remove(news.graph, "pages", SECOND_DAY)
    rebuild(news.graph)

    assert news.shapes() == ["24:b 24:c", "24:e 25:e"]
    assert news.cypher("MATCH (s)-[:CONTAINS]->({title: 'Story m'}) RETURN s.headline") == [
        ("Story b",)
    ]
    assert news.cypher("MATCH (x:Correction) RETURN count(x)") == [(3,)]
    corrections.undo(news.graph, detached)
    assert_sound(news)


def test_a_collection_goes_and_what_another_shares_stays(news, site):
    shared = sample_rows()[:40]
    news.articles(shared, "kept")
    alone = news.state()
    names = "MATCH (a)-[m:MENTIONS]->() UNWIND m.texts AS text RETURN a.id, text"
    mentioned = sorted(news.cypher(names))
    news.articles(sample_rows()[20:90], "gone")
    site.pages["/feed"] = feed("Okapi")
    add_sources(news.graph, site.url + "/feed", "gone", trusted=True)

    remove(news.graph, "gone", None)

    assert news.state() == alone
    assert sorted(news.cypher(names)) == mentioned
    assert not [line for line in contents(news.graph) if "'gone'" in line]
    assert news.cypher("MATCH (n:Entity|Outlet) WHERE NOT (n)<--(:Article) RETURN n") == []
    assert_sound(news)
    assert news.articles(sample_rows()[20:90], "gone").tallies[0].new_articles == 70


def test_only_decisions_about_entities_outlast_every_collection(furnished):
    remove(furnished.graph, "news", None)
    remove(furnished.graph, "pages", None)

    assert furnished.cypher("MATCH (n) WHERE NOT (n:Meta OR n:Change) RETURN n.name") == [
        ("Our own name",)
    ]
    assert_sound(furnished)


def test_a_collection_that_loses_all_its_news_keeps_its_topics(furnished):
    remove(furnished.graph, None, date(2030, 1, 1))

    assert furnished.cypher("MATCH (n:Article|Chain|TopicDay|Theme) RETURN n") == []
    assert_sound(furnished)
    furnished.articles(sample_rows())
    assert furnished.cypher("MATCH (t:Topic)-[:MEASURED]->() RETURN DISTINCT t.name") == [
        ("Measles",)
    ]


def test_an_interrupted_removal_must_be_finished_before_another(furnished, cli):
    def interrupt(step, *_):
        if step.startswith("Removing editions"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        remove(furnished.graph, "news", date(2024, 5, 11), interrupt)
    furnished.pages({4: ["g"]})

    command = "`storyline remove --collection news --before 2024-05-11`"
    code, said, _ = cli("check")
    assert code == 0 and command in said
    with pytest.raises(InputError, match=command):
        remove(furnished.graph, "pages", None)
    assert cli("remove", "-c", "news", "--before", "2024-05-11", "--yes")[0] == 0
    assert_sound(furnished)


def test_nothing_goes_without_a_yes(news, cli, monkeypatch):
    news.pages({23: ["a", "b"], 24: ["b"]})
    before = contents(news.graph)

    code, said, problem = cli("remove", "--before", "2024-05-07")

    assert code == 1 and "pass --yes" in problem
    assert said.splitlines() == [
        "To remove from pages: the news before 2024-05-07 (UTC)",
        "  1 article, 1 edition, 1 chain",
        "  the earlier part of 1 more chain",
    ]
    assert "Say what to remove" in cli("remove", "--yes")[2]
    assert 'no collection ""' in cli("remove", "-c", "", "--yes")[2]
    assert (
        cli("remove", "--before", "2020-01-01")[1] == "There is no news from before 2020-01-01.\n"
    )
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(sys.stdin, "readline", lambda: "\n")
    assert cli("remove", "-c", "pages")[0] == 1
    assert differences(before, contents(news.graph)) == []
    monkeypatch.setattr(sys.stdin, "readline", lambda: "y\n")
    assert cli("remove", "-c", "pages")[0] == 0
    assert dump.is_empty(news.graph.read)
