import csv
import json
from hashlib import sha256
from math import prod

import pytest

from storyline.api.schema import execute
from storyline.jobs.collection_options import CollectionOptions
from storyline.jobs.upkeep.rebuild import rebuild
from tests.newsroom import hour

FLOODS = {8: 6, 9: 8, 12: 5}  # articles on each day, all in one cluster


def publish(news, days, floods=FLOODS, start=hour(0)):  # noqa: B008
    """Two outlets with ten lone articles a day each, of which some become one story of floods."""
    rows = []
    for day in days:
        at = (start + (hour(24 * day) - hour(0))).isoformat()
        for n in range(20):
            flood = n < floods.get(day, 0)
            title = (
                f"Floods hit Kenya, report {day}-{n}"
                if flood
                else f"Item {chr(97 + day)}{chr(97 + n)}"
            )
            link = f"https://{'post' if n % 2 else 'star'}.example/{day}/{n}"
            rows.append((at, n, title, link, "floods" if flood else f"c{n}"))
        # The story's first report stays on the page, and so keeps the chain alive.
        if floods and min(floods) < day:
            first = min(floods)
            rows.append((at, 20, "Floods hit Kenya", f"https://star.example/{first}/0", "floods"))
    news.ingest(news.table(("timestamp", "position", "title", "link", "cluster"), rows), "pages")


@pytest.fixture
def news(news):
    publish(news, [day for day in range(13) if day != 3])
    return news


def test_hot_days_have_their_drivers_and_episodes(news):
    days = news.ask(
        """{ hotness(terms: ["flooding"]) {
            day count total limit hot derived unfinished
            drivers { articleCount chain { articleCount } }
            episode { firstDay peakDay sameStory origin { firstDay } }
        } }"""
    )["hotness"]

    assert "2024-05-09" not in [day["day"] for day in days]
    assert [day["limit"] is None for day in days] == [True] * 7 + [False] * 5
    hot = [day for day in days if day["hot"]]
    assert [(d["day"], d["count"], d["total"], d["derived"], d["unfinished"]) for d in hot] == [
        ("2024-05-14", 6, 20, False, False),
        ("2024-05-15", 8, 20, False, False),
        ("2024-05-18", 5, 20, True, True),
    ]
    assert hot[0]["drivers"] == [{"articleCount": 6, "chain": {"articleCount": 19}}]
    assert hot[0]["episode"]["peakDay"] == "2024-05-15"
    assert (hot[2]["episode"]["origin"], hot[2]["episode"]["sameStory"]) == (
        {"firstDay": "2024-05-14"},
        True,
    )


def test_a_summary_needs_two_matches_unless_the_weights_say_otherwise(news):
    texts = [
        ("Dam news", ""),
        ("One", "The dam."),
        ("Two", "Dams and a sea wall."),
        ("Wall", "Sea."),
    ]
    news.articles([("2024-05-06", *text, f"https://z.example/{n}") for n, text in enumerate(texts)])

    def count(counting):
        query = f'{{ hotness(terms: ["dam", "sea wall"], counting: {{{counting}}}) {{ count }} }}'
        return news.ask(query)["hotness"][0]["count"]

    assert count("") == 2
    assert count("summaryWeight: 0.2") == 3
    assert count("titlesOnly: true") == 1
    assert count("vanRatio: 1") == 1


def test_a_stored_topic_is_kept_current_in_the_graph(news):
    stored = """
        MATCH (:Topic {name: 'Floods'})-[:MEASURED]->(d {hot: true})-[:DRIVEN_BY]->(c)
        RETURN toString(d.day) AS day, d.derived, c.articleCount ORDER BY day
    """
    news.ask('mutation { saveTopic(name: "Floods", terms: ["flood"]) { name } }')
    assert len(news.cypher(stored)) == 3

    publish(news, [13], FLOODS | {13: 7})

    assert news.cypher(stored)[-2:] == [("2024-05-18", True, 26), ("2024-05-19", True, 26)]
    assert (
        len(news.ask('{ topic(name: "floods") { episodes { lastDay } } }')["topic"]["episodes"])
        == 2
    )
    news.ask('mutation { deleteTopic(name: "floods") }')
    assert news.cypher("MATCH (n:Topic|TopicDay) RETURN n") == []


def test_what_is_hot_now_needs_no_topic_and_cools_again(news):
    hot = news.ask("{ hotNow { entity { name hotness } chain { hotness } } }")["hotNow"]

    assert [each["entity"]["name"] for each in hot if each["entity"]] == ["Kenya"]
    assert all((each["entity"] or each["chain"])["hotness"] > 1 for each in hot)
    assert len(hot) == 2

    publish(news, [13])
    assert news.cypher("MATCH (n:Chain|Entity|Theme) RETURN DISTINCT n.hotness") == [(0,)]


def test_coverage_has_denominators_intervals_and_gaps(news):
    rows = [
        (hour(24 * 14).isoformat(), n, f"Late {n}", f"https://post.example/late/{n}")
        for n in range(9)
    ]
    news.ingest(news.table(("timestamp", "position", "title", "link"), rows), "pages")
    publish(news, [15])

    def coverage(arguments):
        query = f"{{ coverage({arguments}) {{ outlet day count total share low high gaps }} }}"
        return [list(row.values()) for row in news.ask(query)["coverage"]]

    post, _ = coverage('subject: {entity: "Kenya"}, since: "2024-05-15", until: "2024-05-15"')
    assert post[:5] == ["post.example", "2024-05-15", 4, 10, 0.4]
    assert post[5:7] == pytest.approx([0.168, 0.687], abs=0.001)
    assert coverage('subject: {search: "floods"}, since: "2024-05-20", until: "2024-05-20"')[1] == [
        "star.example", "2024-05-20", 0, 0, None, None, None, 1,
    ]  # fmt: skip
    panel = 'subject: {terms: ["flood"]}, byDay: false, counting: {panel: ["star.example"]}'
    assert [row[:4] for row in coverage(panel)] == [["star.example", None, 10, 130]]


