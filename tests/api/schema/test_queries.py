import pytest

from storyline.api.schema import execute
from tests.newsroom import hour, url

PAGES = {0: ["a b", "> c", "d"], 1: ["a", "b", "d"], 2: ["e", "a"], 3: ["e"]}


@pytest.fixture
def news(news):
    news.pages(PAGES)
    return news


def headlines(news, arguments):
    chains = news.ask(f"{{ chains({arguments}) {{ totalCount nodes {{ headline }} }} }}")["chains"]
    assert chains["totalCount"] == len(chains["nodes"])
    return "".join(chain["headline"][-1] for chain in chains["nodes"])


def test_chains_come_by_salience_unless_ordered_otherwise(news):
    assert headlines(news, 'collection: "pages"')[:2] == "ae"
    assert headlines(news, "orderBy: NEWEST")[0] == "e"


def test_a_period_includes_its_start_and_not_its_end(news):
    one, two = (hour(n).isoformat() for n in (1, 2))

    assert sorted(headlines(news, f'during: {{from: "{one}", to: "{two}"}}')) == ["a", "d"]
    assert headlines(news, f'began: {{from: "{two}"}}') == "e"
    assert sorted(headlines(news, 'began: {to: "2024-05-06T04:00+02:00"}')) == ["a", "c", "d"]


def test_chains_can_be_narrowed_to_an_outlet_or_an_event(news):
    assert headlines(news, 'outlet: "d.example"') == "d"
    assert headlines(news, "event: SPLIT") == "a"


def test_a_lineage_has_its_snapshots_and_weighted_links(news):
    lineage = news.ask(
        """query ($id: ID!) { chain(id: $id) { lineage {
            snapshots { headline events }
            links { source { headline } target { headline } jaccard dice inclusion exclusion }
        } } }""",
        id=news.chain_of("0:a"),
    )["chain"]["lineage"]

    assert lineage["snapshots"][0] == {"headline": "Story a", "events": ["GENESIS", "SPLIT"]}
    assert [len(part) for part in lineage.values()] == [4, 3]
    assert lineage["links"][1] == {
        "source": {"headline": "Story a"},
        "target": {"headline": "Story b"},
        "jaccard": 1 / 2,
        "dice": 2 / 3,
        "inclusion": 1 / 2,
        "exclusion": 1,
    }


def test_an_edition_is_the_latest_at_or_before_a_time(news):
    query = """query ($at: DateTime) { edition(collection: "pages", at: $at) {
        at snapshots { position parent { position } articles { url } chain { articleCount } }
    } }"""

    first = news.ask(query, at=hour(0.9).isoformat())["edition"]

    assert first["at"] == "2024-05-06T00:00:00+00:00"
    assert [s["parent"] for s in first["snapshots"]] == [None, {"position": 0}, None]
    assert first["snapshots"][0]["articles"] == [{"url": url("a")}, {"url": url("b")}]
    assert news.ask(query)["edition"]["at"] == hour(3).isoformat()
    assert news.ask(query, at=hour(-1).isoformat())["edition"] is None


def test_an_article_is_found_by_any_of_its_urls(news):
    found = news.ask(
        "query ($id: ID!) { article(id: $id) { title published timing chain { id } } }",
        id="http://www.b.example/story?utm_source=mail#top",
    )

    assert found["article"] == {
        "title": "Story b",
        "published": None,
        "timing": "SEEN",
        "chain": {"id": news.chain_of("0:a")},
    }


@pytest.mark.parametrize(
    "field", ["articles(", "chains(", "chains(orderBy: OLDEST, ", 'editions(collection: "pages", ']
)
def test_paging_reaches_everything_once(news, field):
    query = f"""query ($first: Int, $after: String) {{ list: {field}first: $first, after: $after) {{
        edges {{ node {{ id }} }} pageInfo {{ hasNextPage endCursor }}
    }} }}"""
    whole = news.ask(query, first=100)["list"]["edges"]

    seen, info = [], {"hasNextPage": True, "endCursor": None}
    while info["hasNextPage"]:
        edges, info = news.ask(query, first=1, after=info["endCursor"])["list"].values()
        seen += edges

    assert seen == whole
    assert len(whole) >= 4


def test_outlets_have_a_record_on_shared_stories(news):
    news.pages({4: ["e f"], 5: ["e f g"]})

    records = news.ask("{ outlets { outlet chainCount firstCount tieCount medianLagHours } }")

    assert [list(record.values()) for record in records["outlets"]] == [
        ["e.example", 1, 1, 0, 0],
        ["a.example", 1, 0, 1, 0],
        ["b.example", 1, 0, 1, 0],
        ["f.example", 1, 0, 0, 2],
        ["g.example", 1, 0, 0, 3],
    ]


