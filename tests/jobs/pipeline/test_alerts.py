import json
from datetime import UTC, datetime, timedelta

import feedparser
import pytest

from storyline.api.schema.attention.alerts import atom_feed
from storyline.jobs.webhook import deliver
from tests.api.schema.test_attention import publish
from tests.newsroom import START, url

NOW = datetime.now(UTC).replace(minute=0, second=0, microsecond=0)
AN_HOUR_AGO = (NOW - START) // timedelta(hours=1) - 1


def follow(news, kind, target):
    news.ask(f"mutation ($t: String!) {{ follow(kind: {kind}, target: $t) {{ id }} }}", t=target)


def raised(news):
    alerts = news.ask("{ alerts { nodes { kind articles { title } } } }")["alerts"]["nodes"]
    return sorted((a["kind"], *(each["title"] for each in a["articles"])) for a in alerts)


def article(title, at):
    return at.isoformat(), title, "", f"https://z.example/{at.timestamp()}"


def test_a_digest_has_only_articles_that_are_new_and_recent(news):
    news.articles([article("Okapi was already here", NOW - timedelta(hours=5))])
    follow(news, "SEARCH", "okapi")
    fresh = [article("Okapi is born", NOW - timedelta(hours=2)), article("Okapi walks", NOW)]

    news.articles([article("Okapi of long ago", START)])
    assert raised(news) == []

    news.articles([*fresh, article("Bridge opens", NOW - timedelta(hours=1))])
    news.articles(fresh)
    assert raised(news) == [("ARTICLES", "Okapi walks", "Okapi is born")]


def test_a_followed_chain_tells_of_its_split_merge_and_return_once_each(news):
    pages = [["a b"], ["a", "b"], ["a b"], ["x"], ["a"], ["a"]]
    first = AN_HOUR_AGO - len(pages)
    news.pages({first: pages[0]})
    follow(news, "CHAIN", next(iter(news.chains())))

    for n, page in enumerate(pages):
        news.pages({first + n: page})

    assert raised(news) == [("MERGE",), ("RESURGENCE",), ("SPLIT",)]


@pytest.mark.parametrize(("start", "expected"), [(NOW - timedelta(9), [("HOT",)]), (START, [])])
def test_a_topic_that_turns_hot_alerts_once_unless_it_is_old_news(news, start, expected):
    floods = {8: 6, 9: 8}
    publish(news, range(8), floods, start)
    news.ask('mutation { saveTopic(name: "Floods", terms: ["flood"]) { name } }')
    follow(news, "TOPIC", "floods")

    publish(news, [8], floods, start)
    publish(news, [9], floods, start)

    assert raised(news) == expected


def test_the_atom_feed_keeps_headlines_as_text(news):
    news.pages({AN_HOUR_AGO: ["a"]}, "news")
    follow(news, "SEARCH", "okapi")
    row = NOW.isoformat(), 1, "Okapi & co: 1 < 2", url("z")
    news.ingest(news.table(("timestamp", "position", "title", "link"), [row]), "news")

    feed = feedparser.parse(atom_feed(news.graph.read))

    assert not feed.bozo
    assert feed.entries[0].title == "1 new article for okapi"
    assert "Okapi &amp; co: 1 &lt; 2</a>" in feed.entries[0].content[0].value


def test_a_webhook_is_tried_again_with_the_same_id_until_it_takes_the_alert(set_up, site):
    answers = [500, 503, 204]
    site.pages["/hook"] = lambda _: (answers.pop(0), {}, "")
    news = set_up(webhook=f"{site.url}/hook")
    news.articles([article("Bridge opens", START)])
    follow(news, "SEARCH", "okapi")

    report = news.articles([article("Okapi is born", NOW)])
    later = [
        deliver(news.graph, datetime.now(UTC) + timedelta(minutes=m)) for m in (0, 1, 2, 4, 60)
    ]

    posted = [(each.headers["Idempotency-Key"], json.loads(each.body)) for each in site.asked()]
    assert {each.command for each in site.asked()} == {"POST"}
    assert report.undelivered == "the webhook answered 500"
    assert later == [None, "the webhook answered 503", None, None, None]
    assert posted == [posted[0]] * 3
    assert posted[0][0] == posted[0][1]["id"]
    assert posted[0][1]["articles"][0]["title"] == "Okapi is born"
    assert all("Okapi is born" in posted[0][1][field] for field in ("text", "content"))


def test_a_followed_saga_tells_of_each_new_development_once(news):
    def reports(hours_ago, *titles):
        at = NOW - timedelta(hours=hours_ago)
        return [
            (
                (at + timedelta(minutes=n)).isoformat(),
                title,
                "",
                f"https://o{n}.example/{hours_ago}",
            )
            for n, title in enumerate(titles)
        ]

    burst = reports(
        40,
        "Kelvar dam bursts and floods Lorn Valley",
        "Lorn Valley flooded as Kelvar dam bursts",
        "Kelvar dam bursts, flooding villages in Lorn Valley",
    )
    arrest = reports(
        2,
        "Kelvar dam engineer arrested over Lorn Valley flood",
        "Police arrest Kelvar dam engineer over Lorn Valley flood",
        "Engineer of Kelvar dam arrested after Lorn Valley flood",
    )
    news.articles(burst)
    follow(news, "SAGA", next(iter(news.chains())))

    news.articles(arrest[:2])
    news.articles(arrest)

    assert raised(news) == [("DEVELOPMENT", arrest[0][1], arrest[1][1])]
