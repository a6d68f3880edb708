"""A source's password and key reach its server, and nothing else."""

import gzip
import logging
from base64 import b64encode

import httpx
import pytest

from storyline.graph.migrations import secrets
from storyline.graph.sources import all_sources
from storyline.jobs.collect import watch
from storyline.jobs.collect.sources import add_sources
from tests.website import feed, website

LOGIN = "Basic " + b64encode(b"bob:s3cret").decode()
ITEMS = """<rss version="2.0"><channel><title>Post</title>
<item><title>Okapi born</title><link>/a1</link></item>
<item><title>Tapir born</title><link>#a2</link></item>
<item><title>Lemur born</title><link>https://bob:s3cret@post.example/a3?key=K3Y&amp;n=3</link></item>
<item><link>/untitled</link></item>
</channel></rss>"""


@pytest.fixture
def address(site, monkeypatch):
    """Of a feed that answers only to its password and key."""

    def page(request):
        allowed = request.headers["Authorization"] == LOGIN and "key=K3Y" in request.path
        return ITEMS if allowed else (401, {}, "")

    monkeypatch.setenv("STORYLINE_HOST_SECONDS", "0")
    site.pages["/feed.xml"] = site.pages["/moved.xml"] = page
    return site.url.replace("//", "//bob:s3cret@") + "/feed.xml?q=zoo&key=K3Y"


@pytest.fixture
def shown(site):
    return site.url.replace("//", "//***@") + "/feed.xml?q=zoo&key=***"


def assert_clean(*texts):
    for secret in "s3cret", "K3Y", "bob":
        assert secret not in str(texts)


def poll(news, cli):
    news.change("MATCH (s:Source) SET s.nextPoll = datetime() - duration('PT1S')")
    return cli("watch", "--once")


def all_but_addresses(news):
    return news.cypher("MATCH (n) RETURN n {.*, url: CASE WHEN NOT n:Source THEN n.url END}")


def test_a_private_feed_is_polled_and_shown_without_its_secrets(
    news, cli, site, address, shown, caplog
):
    caplog.set_level(logging.INFO)
    said = [cli("source", "add", address), poll(news, cli), cli("ingest", address)]
    assert sorted(url for (url,) in news.cypher("MATCH (a:Article) RETURN a.url")) == [
        f"{site.url}/a1",
        f"{site.url}/feed.xml#a2",
        "https://post.example/a3?n=3",
    ]
    site.pages["/feed.xml"] = 500, {}, ""
    said += [poll(news, cli), cli("source", "list", "--json"), cli("source", "export")]
    with news.serving("serve") as api:
        page = httpx.get(api.replace("graphql", "sources"), timeout=60).text

    [source] = news.ask("{ sources { url problem } }")["sources"]
    assert source["url"] == shown and source["problem"].startswith(f"{shown} answered 500")
    assert "key=***" in page
    assert_clean(said, page, caplog.text, all_but_addresses(news))
    assert cli("source", "remove", shown)[0] == 0
    assert all_sources(news.graph.read) == []


@pytest.mark.parametrize("page", [(403, {}, ""), "<html>Hello</html>", b"\x1f\x8b\x08", "a,b\n1,2"])
def test_errors_quote_no_secret(cli, site, address, page):
    site.pages["/feed.xml"] = page
    mistyped = [address.replace("s3cret", "s3cret/ s3cret"), address.removeprefix("http://")]
    for target in address, *mistyped[: 2 * (page[0] == 403)]:
        for command in ["ingest"], ["source", "add"]:
            code, *said = cli(*command, target)
            assert code == 1
            assert_clean(said)
    assert_clean(cli("source", "remove", address))


def test_backfill_sends_a_mirror_its_key_and_does_not_print_it(cli, site, address):
    site.pages["/240506/h0000"] = 403, {}, ""
    days = "--since", "2024-05-06", "--until", "2024-05-06"

    code, *said = cli("backfill", address.replace("feed.xml", ""), *days, "-c", "mirror")

    assert code == 1 and site.asked("/240506/h0000?q=zoo&key=K3Y")
    assert_clean(said)


def test_a_fault_of_ours_is_logged_without_the_secrets(news, cli, address, monkeypatch, caplog):
    cli("source", "add", address)
    monkeypatch.setattr(watch, "poll", lambda source, *_: {}[source.url])

    said = poll(news, cli)

    assert "KeyError" in caplog.text
    assert_clean(said, caplog.text, all_but_addresses(news))


