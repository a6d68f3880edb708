"""The front and story pages, on front pages small enough to work out by hand."""

from tests.explorer.html import Page
from tests.newsroom import hour


def marks(page):
    return {row["headline"].removeprefix("Story "): row["marks"] for row in page.rows()}


def test_the_front_page_says_what_changed_since_the_edition_before(news, http):
    news.pages(
        {0: ["a b c d", "e", "f", "g h", "i"], 1: ["g h x y", "a b", "c d", "e f", "n", "> k", "i"]}
    )

    page = Page(http, "/")

    assert marks(page) == {
        "g": "rising",
        "a": "split",
        "c": "split",
        "e": "merged",
        "n": "new",
        "k": "new",
        "i": "",
    }
    assert page.texts("aside h3") == ["split", "merged", "rising", "new"]
    assert page.texts(".child h3") == ["Story k"]
    assert set(marks(page.follow("← Earlier")).values()) == {""}


def test_a_lone_article_rises_by_climbing_the_page(news, http):
    news.pages({0: list("abcde"), 1: list("eabcd")})

    assert marks(Page(http, "/")) == {"e": "rising", "a": "", "b": "", "c": "", "d": ""}


def test_a_permalink_keeps_its_edition_and_collection_as_news_arrives(news, http):
    news.pages({0: ["a"], 1: ["b"]})
    permalink = Page(http, "/").link("Permalink")

    news.pages({2: ["c"]})
    news.pages({3: ["d"]}, "other")

    assert Page(http, permalink).texts(".ranked h3") == ["Story b"]
    assert Page(http, "/").texts(".ranked h3") == ["Story d"]


def test_any_time_finds_the_page_that_was_showing(news, http):
    news.pages({0: ["a"], 1: ["b"], 2: ["c"]})
    times = {
        "2024-05-06T01:59": "b",
        "2024-05-06T03:30+02:00": "b",
        int(hour(1).timestamp()): "b",
        "1999-01-01": "a",
        "2030-01-01": "c",
    }

    for at, name in times.items():
        assert Page(http, "/", at=at).text(".ranked h3") == f"Story {name}"


def test_a_long_edition_comes_thirty_stories_at_a_time(news, http):
    news.pages({0: [f"s{n}" for n in range(35)]})

    rest = Page(http, "/").follow("Next")

    assert rest.texts(".rank") == ["31", "32", "33", "34", "35"]
    assert len(rest.follow("Previous").texts(".rank")) == 30
    assert [int(row["rank"]) for row in rest.rows()] == list(range(1, 36))


def test_a_story_shows_its_split_and_its_merge(news, http):
    news.pages({0: ["a b c"], 1: ["a b", "c"], 2: ["a b", "c"], 3: ["a b c"]})

    page = Page(http, f"/story/{news.chain_of('0:a')}")

    assert page.texts(".flow .turn") == ["split 6 May, 01:00", "merge 6 May, 03:00"]
    assert page.texts(".parts h3") == ["Story a", "Story a", "Story c", "Story a"]
    assert page.texts(".parts .split, .parts .merge") == ["splits into 2 and 3", "merges 2 and 3"]
    saliences = [at["salience"] for at in page.json()["chain"]["timeline"]]
    assert len(saliences) == 4 and len(page.texts(".series rect")) == sum(map(bool, saliences)) > 0


def test_the_heading_counts_the_turns_that_the_picture_shows(news, http):
    news.pages({0: ["a b c"], 1: ["a", "b", "c"]})

    page = Page(http, f"/story/{news.chain_of('0:a')}")

    assert "1 split" in page.texts(".heading span") and len(page.texts(".flow .turn")) == 1


def test_a_branch_counts_all_its_articles_and_its_headline_leads_to_them(news, http):
    news.pages({0: ["a b c d"], 1: ["a b", "c d"], 2: ["a b", "d e"], 3: ["a b", "d f"]})

    from_front = Page(http, "/").follow("Story d")
    branch = Page(http, from_front.links(".marked h3 a")[0])

    assert "“Story d” is in part 3" in from_front.text("#lineage .notice")
    assert "4 articles" in from_front.texts(".parts .marked span")
    assert branch.texts(".parts .marked .badge") == ["3"] and branch.texts(".flow .marked")
    assert sorted(row["title"][-1] for row in branch.rows()) == list("cdef")
    assert len(branch.follow("All articles").rows()) == 6
    front = Page(http, branch.links(".marked .facts a")[0])
    assert branch.text(".marked h3") in front.texts(".ranked .marked h3")


def test_a_story_s_permalink_shows_it_as_it_stood(news, http):
    news.pages({0: ["a b"], 1: ["a b c"]})
    permalink = Page(http, f"/story/{news.chain_of('0:a')}").link("Permalink")
    assert not Page(http, permalink).texts(".notice")

    news.pages({2: ["a b d", "c e"]})

    then = Page(http, permalink)
    assert "3 articles" in then.texts(".heading span") and not then.texts(".flow .turn")
    assert len(then.rows()) == 3 and len(then.follow("Show all of it").rows()) == 5


def test_every_outlet_of_a_story_is_listed_and_leads_to_its_articles(news, http):
    news.pages({0: [" ".join(f"o{n}" for n in range(25))]})

    page = Page(http, f"/story/{news.chain_of('0:o0')}")

    assert page.texts("aside summary")[0] == "13 more outlets"
    assert [row["title"] for row in page.follow("o9.example").rows()] == ["Story o9"]
    assert len(page.rows()) == 25 and len(page.follow("Newest").texts("#articles li")) == 20


def test_a_time_with_no_edition_says_which_is_shown(news, http):
    news.pages({0: ["a"], 1: ["b"], 72: ["c"]})

    assert not Page(http, "/", at="2024-05-06T01:30").texts(".notice")
    for asked in ({"at": "2024-05-07T12:00"}, {"until": "2024-05-07"}, {"at": "2020-01-01"}):
        assert "There is no edition" in Page(http, "/", **asked).text(".notice")


def test_a_former_id_leads_to_the_story_that_a_user_merged_it_into(news, http):
    news.pages({0: ["a"], 1: ["b"]})
    one, other = news.chain_of("0:a"), news.chain_of("1:b")
    news.ask(f'mutation {{ mergeChains(one: "{one}", other: "{other}") {{ id }} }}')

    page = Page(http, f"/story/{other}")

    assert page.text(".heading code") == one
    assert "joined by a user" in page.texts(".parts span")


def test_a_story_of_hundreds_of_turns_and_snapshots_stays_a_small_picture(news, http):
    news.pages({n: ["a b", "c"] if n % 10 == 5 else ["a b c"] for n in range(420)})

    page = Page(http, f"/story/{news.chain_of('0:a')}")

    slider = Page(http, "/", at="2024-05-14T05:00").tree.css_first("[type=range]").attributes
    assert (slider["value"], slider["max"]) == ("29", "167")  # the hours of that week
    assert len(page.texts(".flow .band")) == 40
    assert len(page.texts(".series rect")) <= 120
    assert page.follow("Next").texts(".parts .badge")[0] == "41"
    one_day = Page(http, page.link("Permalink") + "&since=2024-05-07&until=2024-05-07")
    assert one_day.texts(".flow .turn rect + text") == ["split", "merge"] * 3
