"""Which readings are one article, which wording it shows, and what collections share."""

import pytest

from storyline.graph.articles import without_text
from storyline.graph.migrations import google_news
from storyline.jobs.collect.full_text import fetch_full_text
from storyline.jobs.collect.ingest import ingest
from storyline.jobs.edit import corrections
from storyline.jobs.upkeep.check import check
from storyline.jobs.upkeep.remove import remove
from storyline.services.article_lookup import locate
from tests.graphs import contents

ZOO = "https://zoo.example/shut"
URL = "https://post.example/a1"
ARRESTED = ("2024-03-01T09:00Z", "John Smith arrested", "Held overnight.", URL)
CLEARED = ("2024-03-01T15:00Z", "Police clear John Smith", "Freed.", URL)
ARTICLES = """query($in: String) { articles(collection: $in, orderBy: OLDEST) {
    nodes { id title earlierTitles summary published kind chain { collection headline } } } }"""


def shown(news, collection="news"):
    return news.ask(ARTICLES, **{"in": collection})["articles"]["nodes"]


def titles(news, collection="news"):
    return sorted(article["title"] for article in shown(news, collection))


def feed(news, *items, built=None):
    """Ingest a feed of items, each a title, a link and a GUID, and all published at once."""
    body = "".join(
        f"<item><title>{title}</title><link>{link}</link><guid isPermaLink='false'>{guid}</guid>"
        "<pubDate>Fri, 01 Mar 2024 09:00:00 GMT</pubDate></item>"
        for title, link, guid in items
    )
    date = f"<lastBuildDate>{built}</lastBuildDate>" if built else ""
    path = news.folder / "feed.xml"
    path.write_text(
        f"<rss version='2.0'><channel><link>https://post.example/</link>{date}{body}</channel></rss>"
    )
    return news.ingest(str(path), "news")


@pytest.mark.parametrize("batches", [[[ARRESTED], [CLEARED]], [[CLEARED], [ARRESTED]]])
def test_a_corrected_article_shows_its_newest_wording_and_its_first_time(news, batches):
    for rows in [*batches, [ARRESTED]]:
        news.articles(rows)

    [article] = shown(news)
    assert (article["title"], article["summary"]) == ("Police clear John Smith", "Freed.")
    assert article["published"] == "2024-03-01T09:00:00+00:00"
    assert article["earlierTitles"] == ["John Smith arrested"]
    assert article["chain"]["headline"] == "Police clear John Smith"
    assert news.ask('{ articles(search: "police") { totalCount } }')["articles"]["totalCount"] == 1


def test_of_two_wordings_with_one_date_the_later_poll_wins(news):
    for title in "Zoo shuts", "All clear at the zoo", "Zoo shuts":
        feed(news, (title, URL, "1"))
    assert titles(news) == ["All clear at the zoo"]

    feed(news, ("Zoo reopens", URL, "1"), built="Fri, 01 Mar 2024 18:00:00 GMT")
    feed(news, ("Zoo may reopen", URL, "1"), built="Fri, 01 Mar 2024 12:00:00 GMT")
    assert titles(news) == ["Zoo reopens"]


def test_posts_of_one_page_stay_apart_and_are_found_by_their_addresses(news):
    posts = [
        (f"2024-03-0{n}", f"Release {n}", "", f"https://post.example/changelog#post-10{n}")
        for n in (1, 2, 3)
    ]
    news.articles(posts[1:2])
    [first] = shown(news)
    news.articles(posts)
    before = contents(news.graph)

    assert news.articles(posts[::-1]).tallies[0].new_articles == 0
    assert contents(news.graph) == before
    assert shown(news)[1]["id"] == first["id"]
    for _, title, _, url in posts:
        found = news.ask("query($id: ID!) { article(id: $id) { title } }", id=url)
        assert found["article"] == {"title": title}


def test_items_with_one_link_stay_apart_even_if_the_link_was_stored_without_a_guid(news):
    news.articles([("2024-03-01T09:00Z", "Ferry runs late", "", URL)])
    items = ("Bus runs late", URL, "1"), ("Ferry runs late", URL, "2")

    for _ in range(2):
        feed(news, *items)
    feed(news, ("Ferry is back on time", URL, "2"))

    assert titles(news) == ["Bus runs late", "Ferry is back on time"]


def test_a_front_page_lists_numbered_articles_apart(news):
    link = "https://town.example/news-and-events/detail?cid={}".format
    header = "timestamp", "position", "title", "link"
    news.ingest(news.table(header, [("2024-03-01T09:00Z", 1, "Pool shuts", link(102))]), "town")
    rows = [
        ("2024-03-01T10:00Z", 1, "Fair opens", link(101)),
        ("2024-03-01T10:00Z", 2, "Pool shuts", link(102)),
    ]

    news.ingest(news.table(header, rows), "town")

    chains = news.cypher("MATCH (c:Chain) RETURN c.headline, c.cardinality ORDER BY c.headline")
    assert chains == [("Fair opens", 1), ("Pool shuts", 2)]


