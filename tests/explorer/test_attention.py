"""A subject's figures are the same through GraphQL, commands, exports and pages."""

import csv
import json
import random
from collections import Counter
from datetime import date, timedelta
from io import StringIO

import pytest
from typer.testing import CliRunner

from storyline.analytics.categories.choice import chosen_categories
from storyline.cli import application
from tests.explorer.html import Page
from tests.newsroom import sample_rows

MISSING = "2024-05-09"
SUBJECTS = {
    "terms": ["measles", "bridge,ship", "bank", "minister"],
    "search": ["measles vaccine", "bridge -toll"],
    "entity": ["Norvik Bank"],
}


def run(*arguments):
    result = CliRunner().invoke(application(), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def exported(*arguments):
    return list(csv.DictReader(StringIO(run("export", *arguments))))


@pytest.fixture(scope="module")
def sample(newsroom):
    """The sample less one day, with its outlets in two groups."""
    rows = [row for row in sample_rows() if not row[0].startswith(MISSING)]
    newsroom.articles(rows, "sample")
    outlets = [each["name"] for each in newsroom.ask("{ outletsLike { name } }")["outletsLike"]]
    sides = [(outlet, "north" if n < 2 else "south") for n, outlet in enumerate(outlets)]
    run("group", "load", newsroom.table(("outlet", "region"), sides))
    newsroom.outlets = outlets
    return newsroom


def questions(count):
    chance = random.Random(18)
    for _ in range(count):
        kind = chance.choice(["terms", *SUBJECTS])
        since = date(2024, 5, 6) + timedelta(chance.randrange(5))
        until = since + timedelta(chance.randrange(8, 14))
        choices = chance.choice([None, "not-sport", "health,business"]), chance.random() < 0.3
        yield kind, chance.choice(SUBJECTS[kind]), str(since), str(until), *choices


def by(key, rows, count="count"):
    totals = Counter()
    for row in rows:
        totals[row[key]] += int(row[count] or 0)
    return +totals


@pytest.mark.parametrize(("kind", "value", "since", "until", "category", "titles"), [*questions(8)])
def test_a_subject_has_the_same_counts_everywhere(
    sample, http, kind, value, since, until, category, titles
):
    answer = sample.ask(
        """query ($s: Subject!, $since: Date, $until: Date, $counting: Counting) {
            coverage(subject: $s, since: $since, until: $until, counting: $counting) {
                outlet count
            }
            wording(subject: $s, since: $since, until: $until, counting: $counting) {
                outlet articleCount
            }
            hotness(subject: $s, counting: $counting) { day count drivers { articleCount } }
        }""",
        s={kind: value.split(",") if kind == "terms" else value},
        since=since,
        until=until,
        counting={"titlesOnly": titles, "categories": chosen_categories(category)},
    )
    subject = [value if kind == "terms" else f"{kind}:{value}", *["--titles-only"] * titles]
    subject += ["--category", category] * bool(category)
    words = *subject, "--since", since, "--until", until
    address = {"kind": kind, "subject": value, "since": since, "until": until}
    address |= {"category": category or "", "titles": titles, "match": "titles" * titles}
    compare, hot = Page(http, "/compare", **address), Page(http, "/hot", **address)

    outlets = by("outlet", answer["coverage"])
    articles = (a for a in exported("articles", *subject) if since <= a["published"][:10] <= until)
    assert Counter(article["outlet"] for article in articles) == outlets
    assert by("outlet", answer["wording"], "articleCount") == outlets
    assert by("outlet", json.loads(run("compare", *words, "--json"))) == outlets
    assert by("outlet", exported("coverage", *words)) == outlets
    assert by("outlet", compare.rows()) == outlets
    for page in compare, hot:
        assert page.texts("#heading .facts span")[0].split()[0] == str(outlets.total())

    days = by("day", (day for day in answer["hotness"] if since <= day["day"] <= until))
    assert by("day", json.loads(run("hot", *words, "--json"))) == days
    assert by("day", exported("hotness", *words)) == days
    assert by("day", hot.rows()) == days
    assert all(
        d["articleCount"] <= day["count"] for day in answer["hotness"] for d in day["drivers"]
    )


def test_a_day_with_no_news_is_missing_and_not_zero(sample, http):
    hot = Page(http, "/hot", subject="bridge")

    for rows in exported("hotness", "bridge"), exported("coverage", "bridge"), hot.rows():
        assert {(r["day"], r["count"]) for r in rows if r["missing"] == "True"} == {(MISSING, "")}
    for address in "/hot?subject=bridge", "/compare?subject=bridge", "/entity?name=Norvik Bank":
        assert Page(http, address).texts("rect.missing title")[0].startswith("9 May: missing")
    assert f"{MISSING} missing" in " ".join(run("hot", "bridge").split())


def test_the_papers_rule_is_named_wherever_it_applies(sample, http):
    assert "paper's rule" in Page(http, "/hot", subject="measles").text("#counting")
    assert "any match" in Page(http, "/hot", subject="measles", match="any").text("#counting")
    assert "paper's rule" in exported("hotness", "measles")[0]["rule"]
    assert exported("coverage", "measles")[0]["rule"] == "any match"
    assert "paper's rule" in exported("coverage", "measles", "--paper-rule")[0]["rule"]


def test_each_day_is_explained_by_a_title_of_that_day(sample):
    published = {(a["published"][:10], a["title"]) for a in exported("articles", "bridge")}

    days = sample.ask(
        """{ hotness(terms: ["bridge"]) {
            day count headline developments { headline } drivers { headline }
        } }"""
    )["hotness"]

    told = {
        (day["day"], each["headline"])
        for day in days
        if day["count"]
        for each in (day, *day["developments"], *day["drivers"])
    }
    assert told <= published
    assert any(day["developments"] for day in days)


def test_hot_days_whose_peak_is_left_out_are_still_shown(sample, http):
    rows = Page(http, "/hot", subject="measles").rows()
    day = next(row["day"] for row in rows if (row["hot"], row["peak"]) == ("True", "False"))

    page = Page(http, "/hot", subject="measles", since=day, until=day)

    assert "It peaked outside these days" in page.text(".peak")


def test_a_group_stands_for_its_outlets_and_rows_lead_to_their_articles(sample, http):
    singly = by("outlet", Page(http, "/compare", subject="bridge").rows())
    north = sum(singly[outlet] for outlet in sample.outlets[:2])

    page = Page(http, "/compare", subject="bridge", outlets="region")

    assert by("outlet", page.rows()) == {
        "region:north": north,
        "region:south": singly.total() - north,
    }
    assert len(page.follow("region:north").rows()) == north
    assert by("outlet", exported("coverage", "bridge", "--panel", "North")).total() == north
    assert "nor any in a group" in Page(http, "/wording", 404, subject="a", outlets="west").text(
        ".problem"
    )


def test_wording_has_the_same_words_everywhere(sample, http):
    page = Page(http, "/wording", subject="bridge", outlets="region")
    words = [row["word"] for row in page.rows()]

    assert words
    assert page.texts(".wording b") == words
    assert [row["word"] for row in exported("wording", "bridge", "--outlets", "region")] == words
    assert words[0] in run("wording", "bridge", "--outlets", "region")


def test_a_category_narrows_every_list(sample, http):
    answer = sample.ask(
        """query ($c: [Category!]) {
            articles(categories: $c, first: 999) { nodes { category } }
            chains(categories: $c) { nodes { category headline } }
            sagas(categories: $c) { nodes { category } }
            entities(categories: $c, first: 99) { nodes { name } }
        }""",
        c=["HEALTH"],
    )

    for name in "articles", "chains", "sagas":
        assert {each["category"] for each in answer[name]["nodes"]} == {"HEALTH"}
        rows = exported(name, "--category", "health")
        assert [row["category"] for row in rows] == ["health"] * len(answer[name]["nodes"])
    assert any("measles" in chain["headline"].lower() for chain in answer["chains"]["nodes"])
    assert {"name": "Norvik Bank"} not in answer["entities"]["nodes"]
    search = Page(http, "/search", show="articles", category="health")
    assert len(search.rows()) == len(answer["articles"]["nodes"])
    assert "category=health" in search.link("Entities")
