"""Narrowing lists of articles and chains, and outlets."""

import pytest

from storyline.api.schema import execute
from tests.newsroom import Newsroom, hour

BBC, GUARDIAN, FOX = "bbc.co.uk", "theguardian.com", "foxnews.com"
# An article's name is the first word of its title.
ARTICLES = {
    "Talks": (BBC, "Talks begin as Angela Merkel meets Emmanuel Macron"),
    "Deal": (GUARDIAN, "Deal is near, says Angela Merkel"),
    "Doubts": (FOX, "Doubts grow over the deal"),
    "Farewell": (GUARDIAN, "Farewell tour for Angela Merkel"),
    "Storm": (BBC, "Storm closes the ports"),
}
PAGES = [
    ["Talks Deal", "Storm"],
    ["Talks Deal Doubts", "Farewell"],
    ["Talks Doubts"],
    ["Talks Deal"],
]


@pytest.fixture(scope="module")
def news(shared_graph, tmp_path_factory):
    news = Newsroom(shared_graph, tmp_path_factory.mktemp("filters"))
    news.wipe()
    rows = [
        (hour(n).isoformat(), position, title, f"https://{outlet}/{name}", f"c{position}")
        for n, page in enumerate(PAGES)
        for position, cluster in enumerate(page)
        for name in cluster.split()
        for outlet, title in [ARTICLES[name]]
    ]
    news.ingest(news.table(("timestamp", "position", "title", "link", "cluster"), rows), "pages")
    return news


@pytest.fixture(scope="module")
def talks(news):
    return news.ask("{ chains(orderBy: ARTICLES) { nodes { id } } }")["chains"]["nodes"][0]["id"]


def names(nodes):
    return [node["title"].split()[0] for node in nodes]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ('entities: ["Merkel"]', {"Talks", "Farewell"}),
        ('entities: ["Merkel", "Macron"]', {"Talks"}),
        ('entity: "Macron", entities: ["Merkel"], search: "deal OR tour"', {"Talks"}),
        ("minArticles: 3", {"Talks"}),
        ("minOutlets: 4", set()),
        ('notOutlet: "BBC"', {"Farewell"}),
        ('outlet: "The Guardian", notOutlet: "Fox News"', {"Farewell"}),
        ('outlet: "https://www.bbc.com/news"', {"Talks", "Storm"}),
        ('outlet: "nobody.example"', set()),
        ('subject: {terms: ["doubts", "ports"]}', {"Talks", "Storm"}),
    ],
)
def test_chains_are_narrowed(news, arguments, expected):
    found = news.ask(f"{{ chains({arguments}) {{ totalCount nodes {{ title: headline }} }} }}")

    assert set(names(found["chains"]["nodes"])) == expected
    assert found["chains"]["totalCount"] == len(expected)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ('chain: "ID"', {"Talks", "Deal", "Doubts"}),
        ('chain: "ID", search: "merkel"', {"Talks", "Deal"}),
        ('chain: "ID", entity: "Macron"', {"Talks"}),
        ('chain: "ID", notOutlet: "bbc"', {"Deal", "Doubts"}),
        ('subject: {terms: ["deal", "storm"]}', {"Deal", "Doubts", "Storm"}),
        ('subject: {terms: ["deal"]}, search: "merkel"', {"Deal"}),
        ('subject: {terms: ["deal"]}, counting: {panel: ["foxnews.com"]}', {"Doubts"}),
        ('subject: {terms: ["giraffe"]}', set()),
    ],
)
def test_articles_are_narrowed(news, talks, arguments, expected):
    found = news.ask(f"{{ articles({arguments.replace('ID', talks)}) {{ nodes {{ title }} }} }}")

    assert set(names(found["articles"]["nodes"])) == expected


def test_a_chain_s_articles_by_outlet_period_and_order(news, talks):
    chain = news.ask(
        """query ($id: ID!) { chain(id: $id) {
            fox: articles(outlet: "Fox") { nodes { title } }
            late: articles(during: {from: "2024-05-06T01:00"}) { nodes { title } }
            last: articles(orderBy: NEWEST, first: 1) { nodes { title } }
        } }""",
        id=talks,
    )["chain"]

    assert [names(page["nodes"]) for page in chain.values()] == [["Doubts"]] * 3


def test_an_article_is_new_once_and_a_segment_counts_each_once(news, talks):
    lineage = news.ask(
        """query ($id: ID!) { chain(id: $id) { lineage(during: {from: "2024-05-06T02:00"}) {
            condensed { segments { articleCount totalArticleCount } }
        } all: lineage { snapshots { newArticles { title } } } } }""",
        id=talks,
    )["chain"]

    new = [names(snapshot["newArticles"]) for snapshot in lineage["all"]["snapshots"]]
    assert new == [["Talks", "Deal"], ["Doubts"], [], []]
    assert lineage["lineage"]["condensed"]["segments"] == [
        {"articleCount": 2, "totalArticleCount": 3}
    ]


def test_an_outlet_has_its_articles_chains_and_record(news):
    found = news.ask(
        """{ outlet(name: "The Guardian") {
                 name articleCount dayCount firstDay record { chainCount }
                 articles { nodes { title } } chains { totalCount }
             }
             nobody: outlet(name: "Reuters") { name }
             outletsLike(text: "gaurdian") { name } }"""
    )

    outlet = found["outlet"]
    assert names(outlet.pop("articles")["nodes"]) == ["Farewell", "Deal"]
    assert outlet == {
        "name": GUARDIAN,
        "articleCount": 2,
        "dayCount": 1,
        "firstDay": "2024-05-06",
        "record": {"chainCount": 1},
        "chains": {"totalCount": 2},
    }
    assert (found["nobody"], found["outletsLike"]) == (None, [{"name": GUARDIAN}])


@pytest.mark.parametrize(
    "field",
    ['chains(notOutlet: "nobody")', 'articles(chain: "nobody")', 'chains(entities: ["nobody"])'],
)
def test_a_mistyped_name_is_an_error(news, field):
    [error] = execute(news.graph, f"{{ {field} {{ totalCount }} }}")["errors"]

    assert '"nobody"' in error["message"]