@pytest.mark.parametrize(
    ("query", "code", "message"),
    [
        ('{ chains(collection: "pgaes") { totalCount } }', "NOT_FOUND", "there is pages"),
        ("{ chains(first: -1) { totalCount } }", "BAD_INPUT", "`first` runs from 0"),
        ('{ chains(after: "é") { totalCount } }', "BAD_INPUT", "not a cursor"),
        (
            '{ chains(began: {from: "2025-01-01", to: "2024-01-01"}) { totalCount } }',
            "BAD_INPUT",
            "ends",
        ),
        ("{ chains { nope } }", "BAD_QUERY", "Cannot query field"),
        ("{ chains ", "BAD_QUERY", "Syntax Error"),
    ],
)
def test_a_bad_query_gets_a_code_and_a_cause(news, query, code, message):
    [error] = execute(news.graph, query)["errors"]

    assert error["extensions"] == {"code": code}
    assert message in error["message"]


def test_a_theme_has_its_chains_and_its_share_of_each_day(news):
    news.pages({24: ["f", "g"], 72: ["h"]})
    news.change(
        """
        MATCH (old:Theme) DETACH DELETE old WITH count(*) AS deleted
        CREATE (t:Theme {id: 't', collection: 'pages', label: 'Letters', terms: []})
        SET t.formerIds = ['old']
        WITH t MATCH (c:Chain) WHERE c.headline IN ['Story a', 'Story f']
        CREATE (c)-[:IN_THEME]->(t)
        """
    )

    [theme] = news.ask(
        """{ themes { nodes {
            chainCount articleCount chains { nodes { headline theme { label } } }
            days: coverage { start count total share }
            weeks: coverage(interval: WEEK, since: "2024-05-07") { start count total }
        } } }"""
    )["themes"]["nodes"]

    assert (theme["chainCount"], theme["articleCount"]) == (2, 3)
    assert {"headline": "Story a", "theme": {"label": "Letters"}} in theme["chains"]["nodes"]
    assert [list(day.values()) for day in theme["days"]] == [
        ["2024-05-06", 2, 5, 0.4],
        ["2024-05-07", 1, 2, 0.5],
        ["2024-05-09", 0, 1, 0],
    ]
    assert news.ask('{ now: theme(id: "old") { id } never: theme(id: "x") { id } }') == {
        "now": {"id": "t"},
        "never": None,
    }
    assert theme["weeks"] == [{"start": "2024-05-06", "count": 1, "total": 3}]


def test_a_story_that_comes_back_twice_has_earlier_and_later_lives(news):
    news.pages({4: ["d"], 5: ["x"], 6: ["d"]})
    query = """query ($id: ID!) { chain(id: $id) {
        earlierLives { sharedArticles chain { id } } laterLives { chain { id } }
        lineage { snapshots { events } }
    } }"""
    lives = [news.chain_of(label) for label in ("0:d", "4:d", "6:d")]

    first, _, last = (news.ask(query, id=id)["chain"] for id in lives)

    assert [life["chain"]["id"] for life in first["laterLives"]] == lives[1:]
    assert last["earlierLives"] == [{"sharedArticles": 1, "chain": {"id": id}} for id in lives[:2]]
    assert last["lineage"]["snapshots"] == [{"events": ["GENESIS", "RESURGENCE"]}]
    assert headlines(news, "event: RESURGENCE") == "dd"


def test_an_article_leads_to_all_that_holds_it(news):
    news.pages({0: ["b a"], 1: ["a b"], 2: ["a b"]})
    news.pages({0: ["a"]}, "other")

    found = news.ask(
        """query ($url: ID!) {
            article(id: $url) {
                collections chains { collection topArticles { title } }
                snapshots(first: 3) { totalCount nodes { headline share } }
            }
            collections { days { articleCount outlets { outlet } } regression { feature } }
        }""",
        url=url("a"),
    )

    found["article"]["chains"].sort(key=lambda chain: chain["collection"])
    found["article"]["snapshots"]["nodes"].sort(key=lambda node: node["headline"])
    assert found["article"] == {
        "collections": ["other", "pages"],
        "chains": [
            {"collection": "other", "topArticles": [{"title": "Story a"}]},
            {"collection": "pages", "topArticles": [{"title": "Story a"}, {"title": "Story b"}]},
        ],
        "snapshots": {
            "totalCount": 4,
            "nodes": [{"headline": f"Story {name}", "share": 1} for name in "aab"],
        },
    }
    other = found["collections"][0]
    assert other["days"] == [{"articleCount": 1, "outlets": [{"outlet": "a.example"}]}]
    assert other["regression"][0] == {"feature": "intercept"}
