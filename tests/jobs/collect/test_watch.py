import gzip
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event, Thread

import pytest

from storyline.api.schema import execute
from storyline.errors import DatabaseError, InputError
from storyline.graph.sources import all_sources
from storyline.ingest.discovery import preset, read_opml
from storyline.jobs.collect import watch
from storyline.jobs.collect.sources import add_sources
from storyline.model import Health
from tests.newsroom import sample_rows
from tests.website import feed

FRONT_PAGE = (Path(__file__).parents[2] / "ingest/fixtures/new-layout.html").read_bytes()
TODAY = f"{datetime.now(UTC):%Y-%m-%d}"


@pytest.fixture
def news(set_up):
    return set_up(host_seconds=0)


def add(news, site, path, page):
    site.pages[path] = page
    [source] = add_sources(news.graph, site.url + path, trusted=True)
    site.requests.clear()
    return source


def poll(news):
    """Poll every source now, and give the warnings."""
    news.change("MATCH (s:Source) SET s.nextPoll = datetime() - duration('PT1S')")
    warnings = []
    watch.Watcher(news.graph, lambda _: None, warnings.append).once()
    return warnings


def titles(news):
    return sorted(title for (title,) in news.cypher("MATCH (a:Article) RETURN a.title"))


def test_a_poll_sends_its_validators_and_its_name_and_keeps_what_is_new(news, site):
    validators = {"ETag": '"v1"', "Last-Modified": "Mon, 06 May 2024 08:00:00 GMT"}
    add(news, site, "/feed", (200, validators, feed("Okapi", day=TODAY)))
    poll(news)
    site.pages["/feed"] = 304, {}, ""
    poll(news)
    site.pages["/feed"] = feed("Okapi", "Bridge", day=TODAY)

    assert poll(news) == []

    first, second, _ = (request.headers for request in site.asked())
    assert first["User-Agent"].startswith("Storyline/")
    assert (first["If-None-Match"], second["If-None-Match"]) == (None, '"v1"')
    assert second["If-Modified-Since"] == validators["Last-Modified"]
    assert titles(news) == ["Bridge", "Okapi"]


def test_a_last_modified_in_the_future_is_not_sent_back(news, site):
    add(news, site, "/feed", (200, {"Last-Modified": "Fri, 01 Jan 2100 00:00:00 GMT"}, feed("A")))

    poll(news)
    poll(news)

    assert site.asked()[1].headers["If-Modified-Since"] is None


def test_failures_back_off_and_retry_after_is_obeyed(news, site):
    add(news, site, "/feed", feed("Okapi", day=TODAY))

    def minutes_after(answer):
        site.pages["/feed"] = answer
        poll(news)
        [source] = all_sources(news.graph.read)
        return round((source.next_poll - source.last_polled) / timedelta(minutes=1)), source.health

    assert [minutes_after((500, {}, "")) for _ in range(3)] == [
        (m, Health.FAILING) for m in (15, 30, 60)
    ]
    assert minutes_after((429, {"Retry-After": "36000"}, "")) == (600, Health.FAILING)
    assert minutes_after("<html><h1>Down for repairs</h1></html>") == (240, Health.UNREADABLE)
    assert minutes_after(feed("Okapi", day=TODAY)) == (15, Health.OK)


def test_a_feed_that_has_gone_quiet_is_warned_of_once(news, site):
    add(news, site, "/feed", feed("Okapi"))

    assert poll(news) + poll(news) == ["Post has had no news since 2024-05-06."]


def test_a_new_build_date_is_not_news(news, site):
    def built(day, *names):
        items = "".join(f"<item><title>{name}</title></item>" for name in names)
        return f"<rss><channel><lastBuildDate>{day}</lastBuildDate>{items}</channel></rss>"

    def after(page):
        site.pages["/feed"] = page
        poll(news)
        [source] = all_sources(news.graph.read)
        return f"{source.newest:%Y-%m-%d}", source.health

    add(news, site, "/feed", built("2024-05-06", "Okapi"))
    poll(news)

    assert after(built(TODAY, "Okapi")) == ("2024-05-06", Health.QUIET)
    assert after(built(TODAY, "Okapi", "Bridge")) == (TODAY, Health.OK)


def test_a_source_that_nothing_polls_is_overdue(news, site):
    add(news, site, "/feed", feed("Okapi", day=TODAY))
    poll(news)
    news.change("MATCH (s:Source) SET s.nextPoll = datetime() - duration('PT31M')")

    assert news.ask("{ sources { health } }")["sources"] == [{"health": "OVERDUE"}]
    assert poll(news) == []
    assert news.ask("{ sources { health } }")["sources"] == [{"health": "OK"}]


def test_a_source_is_named_by_its_title_and_never_by_its_key(news, site):
    page = feed("Okapi", day=TODAY).replace("Post", "Post for k3y0fTheReader99")
    assert add(news, site, "/feed?token=k3y0fTheReader99", page).name == "Post for ***"

    news.change("MATCH (s:Source) SET s.name = '127.0.0.1'")  # as 0.1.0 named it
    poll(news)

    assert [source.name for source in all_sources(news.graph.read)] == ["Post for ***"]


def test_unusable_dates_are_warned_of_once(news, site):
    add(news, site, "/feed", feed("Okapi", day="soon"))

    assert poll(news) + poll(news) == ["Post: unusable date, so the present time stands in"]


def test_a_permanent_redirect_moves_a_source_and_makes_no_second_one(news, site):
    old = add(news, site, "/old", feed("Okapi"))
    site.pages |= {"/old": (301, {"Location": "/new"}, ""), "/new": feed("Okapi")}

    poll(news)

    again = [
        add_sources(news.graph, site.url + path, trusted=True)[0].id for path in ("/old", "/new")
    ]
    assert again == [old.id, old.id]
    assert [source.url for source in all_sources(news.graph.read)] == [site.url + "/new"]


