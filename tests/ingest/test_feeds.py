from datetime import UTC, datetime

import pytest

from storyline.ingest import article_id
from storyline.model import Timing


def feed(*items, channel="<link>https://tide.example/</link>"):
    lines = "".join(f"<item>{item}</item>\n" for item in items)
    return (
        f'<rss version="2.0" xmlns:feedburner="urn:f"><channel>{channel}\n{lines}</channel></rss>'
    )


def test_a_new_guid_makes_a_new_article_only_with_a_new_title(read_saved):
    fog, rain = read_saved(
        feed(
            "<title>Fog</title><link>/a</link><guid>https://tide.example/1</guid>",
            "<title>Fog</title><guid>https://tide.example/2</guid><link>/a</link>",
            "<title>Rain</title><guid>https://tide.example/3</guid><link>/a</link>",
        )
    ).articles
    assert fog.id == article_id("https://tide.example/a") != rain.id


@pytest.mark.parametrize(
    "shared", ["<guid>https://tide.example/same</guid>", "<link>https://tide.example/</link>"]
)
def test_a_guid_or_home_page_on_every_item_does_not_join_them(read_saved, shared):
    fog, rain = read_saved(
        feed(f"<title>Fog</title>{shared}", f"<title>Rain</title>{shared}")
    ).articles
    assert fog.id != rain.id


def test_links_are_found_behind_guids_and_proxies(read_saved):
    reading = read_saved(
        feed(
            "<title>Fog</title><guid>https://tide.example/a</guid>",
            "<title>Rain</title><link>https://feedproxy.google.com/~r/1</link>"
            "<feedburner:origLink>https://tide.example/b</feedburner:origLink>",
            "<title>Hail</title><guid>17</guid>",
        )
    )
    assert [a.url for a in reading.articles] == [
        "https://tide.example/a",
        "https://tide.example/b",
        None,
    ]
    assert {article.outlet for article in reading.articles} == {"tide.example"}


def test_an_aggregators_item_belongs_to_its_publisher(read_saved):
    google, techmeme = read_saved(
        feed(
            "<title>Fog - The Quay Daily</title><link>https://news.google.com/articles/x</link>"
            '<source url="https://www.qd.example">The Quay Daily</source>',
            "<title>Rain (Ada Reed/Post)</title><link>https://www.techmeme.com/240304/p1</link>"
            '<description><![CDATA[<p><b><a href="https://post.example/rain">Rain</a></b>'
            "&nbsp; &mdash; All week.</p>]]></description>",
        )
    ).articles
    assert (google.title, google.outlet) == ("Fog", "qd.example")
    assert (techmeme.title, techmeme.summary) == ("Rain", "All week.")
    assert techmeme.url == "https://post.example/rain"


@pytest.mark.parametrize("date", ["", "soon", "Tue, 01 Jan 2999 00:00:00 GMT"])
def test_an_item_without_a_usable_date_was_seen_when_the_feed_was_built(read_saved, date):
    built = "<lastBuildDate>Mon, 15 Jul 2024 15:05:00 BST</lastBuildDate>"
    item = f"<title>Fog</title><pubDate>{date}</pubDate>"
    (fog,) = read_saved(feed(item, channel=built)).articles
    assert (fog.at, fog.timing) == (datetime(2024, 7, 15, 14, 5, tzinfo=UTC), Timing.SEEN)


def test_with_no_date_at_all_it_was_seen_now(read_saved):
    before = datetime.now(UTC).replace(microsecond=0)
    (fog,) = read_saved(feed("<title>Fog</title>")).articles
    assert before <= fog.at <= datetime.now(UTC)


def test_one_bad_item_spoils_no_other(read_saved):
    reading = read_saved(
        feed(
            "<title>Ot\x08ter&#0;&#xD83D;&#55357;&#99999999; & seal</title>",
            "<link>https://tide.example/untitled</link>",
            "<description>A note needs no title.</description>",
        )
    )
    assert [a.title for a in reading.articles] == ["Otter & seal", "A note needs no title."]
    assert [(skip.line, skip.reason) for skip in reading.skipped] == [(3, "no title")]


def test_a_feed_cut_short_gives_its_whole_items_and_says_so(read_saved):
    whole = feed("<title>Fog</title>", "<title>Rain</title><link>https://tide.example/rain</link>")
    reading = read_saved(whole[: whole.index("/rain")])
    assert [article.title for article in reading.articles] == ["Fog"]
    assert [skip.reason for skip in reading.skipped] == ["feed is cut short"]


def test_a_quiet_feed_is_not_an_error(read_saved):
    assert read_saved(feed()).articles == ()
