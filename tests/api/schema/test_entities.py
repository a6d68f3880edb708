import csv
import io
from math import log

import pytest

from storyline import exports
from storyline.jobs.edit.curate import link_to_wikidata
from storyline.jobs.upkeep.rebuild import rebuild
from tests.newsroom import hour
from tests.wikimedia import instance_of, with_wikimedia

# By day, the page's clusters of headlines.
PAGES = {
    0: [
        ["Joe Biden meets Angela Merkel in Berlin", "President Biden thanks Germany"],
        [
            "Hunter Biden is charged in Delaware",
            "Biden pleads not guilty, says Hunter Biden's lawyer",
        ],
    ],
    1: [["Angela Merkel praises Emmanuel Macron"], ["Storm shuts schools in the U.S. overnight"]],
    2: [["Emmanuel Macron visits Brazil"], ["Joe Biden says the United States is ready"]],
}


def publish(news, pages, collection="pages"):
    rows = [
        (hour(24 * day).isoformat(), c, title, f"https://outlet{n}.example/{day}/{c}", f"c{c}")
        for day, clusters in pages.items()
        for c, cluster in enumerate(clusters)
        for n, title in enumerate(cluster)
    ]
    news.ingest(news.table(("timestamp", "position", "title", "link", "cluster"), rows), collection)


@pytest.fixture
def news(news):
    publish(news, PAGES)
    return news


def entity(news, name, fields="name articleCount"):
    return news.ask(f"query ($n: String!) {{ entity(name: $n) {{ {fields} }} }}", n=name)["entity"]


def everything(news):
    return [
        sorted(map(repr, news.cypher(query)))
        for query in (
            "MATCH (e:Entity) RETURN labels(e), e.name, e.aliases, e.articleCount, e.salience",
            "MATCH (a)-[m:MENTIONS]->(e) RETURN a.id, e.name, m.count, m.relevance, m.texts",
            "MATCH (c)-[i:INVOLVES]->(e) RETURN c.headline, e.name, i.count, i.relevance",
        )
    ]


def test_spellings_are_one_entity_and_namesakes_are_two(news):
    publish(news, {3: [["Joe Biden signs the budget", "Biden's budget becomes law"]]})

    assert entity(news, "biden") == {"name": "Joe Biden", "articleCount": 5}
    assert entity(news, "Hunter Biden") == {"name": "Hunter Biden", "articleCount": 2}
    assert entity(news, "US") == {"name": "United States", "articleCount": 2}
    assert entity(news, "Nobody Atall") is None


def test_a_chain_sums_its_articles_mentions_and_an_entity_its_chains(news):
    found = entity(
        news,
        "Angela Merkel",
        """salience chains { nodes {
            salience entities { relevance entity { name } }
            articles { nodes { entities { relevance entity { name } } } }
        } }""",
    )

    def relevance(node):
        return sum(
            e["relevance"] for e in node["entities"] if e["entity"]["name"] == "Angela Merkel"
        )

    chains = found["chains"]["nodes"]
    assert len(chains) == 2
    for chain in chains:
        articles = chain["articles"]["nodes"]
        assert 0 < relevance(chain) == pytest.approx(sum(map(relevance, articles)) / len(articles))
    assert found["salience"] == pytest.approx(
        sum(c["salience"] * relevance(c) for c in chains), abs=1e-5
    )


def test_coverage_by_day_and_outlet_has_its_denominators(news):
    found = entity(
        news, "Joe Biden", "coverage { start count total } outlets { outlet count total }"
    )

    assert [list(day.values()) for day in found["coverage"]] == [
        ["2024-05-06", 2, 4],
        ["2024-05-07", 0, 2],
        ["2024-05-08", 1, 2],
    ]
    assert [list(outlet.values()) for outlet in found["outlets"]] == [
        ["outlet0.example", 2, 6],
        ["outlet1.example", 1, 2],
    ]


def test_figures_can_be_asked_for_one_collection(news):
    publish(news, {5: [["Joe Biden opens a library"]]}, "other")

    found = entity(
        news, "Joe Biden", 'articleCount figures(collection: "other") { articleCount chainCount }'
    )

    assert found == {"articleCount": 4, "figures": {"articleCount": 1, "chainCount": 1}}
    listed = news.ask('{ entities(collection: "other") { nodes { name } } }')["entities"]["nodes"]
    assert listed == [{"name": "Joe Biden"}]