def test_a_source_that_moves_onto_another_becomes_that_one(news, site):
    kept = add(news, site, "/new", feed("Okapi"))
    add(news, site, "/old", feed("Okapi"))
    site.pages["/old"] = 301, {"Location": "/new"}, ""

    poll(news)

    assert [source.id for source in all_sources(news.graph.read)] == [kept.id]


def test_a_source_that_stalls_holds_up_no_other(news, site, monkeypatch):
    monkeypatch.setattr(watch, "_GATHERING", 0.1)
    add(news, site, "/slow", feed("Late"))
    add(news, site, "/quick", feed("Early"))
    stored, stop = Event(), Event()
    site.pages["/slow"] = lambda _: feed("Late") if stop.wait(60) else ""
    watcher = Thread(
        target=watch.Watcher(news.graph, lambda _: stored.set(), print).run, args=[stop]
    )

    watcher.start()
    assert stored.wait(60)
    found = titles(news)
    stop.set()
    watcher.join()

    assert found == ["Early"]


def test_news_that_could_not_be_stored_is_asked_for_again(news, site, monkeypatch):
    def fail(*_):
        raise DatabaseError("Neo4j went away.")

    add(news, site, "/feed", (200, {"ETag": '"v1"'}, feed("Okapi")))
    with monkeypatch.context() as patch, pytest.raises(DatabaseError):
        patch.setattr(watch, "store_readings", fail)
        poll(news)

    poll(news)

    assert site.asked()[1].headers["If-None-Match"] is None
    assert titles(news) == ["Okapi"]


def test_a_feed_that_turns_into_a_front_page_is_refused_and_the_others_are_not(news, site):
    add(news, site, "/feed", feed("Okapi", day=TODAY))
    turned = add(news, site, "/other", feed("Bridge", day=TODAY))
    site.pages["/other"] = FRONT_PAGE

    [warning] = poll(news)

    assert "/other has front pages" in warning
    assert [s.id for s in all_sources(news.graph.read) if s.unreadable] == [turned.id]
    assert titles(news) == ["Okapi"]


def test_requests_to_one_host_take_turns():
    pace = watch.Pace(100)

    waits = [round(pace.book(f"https://{host}.example/")) for host in "aaba"]

    assert waits == [0, 100, 0, 200]
    assert not pace.is_free("https://b.example/other")


def test_a_front_page_is_kept_even_when_it_stops_parsing(news, site):
    source = add(news, site, "/", FRONT_PAGE)
    poll(news)
    site.pages["/"] = redesign = b"<html><body>A new design</body></html>"

    [warning] = poll(news)

    assert "is unreadable" in warning
    kept = (news.graph.settings.home / "pages" / source.collection).iterdir()
    assert {gzip.decompress(path.read_bytes()) for path in kept} >= {FRONT_PAGE, redesign}
    assert news.cypher("MATCH (e:Edition) RETURN count(e)") == [(1,)]


def test_an_outage_of_ours_is_not_the_death_of_every_story(news):
    news.articles([row for row in sample_rows() if row[0][8:10] not in ("14", "15")])

    ends = news.cypher(
        "MATCH (s:Snapshot) WHERE (s.at.day = 13 AND 'death' IN s.events) "
        "OR (s.at.day = 16 AND 'genesis' IN s.events) RETURN s.headline"
    )

    assert ends == []
    assert news.cypher("MATCH (e:Edition {afterGap: true}) RETURN e.at.day") == [(16,)]


@pytest.mark.parametrize(
    ("head", "path"),
    [
        ('<link rel="alternate" type="application/rss+xml" href="all.xml">', "/news/all.xml"),
        ("", "/feed"),
    ],
)
def test_a_sites_address_finds_its_feed(news, site, head, path):
    site.pages[path] = feed("Okapi")

    source = add(news, site, "/news/", f"<html><head>{head}</head><body>Welcome</body></html>")

    assert source.url == site.url + path


def test_sources_go_out_and_come_back_as_opml(news, site, cli):
    add(news, site, "/feed?a=1&b=2", feed("Okapi"))
    path = news.folder / "mine.opml"
    cli("source", "export", "-o", path)
    cli("source", "remove", site.url + "/feed?a=1&b=2")
    assert all_sources(news.graph.read) == []

    assert cli("watch", path, "--once")[0] == 0

    assert titles(news) == ["Okapi"]
    assert "quiet" in cli("source", "list")[1]


def test_presets_name_public_feeds_and_front_pages(tmp_path):
    assert len({offer.url for offer in preset("world")}) == 10
    assert preset("techmeme")[0][2:4] == ("techmeme", True)
    (tmp_path / "none.opml").write_text('<opml><outline xmlUrl="file:///notes.xml"/></opml>')
    with pytest.raises(InputError, match="lists no feeds"):
        read_opml(str(tmp_path / "none.opml"))


def test_an_api_caller_can_reach_neither_a_private_host_nor_a_file(news, site, set_up):
    site.pages["/feed"] = feed("Okapi")
    (news.folder / "mine.opml").write_text(f'<opml><outline xmlUrl="{site.url}/feed"/></opml>')

    def added(newsroom, url):
        return execute(
            newsroom.graph, "mutation ($u: String!) { addSource(url: $u) { url } }", {"u": url}
        )

    assert "private address" in added(news, site.url + "/feed")["errors"][0]["message"]
    assert (
        "not a web address" in added(news, str(news.folder / "mine.opml"))["errors"][0]["message"]
    )
    assert site.asked() == []
    assert "errors" not in added(set_up(private_hosts="127.0.0.1"), site.url + "/feed")