def test_a_login_follows_a_redirect_within_its_site_only(news, cli, site, address):
    cli("source", "add", address)
    site.pages["/feed.xml"] = 301, {"Location": f"{site.url}/moved.xml?key=K3Y"}, ""
    poll(news, cli)
    [source] = all_sources(news.graph.read)
    assert source.failures == 0 and source.url.endswith("/moved.xml?key=K3Y")

    with website() as other:
        other.pages["/feed"] = feed("Okapi")
        site.pages["/moved.xml"] = 302, {"Location": f"{other.url}/feed"}, ""
        poll(news, cli)
        assert [request.headers["Authorization"] for request in other.asked()] == [None]
    cli("backup", path := news.folder / "news.gz")
    assert_clean(gzip.decompress(path.read_bytes()))


def test_a_restored_source_asks_for_its_secrets_and_then_carries_on(news, cli, site, address):
    [source] = add_sources(news.graph, address, trusted=True)
    cli("backup", path := news.folder / "news.gz")
    news.wipe()
    site.requests.clear()

    assert source.id in cli("restore", path)[1]
    poll(news, cli)
    assert "storyline source add" in all_sources(news.graph.read)[0].problem
    assert not site.requests

    cli("source", "add", address)
    poll(news, cli)
    [again] = all_sources(news.graph.read)
    assert (again.id, again.url, again.failures) == (source.id, address, 0)
    assert news.cypher("MATCH (a:Article) RETURN count(a)") == [(3,)]


def test_a_list_keeps_its_logins_and_its_export_does_not_replace_them(news, cli, address, shown):
    escaped = address.replace("&", "&amp;")
    (path := news.folder / "feeds.opml").write_text(
        f'<opml><body><outline type="rss" text="{escaped}" xmlUrl="{escaped}"/></body></opml>'
    )
    cli("source", "add", path)
    cli("source", "export", "-o", path)
    cli("source", "add", path)

    assert [(s.url, s.name) for s in all_sources(news.graph.read)] == [(address, shown)]
    assert_clean(path.read_text())


def test_a_new_password_renews_a_source_and_another_key_adds_one(news, cli, site, address, shown):
    site.pages["/feed.xml"] = feed("Okapi")
    renewed = address.replace("s3cret", "S3CRET")
    first, second, third = (
        add_sources(news.graph, each, trusted=True)[0]
        for each in (address, renewed, address.replace("K3Y", "other"))
    )
    assert (second.id, second.url) == (first.id, renewed) and third.id != first.id

    code, _, error = cli("source", "remove", shown)
    assert code == 1 and first.id in error and third.id in error
    assert cli("source", "remove", renewed)[0] == 0
    assert [source.id for source in all_sources(news.graph.read)] == [third.id]


@pytest.mark.parametrize("uri", ["neo4j://bob:s3cret@127.0.0.1", "neo4j://bob:s3cret/@127.0.0.1"])
def test_a_login_in_the_database_address_is_not_quoted(cli, monkeypatch, uri):
    monkeypatch.setenv("STORYLINE_NEO4J_URI", uri)

    code, *said = cli("db", "status")

    assert code == 1
    assert_clean(said)


def test_the_migration_cleans_what_was_stored(news, cli, site, address, shown):
    cli("source", "add", address)
    host = address.partition("/feed")[0]
    links = {
        f"{host}/a1": f"{site.url}/a1",
        f"{address}#a2": f"{site.url}/feed.xml#a2",
        "https://post.example/a3?key=K3Y&n=3": "https://post.example/a3?n=3",
        "https://gone.example/feed.rss?t=K3Y#a4": "https://gone.example/feed.rss#a4",
        "https://post.example/@ann/read?key=5#top": "https://post.example/@ann/read?key=5#top",
    }
    news.articles([("2024-05-06", f"{n}", "", f"https://x.example/{n}") for n in range(len(links))])
    news.change(
        """
        MATCH (s:Source) SET s.name = s.url, s.caption = s.url, s.problem = s.url + ' answered 500.'
        WITH s MATCH (d:Day) SET d.outlets = [$outlet]
        WITH s MATCH (a:Article)-[:PUBLISHED_BY]->(o)
        SET a.url = $urls[toInteger(a.title)], a.outlet = $outlet,
            o.name = $outlet, o.caption = $outlet
        """,
        urls=list(links),
        outlet="ftp://bob:s3cret@x.example",
    )

    for _ in range(2):
        with news.graph.transaction() as run:
            secrets.migrate(run)

        stored = news.cypher("MATCH (a:Article) RETURN a.url ORDER BY a.title")
        assert [url for (url,) in stored] == list(links.values())
        [source] = all_sources(news.graph.read)
        assert (source.url, source.problem) == (address, f"{shown} answered 500.")
        assert_clean(all_but_addresses(news))