def test_related_entities_are_weighed_against_chance_with_evidence(news):
    related = entity(
        news,
        "Emmanuel Macron",
        "related { entity { name } lift score chains { nodes { headline } } }",
    )["related"]

    # Of six chains Macron is in two. Brazil's only one is among them, and one of Merkel's two.
    assert [(r["entity"]["name"], r["lift"]) for r in related] == [
        ("Brazil", 3),
        ("Angela Merkel", 1.5),
    ]
    assert related[0]["score"] == pytest.approx(log(3))
    assert related[1]["chains"]["nodes"] == [{"headline": "Angela Merkel praises Emmanuel Macron"}]


def test_the_shortest_connection_goes_round_a_hub(news):
    places = "Kenya Peru Chile Japan India Egypt Nepal Cuba Fiji Brazil".split()  # noqa: SIM905
    publish(news, {3: [[f"The United States signs a treaty with {place}"] for place in places]})
    query = """query ($avoid: Boolean!) {
        connection(one: "Joe Biden", other: "Brazil", avoidHubs: $avoid) { target { name } }
    }"""

    def way(avoid):
        return [step["target"]["name"] for step in news.ask(query, avoid=avoid)["connection"]]

    assert way(False) == ["United States", "Brazil"]
    assert way(True) == ["Angela Merkel", "Emmanuel Macron", "Brazil"]


def test_rising_entities_beat_their_share_of_the_week_before(news):
    titles = "Floods hit Kenya", "Kenya appeals for aid", "Joe Biden calls Kenya", "Joe Biden rests"
    publish(news, {4: [[title] for title in titles]})

    rising = news.ask("{ rising { entity { name } count expected } }")["rising"]

    # Biden was in 3 of the 8 earlier articles, so his 2 of these 4 are no rise.
    assert [(r["entity"]["name"], r["count"], r["expected"]) for r in rising] == [("Kenya", 3, 0)]


def test_names_complete_from_the_start_of_any_word(news):
    def like(text):
        found = news.ask("query ($t: String!) { entitiesLike(text: $t) { name } }", t=text)
        return [each["name"] for each in found["entitiesLike"]]

    assert like("bid") == ["Joe Biden", "Hunter Biden"]
    assert like("Émm mac") == ["Emmanuel Macron"]
    assert like('"*(') == []


def test_a_growing_story_counts_no_mention_twice(news):
    expected = everything(news)
    news.wipe()

    publish(news, {0: [cluster[:1] for cluster in PAGES[0]]})
    for day, clusters in PAGES.items():
        publish(news, {day: clusters})
    assert everything(news) == expected

    rebuild(news.graph)
    assert everything(news) == expected


def test_users_decisions_last_through_ingests_and_rebuilds(news):
    news.ask(
        """mutation {
            mergeEntities(name: "Berlin", into: "Germany") { id }
            splitEntity(name: "United States", alias: "U.S.") { id }
            renameEntity(name: "Angela Merkel", to: "The Chancellor") { id }
            hideEntity(name: "Brazil") { id }
        }"""
    )

    publish(news, {3: [["Angela Merkel leaves Berlin for Brazil"]]})
    rebuild(news.graph)

    assert entity(news, "Berlin") == {"name": "Germany", "articleCount": 3}
    assert entity(news, "U.S.") == {"name": "U.S.", "articleCount": 1}
    assert entity(news, "United States") == {"name": "United States", "articleCount": 1}
    assert entity(news, "the chancellor") == {"name": "The Chancellor", "articleCount": 3}
    lists = news.ask(
        "{ shown: entities { nodes { name } } entities(hidden: true) { nodes { name } } }"
    )
    assert {"name": "Brazil"} not in lists["shown"]["nodes"]
    assert lists["entities"]["nodes"] == [{"name": "Brazil"}]


def test_exports_give_names_as_written_and_entities_with_their_figures(news):
    def rows(what):
        exports.writer(".csv")(exports.table(news.graph, what, "pages"), file := io.StringIO())
        return list(csv.DictReader(file.getvalue().splitlines()))

    [storm] = [row for row in rows("mentions") if row["url"].endswith("/1/1")]
    assert list(storm) == ["url", "text", "type", "entity", "sentiment"]
    assert (storm["text"], storm["type"], storm["entity"]) == ("U.S.", "PLACE", "United States")
    first = rows("entities")[0]
    assert (first["name"], first["articles"], first["chains"]) == ("Joe Biden", "3", "2")


def test_wikidata_ids_go_to_items_of_the_right_name_and_type(news):
    items = {
        "Q1": ("Joe Biden", instance_of("Q11424")),  # a film
        "Q2": ("Joe Biden Library", instance_of("Q5")),
        "Q3": ("Joe Biden", instance_of("Q5")),
        "Q4": ("Brazil", instance_of("Q11424")),
        "Q5": ("Brazil", instance_of("Q6256") | {"P625": []}),
    }
    with with_wikimedia(items=items) as (graph, asked):
        assert link_to_wikidata(graph, top=50)[1] == 2
        asked.clear()
        assert link_to_wikidata(graph, top=50) == (0, 0)
        assert asked == []

    assert [
        entity(news, name, "wikidata")["wikidata"] for name in ("Joe Biden", "Brazil", "US")
    ] == [
        "Q3",
        "Q5",
        None,
    ]


