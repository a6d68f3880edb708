"""Every page on the sample news, over plain HTTP."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest

from storyline.cli.serve import SAMPLE
from tests.explorer.html import Page

PAGES = [
    "/",
    "/?by=saga",
    "/sagas",
    "/sagas?q=corvina&order=newest",
    "/entities",
    "/entity?name=Norvik Bank",
    "/entity?name=Norvik Bank&with=Helena Stroud",
    "/hot",
    "/hot?subject=measles",
    "/compare",
    "/compare?subject=bridge",
    "/themes",
    "/search?q=measles",
    "/search?q=measles&show=articles",
    "/sources",
    "/reference",
]
# Not the query, whose variables in a permalink have ids in place of names.
SHOWN = "#content > :not(.behind)"


@pytest.fixture(scope="module", autouse=True)
def sample(newsroom):
    newsroom.ingest(str(SAMPLE), "sample")
    return newsroom


@pytest.mark.parametrize("address", PAGES)
def test_a_page_s_download_is_the_answer_to_the_query_that_it_shows(sample, http, address):
    page, answers = Page(http, address), {}

    for link in page.links("#query a"):
        given = {name: value for name, [value] in parse_qs(urlsplit(link).query).items()}
        assert " ".join(given["query"].split()) in page.texts("#query pre")
        variables = json.loads(given["variables"])
        answers |= sample.ask(given["query"], **variables | {"first": 1000, "brief": True})

    assert answers and answers.keys() == page.json().keys()
    # The front page asks for the stories on screen by their ids.
    assert urlsplit(address).path == "/" or answers == page.json()
    assert page.follow("Permalink").texts(SHOWN) == page.texts(SHOWN) != []
    assert "default-src 'none'" in page.response.headers["content-security-policy"]


def test_one_link_of_every_sort_leads_somewhere(http):
    seen, waiting = set(), ["/", "/search?event=resurgence"]

    while waiting:
        address = urlsplit(waiting.pop())
        given = parse_qs(address.query)
        sort = (
            address.path.rpartition("/")[0] or address.path,
            *sorted(given.keys() & {"subject", "with", "page", "theme", "entity", "event"}),
            *given.get("kind", ()),
            *given.get("format", ()),
        )
        if address.path.startswith(("/export/", "/graphql")):
            sort = (address.path,)
        if sort not in seen:
            seen.add(sort)
            waiting += Page(http, address.geturl()).links('a[href^="/"]')

    assert {("/story",), ("/theme",), ("/entity", "with"), ("/export/lineage.gexf",)} <= seen


def test_a_story_that_came_back_links_to_its_earlier_life_and_is_marked_on_the_day(sample, http):
    [later, *_] = sample.ask("{ chains(event: RESURGENCE) { nodes { id timeline { at } } } }")[
        "chains"
    ]["nodes"]

    [earlier] = Page(http, f"/story/{later['id']}").links("#lives a")

    assert f"/story/{later['id']}?collection=sample" in Page(http, earlier).links("#lives a")
    front = Page(http, "/", at=later["timeline"][0]["at"]).rows()
    assert [row["marks"] for row in front if row["chain"] == later["id"]] == ["back"]


def test_a_saga_s_page_has_its_timeline_beside_a_map_of_all_its_stories(sample, http):
    [saga] = sample.ask("""{ sagas(search: "Corvina Star", first: 1) { nodes {
        id chains { nodes { id } } keyDevelopments { headline }
        developments(first: 99) { nodes { id } }
    } } }""")["sagas"]["nodes"]
    stories = {f"/story/{chain['id']}?collection=sample" for chain in saga["chains"]["nodes"]}

    page = Page(http, f"/saga/{saga['id']}")

    headlines = [each["headline"] for each in saga["keyDevelopments"]]
    assert page.texts(".timeline h3") == headlines
    assert page.texts(".volume .pin text") == [str(n + 1) for n in range(len(headlines))]
    assert set(page.links(".saga-map .headline a")) == stories
    assert len(page.texts(".saga-map .stem")) == len(stories) - 1 > 0
    assert [{"id": row["id"]} for row in page.rows()] == saga["developments"]["nodes"]
    assert page.follow(headlines[0]).text("h1") == headlines[0]
    assert Page(http, min(stories)).links(".kicker a")[0].startswith(f"/saga/{saga['id']}")
    assert "None of its stories" in Page(http, page.link("Overview"), since="2025-01-01").text(
        ".empty"
    )


@pytest.mark.parametrize("metric", ["CALIBRATED", "UCL_M"])
def test_hot_days_are_drawn_as_the_api_judges_them(sample, http, metric):
    query = f'{{ hotness(terms: ["measles"], metric: {metric}) {{ day hot }} }}'
    hot = [row["day"] for row in sample.ask(query)["hotness"] if row["hot"]]

    page = Page(http, "/hot", subject="measles", metric=metric)

    assert hot == [row["day"] for row in page.rows() if row["hot"] == "True"]
    assert 0 < len(hot) == len(page.texts(".series :is(.hot, .derived)"))
    assert "measles" in page.texts(".peak li h3")[0].lower()
    assert len(page.texts(".strip")) == 4


def test_search_filters_narrow_the_results(http):
    everything = Page(http, "/search", q="bridge", show="articles")
    outlet = everything.rows()[0]["outlet"]

    narrowed = Page(
        http,
        "/search",
        q="bridge",
        show="articles",
        outlet=outlet,
        order="oldest",
        since="2024-05-08",
    ).rows()

    assert "bridge" in everything.texts("mark")
    assert {row["outlet"] for row in narrowed} == {outlet}
    assert [row["at"] for row in narrowed] == sorted(
        r["at"] for r in narrowed if r["at"] > "2024-05-08"
    )
    assert not set(everything.texts("h3")) >= set(everything.follow("Next").texts("h3"))


def test_order_never_changes_what_a_search_matches(http):
    totals = {
        words: {
            Page(http, "/search", q="train strike", words=words, order=order).text(".total")
            for order in ("", "salience", "oldest")
        }
        for words in ("", "any")
    }

    assert len(totals[""]) == len(totals["any"]) == 1 and totals[""] != totals["any"]


def test_an_outlet_is_found_by_its_name_or_else_others_are_offered(http):
    outlet = Page(http, "/search", q="bridge", show="articles").rows()[0]["outlet"]
    name = outlet.partition(".")[0]

    stories = Page(http, "/search", q="bridge", outlet=name.upper())
    mistyped = Page(http, "/search", 404, q="bridge", outlet=name[1:])

    assert set(stories.texts(".match span")) == {outlet}
    assert mistyped.tree.css(f'datalist option[value="{outlet}"]')
    assert "has no outlet called" in mistyped.text(".problem")
    assert mistyped.follow(outlet).rows() == stories.rows()


def test_a_subject_s_articles_are_those_that_were_counted(sample, http):
    query = '{ hotness(terms: ["measles", "vaccine"]) { count } }'
    counted = sum(day["count"] for day in sample.ask(query)["hotness"])

    page = Page(http, "/search", kind="terms", subject="measles, vaccine", show="articles")

    assert 0 < counted <= len(page.rows()) < len(page.follow("On any subject").rows())


def test_an_outlet_s_share_is_its_count_over_its_total(http):
    page = Page(http, "/compare", subject="Norvik Bank", kind="entity")

    top = max(page.rows(), key=lambda row: float(row["share"]))

    cells = page.texts(".outlets tbody tr:first-child td")
    assert (cells[0], cells[3]) == (top["outlet"], f"{top['count']} of {top['total']}")


@pytest.mark.parametrize(
    ("address", "status", "message"),
    [
        ("/story/nothing", 404, 'no story with the id "nothing"'),
        ("/saga/nothing", 404, "pick one from Sagas"),
        ("/development/nothing", 404, 'no development with the id "nothing"'),
        ("/theme/nothing", 404, "pick one from Themes"),
        ("/entity?name=Norv", 404, "Did you mean Norvik Bank"),
        ("/?collection=nothing", 404, "there is sample"),
        ("/hot?kind=topic&subject=nothing", 404, '"nothing"'),
        ("/no/such/page", 404, "no page at /no/such/page"),
        ("/console?query=", 400, "Type a query"),
        ("/console?query=subscription{chains{id}}", 400, "Open in GraphiQL"),
        ("/entity", 400, "Give an entity's name"),
        ("/?at=teatime", 400, 'at cannot be "teatime"'),
        ("/?at=0001-01-01", 400, "at cannot be"),
        ("/?days=400", 400, "less than or equal to 31"),
        ("/?format=pdf", 400, "html, csv or json"),
        ("/hot?subject=a&metric=warm", 400, "'CALIBRATED'"),
        ("/compare?until=9999-12-31", 400, "until cannot be"),
        ("/search?since=2024-05-09&until=2024-05-01", 400, "ends before it starts"),
        ("/search?page=0", 400, "page cannot be"),
        ("/search?show=articles&event=split", 400, "Only stories"),
        ("/console?variables=[1]", 400, "a JSON object"),
        ("/console?variables={", 400, "not JSON"),
    ],
)
def test_a_mistake_is_named_on_a_page_that_still_has_its_navigation(http, address, status, message):
    page = Page(http, address, status)

    assert message in page.text(".problem")
    assert page.link("Front page")


def test_a_script_gets_its_error_as_json(http):
    for address in ("/story/nothing?format=csv", "/console?query={nothing}&format=json"):
        response = http.get(address)
        assert response.is_client_error and "nothing" in response.json()["errors"][0]["message"]


def test_the_console_only_reads(sample, http):
    save = 'mutation { saveTopic(name: "a", terms: ["measles"]) { name } }'

    assert "Mutations need" in Page(http, "/console", query=save).text(".problem")
    assert sample.ask("{ topics { name } }") == {"topics": []}
