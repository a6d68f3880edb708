CHAIN = "query ($id: ID!) { chain(id: $id) { id formerIds } }"
NODE = "query ($id: ID!) { node(id: $id) { ... on Article { title } } }"


def test_an_id_stays_as_its_chain_grows_either_way(news):
    news.pages({5: ["a"]})
    cited = news.chain_of("5:a")

    news.pages({6: ["b a"], 7: ["b"]})
    news.pages({3: ["c"], 4: ["c a"]})

    assert news.chains() == {cited: "3:c 4:c 5:a 6:b 7:b"}


def test_the_oldest_id_survives_a_merge_and_the_other_still_resolves(news):
    news.pages({0: ["a"], 1: ["b", "a"]})
    older, younger = news.chain_of("0:a"), news.chain_of("1:b")

    news.pages({2: ["b a"]})

    assert news.ask(CHAIN, id=younger)["chain"] == {"id": older, "formerIds": [younger]}


def test_an_id_goes_back_to_its_chain_when_a_merge_proves_false(news):
    news.pages({0: ["a"], 1: ["b", "a"]})
    older, younger = news.chain_of("0:a"), news.chain_of("1:b")
    news.pages({2: ["b a"]})

    news.pages({2: ["b", "a"]})

    assert news.chains() == {older: "0:a 1:a 2:a", younger: "1:b 2:b"}


def test_an_id_whose_article_left_the_page_resolves_once_it_is_back(news):
    news.pages({0: ["a", "b"]})
    cited = news.chain_of("0:b")

    news.pages({0: ["a"]})
    assert news.ask(NODE, id=cited)["node"] == {"title": "Story b"}

    news.pages({1: ["a b"]})
    assert news.ask(CHAIN, id=cited)["chain"]["id"] == news.chain_of("0:a")


def test_collections_share_articles_but_not_chains(news):
    news.pages({0: ["a"], 1: ["a"]}, "one")
    news.pages({0: ["a"], 1: ["a"]}, "other")

    assert news.shapes() == ["0:a 1:a", "0:a 1:a"]
    assert news.cypher("MATCH (a:Article) RETURN COUNT { (a)-[:IN]->() }") == [(2,)]