def test_wikidatas_namesakes_are_told_apart_by_company_and_coordinates(news):
    def at(latitude, longitude):
        point = {"latitude": latitude, "longitude": longitude}
        return {"P625": [{"mainsnak": {"datavalue": {"value": point}}}]}

    items = {
        "Q1": ("Angela Merkel", instance_of("Q5"), "Canadian painter"),
        "Q2": ("Angela Merkel", instance_of("Q5"), "German politician"),
        "Q3": ("Berlin", at(44.5, -71.2)),
        "Q4": ("Berlin", at(52.5, 13.4)),
    }
    with with_wikimedia(items=items) as (graph, _):
        link_to_wikidata(graph, top=50)

    assert entity(news, "Angela Merkel", "wikidata") == {"wikidata": "Q2"}
    assert entity(news, "Berlin", "wikidata") == {"wikidata": "Q4"}


def test_an_investigator_asks_who_is_named_together_where_and_under_which_name(news, cli):
    found = news.ask(
        """{
            together(entities: ["Merkel", "Joe Biden", "Berlin"]) {
                articles { totalCount } chains { totalCount } sentences { text article { outlet } }
            }
            later: together(entities: ["Merkel", "Joe Biden"], during: {from: "2100-01-01"}) {
                articles { totalCount }
            }
            chains(country: "Germany") { nodes { headline } }
            berlin: entity(name: "Berlin") { country description latitude }
            entity(name: "Emmanuel Macron") {
                network { nodes { entity { name } } edges { source target chainCount } }
            }
            entitiesNamed(name: "Biden") { name }
            entitiesLike(text: "Angella Merkl") { name }
        }"""
    )

    meeting = "Joe Biden meets Angela Merkel in Berlin"
    assert found["together"] == {
        "articles": {"totalCount": 1},
        "chains": {"totalCount": 1},
        "sentences": [{"text": meeting, "article": {"outlet": "outlet0.example"}}],
    }
    assert found["later"]["articles"]["totalCount"] == 0
    assert found["chains"]["nodes"] == [{"headline": meeting}]
    latitude = pytest.approx(52.5, abs=0.1)
    assert found["berlin"] == {
        "country": "DE",
        "description": "city in Germany",
        "latitude": latitude,
    }
    network = found["entity"]["network"]
    centre, *others = [node["entity"]["name"] for node in network["nodes"]]
    assert (centre, sorted(others)) == ("Emmanuel Macron", ["Angela Merkel", "Brazil"])
    assert [edge["chainCount"] for edge in network["edges"]] == [1, 1]
    assert {each["name"] for each in found["entitiesNamed"]} == {"Joe Biden", "Hunter Biden"}
    assert found["entitiesLike"] == [{"name": "Angela Merkel"}]

    assert "1 of 1 chain" in cli("top", "--country", "br")[1]
    assert "1 of 1 saga" in cli("top", "--by", "saga", "--country", "br")[1]
    assert "1 of 1 article" in cli("search", "Macron", "--articles", "--country", "Brazil")[1]
    assert "No country is called" in cli("top", "--country", "Atlantis")[2]

    code, printed, _ = cli("together", "Biden", "Merkel")
    assert code == 0
    assert '"Biden" was taken as' in printed
    assert "Hunter Biden" in printed
    assert 'try "Angela Merkel"' in cli("together", "Angella Merkl", "Berlin")[2]


@pytest.mark.parametrize(
    "selection",
    [
        "entity { name articleCount }",
        "entity { name } entity { articleCount }",
        "entity { name ... on Entity { articleCount } }",
        "... on Involvement { entity { name articleCount } }",
        "entity { name articleCount: chainCount }",
    ],
)
def test_a_chain_s_entities_have_their_figures_however_they_are_asked_for(news, selection):
    found = news.ask(
        f"""{{ chains {{ nodes {{
            brief: entities {{ entity {{ name }} }} entities {{ {selection} }}
        }} }} }}"""
    )

    for chain in found["chains"]["nodes"]:
        brief, full = ([each["entity"] for each in chain[key]] for key in ("brief", "entities"))
        assert [entity["name"] for entity in brief] == [entity["name"] for entity in full] != []
        assert all(entity["articleCount"] >= 1 for entity in full)
