import pytest

from storyline.errors import InputError, NotFoundError
from storyline.jobs.edit.corrections import detach_article, merge_chains, move_article, undo
from storyline.jobs.upkeep.rebuild import rebuild
from tests.newsroom import sample_rows, url

COVERS = "MATCH (:Chain {id: $id})-[:COVERS]->(a) RETURN a.title AS title ORDER BY title"


def test_a_merge_is_a_manual_link_that_survives_ingests_and_rebuilds(news):
    news.pages({0: ["a"], 1: ["a"], 2: ["x"], 3: ["b"]})
    older, younger = news.chain_of("0:a"), news.chain_of("3:b")

    merge_chains(news.graph, younger, older)
    news.pages({4: ["b"]})
    rebuild(news.graph)

    assert news.chains()[older] == "0:a 1:a 3:b 4:b"
    assert news.links()["1:a 3:b"]["kind"] == "manual"
    assert news.cypher("MATCH (c:Chain {id: $id}) RETURN c.formerIds", id=older) == [([younger],)]


def test_two_chains_of_one_edition_can_be_merged(news):
    news.pages({0: ["a", "b"]})

    merge_chains(news.graph, news.chain_of("0:b"), news.chain_of("0:a"))

    assert news.cypher("MATCH (c:Chain) RETURN c.cardinality, c.durationEditions") == [(2, 1)]


def test_detaching_a_stray_article_parts_the_chains_it_joined(news):
    news.pages({0: ["a stray", "b"], 1: ["a", "b stray"]})
    assert len(news.chains()) == 1

    detach_article(news.graph, url("stray"))
    news.pages({2: ["a stray", "b"]})

    assert news.shapes() == ["0:a 1:a 2:a", "0:b 1:b 2:b"]
    assert news.cypher("MATCH (a:Article {title: 'Story stray'}) RETURN COUNT { (a)<--() }") == [
        (0,)
    ]


@pytest.mark.parametrize("name", ["a", "c"])
def test_a_moved_article_changes_chain_and_both_chains_keep_their_ids(news, name):
    news.pages({0: ["a c", "b"], 1: ["a c", "b"]})
    source, target = news.chain_of("0:a"), news.chain_of("0:b")

    move_article(news.graph, url(name), target)
    news.pages({2: ["a c", "b"]})
    rebuild(news.graph)

    [stays] = {"a", "c"} - {name}
    assert news.chains() == {source: f"0:{stays} 1:{stays} 2:{stays}", target: "0:b 1:b 2:b"}
    assert news.cypher(COVERS, id=target) == sorted([(f"Story {name}",), ("Story b",)])


def test_undoing_corrections_brings_back_the_graph_as_it_was(news):
    news.pages({0: ["a c", "> d", "b"], 1: ["a c", "b", "e"], 2: ["e", "f"]})
    expected = news.state(), news.chains()
    made = [
        move_article(news.graph, url("c"), news.chain_of("0:b")),
        detach_article(news.graph, url("a")),
        merge_chains(news.graph, news.chain_of("0:d"), news.chain_of("2:f")),
    ]
    assert news.state() != expected[0]

    for correction in reversed(made):
        undo(news.graph, correction)

    assert (news.state(), news.chains()) == expected


def test_a_move_holds_while_the_tracker_issues_more_editions(news):
    rows = sample_rows()[:100]
    news.articles(rows[:50])
    first, second = news.ask("{ chains(first: 2) { nodes { id firstArticle { id } } } }")["chains"][
        "nodes"
    ]
    article = first["firstArticle"]["id"]

    move_article(news.graph, article, second["id"])
    news.articles(rows[50:])
    rebuild(news.graph)

    found = news.ask(
        "query ($a: ID!, $c: ID!) { article(id: $a) { chain { id } } chain(id: $c) { id } }",
        a=article,
        c=second["id"],
    )
    assert found["article"]["chain"] == found["chain"]


def test_corrections_that_make_no_sense_are_refused(news):
    news.pages({0: ["a"]}, "one")
    news.pages({1: ["b", "a"]}, "other")
    one, other = news.chain_of("0:a"), news.chain_of("1:b")

    with pytest.raises(InputError, match="within one collection"):
        merge_chains(news.graph, one, other)
    with pytest.raises(InputError, match="already one chain"):
        merge_chains(news.graph, one, one)
    with pytest.raises(InputError, match='not in "one"'):
        move_article(news.graph, url("b"), one)
    with pytest.raises(InputError, match="name its collection"):
        detach_article(news.graph, url("a"))
    with pytest.raises(NotFoundError, match="no article"):
        detach_article(news.graph, url("unknown"))
    with pytest.raises(NotFoundError, match="no correction"):
        undo(news.graph, "unknown")
    assert news.cypher("MATCH (x:Correction) RETURN x") == []
