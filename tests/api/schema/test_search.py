import random

import pytest

from storyline.api.schema import execute
from storyline.graph.queries import search
from tests.newsroom import Newsroom, hour
from tests.wikimedia import with_wikimedia

# Each cluster is on one page, a day after the one before; the first word of a title names it.
CLUSTERS = [
    [
        "Quake hits Lisbon as the earthquake toll rises",
        "Rescue after Lisbon earthquake",
        "Tremors and an earthquake shake Lisbon",
    ],
    ["Political earthquake for Angela Merkel"],
    ["AT&T raises prices", "Customers look at T-shirts"],
    ["C++ turns forty"],
    ["Vitamin C sales soar"],
    ["Memorial marks 9/11"],
    ["Nine of 11 bridges shut, 9 for good"],
    ["Sea wall fails in the U.S. storm"],
    ["Wall art by the sea"],
    ["Aftershocks rattle Lisbon"],
    ["Sails fill harbour", "Long day of sailing ends"],
]


@pytest.fixture(scope="module")
def news(shared_graph, tmp_path_factory):
    news = Newsroom(shared_graph, tmp_path_factory.mktemp("search"))
    news.wipe()
    rows = [
        (hour(24 * day).isoformat(), n, title, f"https://outlet{n}.example/{day}", "c")
        for day, cluster in enumerate(CLUSTERS)
        for n, title in enumerate(cluster)
    ]
    news.ingest(news.table(("timestamp", "position", "title", "link", "cluster"), rows), "pages")
    return news


def found(news, text, arguments="", field="articles"):
    name = "title" if field == "articles" else "title: headline"
    result = news.ask(
        f"""query ($s: String) {{
            {field}(search: $s {arguments}) {{ totalCount nodes {{ {name} }} }}
        }}""",
        s=text,
    )[field]
    assert result["totalCount"] == len(result["nodes"])
    return [node["title"].split()[0] for node in result["nodes"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C++", {"C++"}),
        ("9/11", {"Memorial"}),
        ("US", {"Sea"}),
        ('"sea wall', {"Sea"}),
        ("sea AND walls", {"Sea", "Wall"}),
        ("vitamin OR memorial", {"Vitamin", "Memorial"}),
        ("earthquake NOT lisbon", {"Political"}),
        ("lisbon -(earthquake OR vitamin)", {"Aftershocks"}),
        ("NOT (earthquake OR sea OR t OR 11 OR lisbon)", {"C++", "Vitamin", "Sails", "Long"}),
        ("titleTerms:* \\ ~ ^2 {a TO z}", set()),
        ("?!", set()),
    ],
)
def test_searches_find_what_they_say(news, text, expected):
    assert set(found(news, text)) == expected


def test_a_name_with_punctuation_is_a_phrase(news):
    assert found(news, "AT&T")[0] == "AT&T"


def test_nothing_typed_is_an_error(news):
    chance = random.Random(3)
    pieces = [*'"()-+*\\:/~^[]{}!&| ', " AND ", " OR ", " NOT ", "sea", "é", "'", "\0"]
    for _ in range(60):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 9)))
        assert len(found(news, text)) <= 15


def test_bare_words_are_optional_only_in_order_of_relevance(news):
    assert found(news, "lisbon earthquake", field="chains")[0] == "Quake"
    assert len(found(news, "lisbon earthquake", field="chains")) == 3
    assert found(news, "lisbon earthquake", "words: ALL", "chains") == ["Quake"]
    assert found(news, "lisbon earthquake", "orderBy: SALIENCE", "chains") == ["Quake"]


@pytest.mark.parametrize(("words", "count"), [("ANY", 3), ("ALL", 1)])
def test_once_the_words_needed_are_named_order_never_changes_what_matches(news, words, count):
    for order in ("RELEVANCE", "SALIENCE", "NEWEST"):
        arguments = f"words: {words} orderBy: {order}"
        assert len(found(news, "lisbon earthquake", arguments, "chains")) == count


def test_the_word_as_typed_comes_first(news):
    assert found(news, "sailing") == ["Long", "Sails"]


def test_with_an_outlet_a_chain_quotes_that_outlet_alone(news):
    query = '{ chains(search: "earthquake", outlet: "Outlet1") { nodes { matches { outlet } } } }'

    assert news.ask(query)["chains"]["nodes"] == [{"matches": [{"outlet": "outlet1.example"}]}]


def test_a_search_combines_with_filters_and_orders(news):
    assert found(news, "earthquake", 'entity: "Merkel"', "chains") == ["Political"]
    assert found(news, "earthquake", 'entity: "Merkel"') == ["Political"]
    assert found(news, "lisbon", 'outlet: "outlet1.example"') == ["Rescue"]
    assert found(news, "lisbon", 'during: {from: "2024-05-07"}') == ["Aftershocks"]
    assert found(news, "lisbon", "orderBy: NEWEST", "chains") == ["Aftershocks", "Quake"]
    assert found(news, "lisbon", "orderBy: SALIENCE")[-1] == "Aftershocks"


def test_a_chain_shows_where_it_matched(news):
    [chain] = news.ask(
        """{ chains(search: "rescues") {
            nodes { matches { highlights { title { text matched } } } }
        } }"""
    )["chains"]["nodes"]

    assert chain["matches"][0]["highlights"]["title"] == [
        {"text": "Rescue", "matched": True},
        {"text": " after Lisbon earthquake", "matched": False},
    ]


@pytest.mark.parametrize("field", ["articles", "chains"])
def test_paging_reaches_the_matches_beyond_the_best(news, field, monkeypatch):
    monkeypatch.setattr(search, "HEAD", 2)
    query = f"""query ($after: String) {{
        {field}(search: "lisbon earthquake sea", first: 1, after: $after) {{
            totalCount nodes {{ id relevance }} pageInfo {{ hasNextPage endCursor }}
        }}
    }}"""

    seen, info = [], {"hasNextPage": True, "endCursor": None}
    while info["hasNextPage"]:
        total, nodes, info = news.ask(query, after=info["endCursor"])[field].values()
        seen += nodes

    assert len({node["id"] for node in seen}) == len(seen) == total > 4
    assert seen == sorted(seen, key=lambda node: -node["relevance"])


def test_the_corpus_suggests_words_that_the_best_matches_share(news):
    assert "Aftershocks" not in found(news, "earthquake")
    assert "Aftershocks" in found(news, "earthquake", "expansion: CORPUS")
    assert "Aftershocks" not in found(news, "earthquake -rattle", "expansion: CORPUS")


def test_wikipedia_is_asked_only_when_named(news):
    query = '{ articles(search: "seawall", expansion: %s) { nodes { title } } }'
    with with_wikimedia(titles=["Sea wall (structure)"]) as (graph, asked):
        assert execute(graph, query % "NONE")["data"]["articles"]["nodes"] == []
        assert asked == []

        [article] = execute(graph, query % "WIKIPEDIA")["data"]["articles"]["nodes"]

    assert article["title"].startswith("Sea wall")
    assert [(request["action"], request["search"]) for request in asked] == [
        ("opensearch", "seawall")
    ]