def test_a_dossier_joins_its_parts_and_leaves_out_its_exclusions(news):
    dossier = news.ask(
        """mutation { saveDossier(
            name: "Rains",
            included: {entities: ["Kenya"], searches: ["\\"item aa\\""]},
            excluded: {searches: ["\\"report 9\\""], articles: ["https://star.example/8/0"]}
        ) { articles { totalCount } chains { totalCount } } }"""
    )["saveDossier"]

    assert dossier == {"articles": {"totalCount": 19 + 1 - 8 - 1}, "chains": {"totalCount": 2}}
    [whole] = news.ask(
        '{ coverage(subject: {dossier: "rains"}, byDay: false, byOutlet: false) { count } }'
    )["coverage"]
    assert whole["count"] == 11


def test_a_sweep_scores_each_metric_against_the_true_days(news):
    results = news.ask(
        """{ sweep(subject: {terms: ["flood"]}, windows: [7], vanRatios: [1, 3],
                   hotDays: ["2024-05-14", "2024-05-15", "2024-05-16", "2024-05-17"]) {
            metric vanRatio hotDays precision recall
        } }"""
    )["sweep"]

    assert len(results) == 8
    assert [list(result.values()) for result in results[:2]] == [
        ["CALIBRATED", 1, 0, None, 0],
        ["CALIBRATED", 3, 3, 2 / 3, 1 / 2],
    ]


def test_a_periods_salience_counts_only_its_own_editions(news):
    news.pages({0: ["aa bb cc"], 1: ["aa bb cc"], 2: ["dd ee", "aa"]}, "other")
    query = """query ($p: Period!, $order: ChainOrder) {
        chains(collection: "other", during: $p, orderBy: $order) {
            nodes { headline salienceDuring(period: $p) }
        }
    }"""

    def top(order):
        return news.ask(query, p={"from": hour(2).isoformat()}, order=order)["chains"]["nodes"]

    assert top("SALIENCE")[0] == {
        "headline": "Story aa",
        "salienceDuring": pytest.approx(2 / 10.87),
    }
    assert top("PERIOD_SALIENCE")[0]["headline"] == "Story dd"


def test_a_chain_explains_its_salience_under_its_collections_weights(news):
    query = """{ chains(orderBy: ARTICLES, first: 1) { nodes {
        salience topics regressionSalience timeline { salience }
        breakdown { hours weight size cohesion prominence }
    } } }"""
    [before] = news.ask(query)["chains"]["nodes"]

    rebuild(news.graph, "pages", CollectionOptions(lead_weight=8, other_weight=2))

    [chain] = news.ask(query)["chains"]["nodes"]
    assert chain["salience"] == pytest.approx(2 * before["salience"])
    assert prod(chain["breakdown"].values()) == pytest.approx(chain["salience"])
    assert sum(moment["salience"] for moment in chain["timeline"]) == pytest.approx(
        chain["salience"]
    )
    assert set(chain["topics"]) == {"Floods", "hit", "Kenya", "report"}
    assert 0.5 < chain["regressionSalience"] < 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("terms: []", "at least one term"),
        ('terms: ["a"], subject: {entity: "Kenya"}', "Name one subject"),
        ('subject: {topic: "rain"}', 'no topic "rain"'),
        ('terms: ["a"], window: 0', "window runs from 1"),
        ('terms: ["a"], counting: {panel: ["bbc"]}', 'no outlet "bbc"'),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(news, arguments, cause):
    assert (
        cause
        in execute(news.graph, f"{{ hotness({arguments}) {{ day }} }}")["errors"][0]["message"]
    )


def test_an_export_comes_with_a_manifest(news, cli):
    path = news.folder / "hot.csv"

    assert cli("export", "hotness", "flood", "--metric", "ucl_m", "-o", path)[0] == 0

    rows = list(csv.DictReader(path.read_text("utf-8").splitlines()))
    assert [row["day"] for row in rows if row["derived"] == "True"] == ["2024-05-18"]
    manifest = json.loads(path.with_name("hot.csv.manifest.json").read_text("utf-8"))
    assert manifest["sha256"] == sha256(path.read_bytes()).hexdigest()
    assert manifest["query"]["subjects"]["flood"]["metric"] == "UCL_M"
    [collection] = manifest["collections"]
    assert (collection["timezone"], collection["data"]["articles"]) == ("UTC", 240)


def test_judges_ranks_train_the_collections_regression(news, cli):
    path = news.folder / "sheet.csv"
    assert cli("judge", "sheet", "--at", "2024-05-07", "-o", path)[0] == 0
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    on_page = sorted(rows, key=lambda row: row["headline"])
    assert rows != on_page
    # These judges like the bottom of the page best.
    ranks = [(20 - n, 20 - n, row["chain"], row["edition"]) for n, row in enumerate(on_page)]
    sheet = news.table(("rank 1", "rank 2", "chain", "edition"), ranks)
    query = "query ($id: ID!) { chain(id: $id) { regressionSalience } }"

    def bottom_beats_top():
        top, bottom = (news.ask(query, id=on_page[n]["chain"])["chain"] for n in (0, -1))
        return bottom["regressionSalience"] > top["regressionSalience"]

    _, out, _ = cli("judge", "train", sheet)

    assert "agreement (mean Spearman): 1.00" in out
    assert bottom_beats_top()
    cli("judge", "reset")
    assert not bottom_beats_top()
