import pytest

from storyline.graph import sequels
from storyline.jobs.upkeep.rebuild import rebuild
from tests.newsroom import hour, sample_rows, url


def returns(news):
    """Each edge as "later chain < earlier chain", with its evidence."""
    shapes = news.chains()
    rows = news.cypher("MATCH (a)-[r:RESURGES]->(b) RETURN a.id, b.id, properties(r)")
    return {f"{shapes[later]} < {shapes[earlier]}": edge for later, earlier, edge in rows}


def headlines(news, pages):
    """`{0: ["A title"]}` is a page at hour 0 with one article."""
    rows = [
        (hour(n).isoformat(), position, title, url("-".join(filter(str.isalpha, title.split()))))
        for n, titles in pages.items()
        for position, title in enumerate(titles)
    ]
    news.ingest(news.table(("timestamp", "position", "title", "link"), rows), "pages")


def test_a_link_that_leaves_the_page_and_returns_takes_up_its_last_life(news):
    news.pages({0: ["dam"], 1: ["opera"], 2: ["dam"], 3: ["tax"], 4: ["golf"], 5: ["dam"]})
    found = returns(news)
    assert found.keys() == {"2:dam < 0:dam", "5:dam < 2:dam"}
    edge = found["5:dam < 2:dam"]
    assert (edge["score"], edge["sharedArticles"], edge["gapHours"]) == (1, 1, 3)
    assert "dam" in " ".join(edge["terms"])


def test_a_cluster_takes_up_the_chain_that_it_shares_most_with_however_old(news):
    news.pages({0: ["a b", "c d"], 1: ["x"], 9000: ["y"]})
    news.pages({9001: ["e a b c"]})
    [(pair, edge)] = returns(news).items()
    assert (pair, edge["sharedArticles"]) == ("9001:e < 0:a", 2)


def test_a_story_on_both_sides_of_a_gap_has_not_come_back(news):
    first, second = "Dam bursts above Lorn Valley", "Lorn Valley counts cost after dam bursts"
    headlines(news, {0: [first], 1: [first], 2: [first], 40: [second], 41: [second]})
    assert not returns(news)


def test_another_article_on_the_same_event_brings_a_story_back(news):
    first, second = "Dam bursts above Lorn Valley", "Lorn Valley counts cost after dam bursts"
    headlines(news, {0: [first], 1: ["Bank holds rates"], 2: [second]})
    [edge] = returns(news).values()
    assert edge["sharedArticles"] == 0
    assert "Lorn Valley" in edge["terms"]


def test_a_digest_revives_nothing(news):
    digest = "Dam bursts, bank holds rates and more top headlines"
    headlines(news, {0: [digest], 1: ["Ferry crews strike"], 2: [digest]})
    assert news.cypher("MATCH (a:Article {kind: 'digest'}) RETURN count(a)") == [(1,)]
    assert not returns(news)


def test_a_late_edition_that_joins_two_lives_moves_the_edge_of_a_third(news):
    news.pages({0: ["dam"], 1: ["x"], 3: ["dam"], 4: ["y"], 2000: ["golf"], 2001: ["dam"]})
    news.pages({1: ["dam"]}, replace_pages=True)
    assert returns(news).keys() == {"2001:dam < 0:dam 1:dam 3:dam"}
    assert news.cypher("MATCH (d:Document) WHERE NOT ()-->(d) RETURN d") == []


def test_collections_do_not_revive_each_other(news):
    news.pages({0: ["dam"], 1: ["x"]}, "one")
    news.pages({2: ["y"], 3: ["dam"]}, "other")
    assert not returns(news)


def test_the_sample_gives_the_same_edges_when_rebuilt(news):
    news.articles(sample_rows())
    whole = returns(news)
    assert any("Herring Girl" in " ".join(edge["terms"]) for edge in whole.values())

    news.change("MATCH ()-[r:RESURGES]->() DELETE r")
    rebuild(news.graph)
    assert returns(news) == whole


def test_the_next_job_finishes_what_a_killed_one_left(news, monkeypatch, as_large_job):
    def killed(*_):
        raise KeyboardInterrupt

    as_large_job()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(sequels, "replace", killed)
        news.pages({0: ["dam"], 1: ["x"], 2: ["dam"]})
    assert not returns(news)
    news.pages({0: ["y"]}, "other")
    assert returns(news).keys() == {"2:dam < 0:dam"}