@pytest.mark.parametrize("order", [("t", "scratch"), ("scratch", "t")])
def test_a_collection_shows_only_what_it_was_given(news, order):
    given = {"t": ARRESTED, "scratch": ("2004-03-01", "Buy pills", "", URL)}
    for name in order:
        news.articles([given[name]], name)
    [before] = shown(news, "t")
    assert titles(news, "scratch") == ["Buy pills"]

    remove(news.graph, "scratch", None)

    assert shown(news, "t") == [before]
    assert (before["title"], before["earlierTitles"]) == ("John Smith arrested", [])
    assert before["published"].startswith("2024")
    found = news.ask("query($id: ID!) { article(id: $id) { id } }", id=URL)
    assert found["article"] == {"id": before["id"]}


def test_a_shared_article_is_copied_for_the_collection_that_changes_it(news):
    for name in "one", "other":
        news.articles([ARRESTED], name)
    [kept], [shared] = shown(news, "one"), shown(news, "other")
    assert kept["id"] == shared["id"]
    assert (kept["chain"]["collection"], shared["chain"]["collection"]) == ("one", "other")
    chain_ids = news.chains().keys()

    for _ in range(2):
        news.articles([CLEARED], "other")

    assert shown(news, "one") == [kept]
    assert titles(news, "other") == ["Police clear John Smith"]
    assert news.chains().keys() == chain_ids
    assert not check(news.graph).damage


def test_a_copy_keeps_its_listings_and_corrections(news):
    for name in "one", "other":
        news.pages({0: ["a b", "c"], 1: ["a b", "c"]}, name)
    corrections.detach_article(news.graph, "https://b.example/story", "other")
    rows = [
        ("2024-05-06T02:00Z", n, f"Story {name}2", f"https://{name}.example/story")
        for n, name in enumerate("abc")
    ]

    news.ingest(news.table(("timestamp", "position", "title", "link"), rows), "other")

    assert titles(news, "one") == ["Story a", "Story b", "Story c"]
    assert {a["title"]: a["chain"] is not None for a in shown(news, "other")} == {
        "Story a2": True,
        "Story b2": False,
        "Story c2": True,
    }
    assert news.shapes() == ["0:a 1:a", "0:a 1:a 2:a2", "0:c 1:c", "0:c 1:c 2:c2"]
    assert not check(news.graph).damage


def test_a_column_recurs_only_in_the_collection_that_has_its_instalments(news):
    column = [
        (f"2024-05-{day:02}T08:00Z", f"Tide tables for {day} May", "", f"https://z.example/{day}")
        for day in (6, 8, 10, 12)
    ]
    news.articles(column[:1], "one")
    news.articles(column[:1], "other")
    news.articles(column[1:], "other")

    assert {article["kind"] for article in shown(news, "one")} == {"REPORT"}
    assert {article["kind"] for article in shown(news, "other")} == {"RECURRING"}


def test_another_sites_page_does_not_replace_an_edition_unasked(news, cli):
    cnn, fox = (news.page_file({0: names}) for names in (["a", "b"], ["x", "y"]))
    news.ingest(cnn, "pages")
    before = contents(news.graph)

    code, _, complaint = cli("ingest", fox, "-c", "pages")

    assert code == 1 and "--collection" in complaint and "--replace" in complaint
    assert contents(news.graph) == before
    assert cli("ingest", fox, "-c", "pages", "--replace")[0] == 0
    assert news.shapes() == ["0:x", "0:y"]


def test_two_sites_pages_in_one_ingest_do_not_share_a_collection(news):
    cnn, fox = (news.page_file({0: names}) for names in (["a"], ["x", "y"]))

    [failure] = ingest(news.graph, [cnn, fox], "pages").failures

    assert str(failure).startswith(fox) and cnn in str(failure)
    assert news.shapes() == ["0:a"]


def test_a_google_news_link_gains_the_publishers_address_and_then_its_text(news):
    header, google = ("date", "title", "source", "url"), "https://news.google.com/articles/CBMiQQ"
    hidden = news.table(header, [("2024-03-01T07:00Z", "Zoo shuts", "zoo.example", google)])
    news.ingest(hidden, "news")
    [before] = shown(news)
    assert fetch_full_text(news.graph, None, None, 10) == {"hidden by Google News": 1}

    news.ingest(news.table(header, [("2024-03-01T09:00Z", "Zoo shuts", "", ZOO)]), "news")
    news.ingest(hidden, "news")

    assert [article["id"] for article in shown(news)] == [before["id"]]
    assert locate(news.graph.read, ZOO) == locate(news.graph.read, google) == {"news": before["id"]}
    assert without_text(news.graph.read, None, None, 10) == [before["id"]]


def test_google_news_links_that_were_refused_are_tried_again_after_an_upgrade(news):
    news.articles([ARRESTED, ("2024-03-01", "Zoo shuts", "", "https://news.google.com/articles/A")])
    news.change("MATCH (a:Article) SET a.textDue = 253402300799")

    with news.graph.transaction() as run:
        google_news.migrate(run)

    assert news.cypher("MATCH (a:Article) WHERE a.textDue IS NULL RETURN a.title") == [
        ("Zoo shuts",)
    ]


def test_a_table_that_is_now_read_better_makes_no_duplicates(news):
    row = "2024-03-01", "09:30", "Zoo zu", "Bote"
    news.ingest(news.table(("Datum", "unread", "Titel", "unknown"), [row]), "news")
    [before] = shown(news)

    for _ in range(2):
        news.ingest(news.table(("Datum", "Uhrzeit", "Titel", "Quelle"), [row]), "news")

    assert news.cypher("MATCH (a:Article) RETURN a.id, a.outlet, a.at.hour") == [
        (before["id"], "bote", 9)
    ]
