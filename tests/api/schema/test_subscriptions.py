"""The server is another process than the one that ingests."""

import asyncio
from contextlib import aclosing
from datetime import UTC, datetime

import pytest
from gql import Client, gql
from gql.transport.exceptions import TransportQueryError
from gql.transport.websockets import WebsocketsTransport

from storyline.cli.serve import SAMPLE
from tests.newsroom import hour

EVENT = "kind at headline cursor chain { id } snapshot { position }"


@pytest.fixture
def listen(address):
    """Gives the first messages of a subscription. `meanwhile` runs once it has been sent."""

    async def messages(field, count, meanwhile):
        async with (
            Client(transport=WebsocketsTransport(address.replace("http", "ws"))) as session,
            aclosing(session.subscribe(gql(f"subscription {{ it: {field} }}"))) as stream,
        ):
            first = asyncio.ensure_future(anext(stream))
            if meanwhile:
                await asyncio.sleep(0)
                await session.execute(gql("{ cursor }"))
                await asyncio.to_thread(meanwhile)
            return [(await first)["it"], *[(await anext(stream))["it"] for _ in range(count - 1)]]

    return lambda field, count, meanwhile=None: asyncio.run(
        asyncio.wait_for(messages(field, count, meanwhile), 60)
    )


def now(news):
    return news.ask("{ cursor }")["cursor"]


def told(events):
    return [f"{e['kind'].lower()} {int(e['at'][11:13])}{e['headline'][-1]}" for e in events]


def test_a_subscriber_hears_of_editions_from_now_on(news, listen):
    news.pages({0: ["a"]})

    def ingest():
        news.pages({0: ["a"], 1: ["a"]})
        news.pages({0: ["z"]}, "other")
        news.pages({1: ["a", "b"]})

    field = 'editions(collection: "pages") { rewritten edition { at } }'
    assert listen(field, 2, ingest) == [
        {"rewritten": False, "edition": {"at": hour(1).isoformat()}},
        {"rewritten": True, "edition": {"at": hour(1).isoformat()}},
    ]


def test_life_events_come_once_each_and_resume_from_any_cursor(news, listen, cli):
    start = now(news)
    news.pages({0: ["a b", "c"]})
    news.pages({1: ["a", "b"]})
    assert cli("rebuild")[0] == 0
    news.pages({2: ["a b", "d"]})

    events = listen(f'lifeEvents(after: "{start}") {{ {EVENT} }}', 6)

    expected = ["genesis 0a", "genesis 0c", "split 0a", "death 0c", "merge 2a", "genesis 2d"]
    assert told(events) == expected
    assert events[2]["chain"] == {"id": news.chain_of("0:a")}
    for done in (1, 2, 3):
        after = events[done - 1]["cursor"]
        assert listen(f'lifeEvents(after: "{after}") {{ {EVENT} }}', 6 - done) == events[done:]


def test_the_graphql_ws_client_hears_of_a_resurgence(news, address, node):
    start = now(news)
    news.ingest(str(SAMPLE), "sample")
    back = news.ask("{ chains(event: RESURGENCE, orderBy: OLDEST) { nodes { id } } }")["chains"]
    query = f"""subscription {{
        lifeEvents(kinds: [RESURGENCE], after: "{start}") {{ chain {{ id }} snapshot {{ events }} }}
    }}"""

    messages = node("subscribe.mjs", address.replace("http", "ws"), query, len(back["nodes"]))

    events = [message["data"]["lifeEvents"] for message in messages]
    assert {e["chain"]["id"] for e in events} == {chain["id"] for chain in back["nodes"]}
    assert all("RESURGENCE" in event["snapshot"]["events"] for event in events)


def test_one_chain_is_followed_through_a_merge(news, listen):
    news.pages({0: ["a"], 1: ["a", "b"]})
    old, young = news.chain_of("0:a"), news.chain_of("1:b")
    field = f'chainChanges(id: "{young}") {{ chain {{ id articleCount }} }}'

    [message] = listen(field, 1, lambda: news.pages({2: ["a b c"]}))

    assert message == {"chain": {"id": old, "articleCount": 3}}


def test_alerts_arrive(news, listen):
    news.pages({0: ["a"]})
    today = datetime.now(UTC).isoformat()
    news.articles([(today, "Ferry service resumes", "", "https://one.example/1")])
    news.ask('mutation { follow(kind: SEARCH, target: "ferry", collection: "news") { id } }')

    def ingest():
        news.articles([(today, "Second ferry is late", "", "https://one.example/2")])

    [message] = listen("alerts { alert { title articles { title } } }", 1, ingest)

    assert message["alert"] == {
        "title": "1 new article for ferry",
        "articles": [{"title": "Second ferry is late"}],
    }


@pytest.mark.parametrize(
    ("field", "code"),
    [
        ('editions(after: "what")', "BAD_INPUT"),
        ('editions(after: "999999999.0")', "EXPIRED"),
        ('editions(collection: "nowhere")', "NOT_FOUND"),
        ('chainChanges(id: "c0")', "NOT_FOUND"),
        ("rumours", "BAD_QUERY"),
    ],
)
def test_a_subscription_that_cannot_work_says_why(news, listen, field, code):
    with pytest.raises(TransportQueryError) as refused:
        listen(f"{field} {{ cursor }}", 1)

    assert refused.value.errors[0]["extensions"] == {"code": code}
