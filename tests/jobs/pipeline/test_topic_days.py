"""A stored topic's days are counted from the first change on, and equal a count of all of them."""

from datetime import timedelta
from random import Random

import pytest

from storyline.jobs.edit import corrections, definitions
from storyline.jobs.upkeep.remove import remove
from storyline.model import Topic
from tests.newsroom import START

OKAPI = Topic("Okapi", ("okapi",), window=3)
DAYS = """
    MATCH (d:TopicDay) RETURN properties(d), COLLECT {
        MATCH (d)-[r:DRIVEN_BY]->(c) RETURN [c.id, r.articleCount] ORDER BY c.id
    } ORDER BY d.day
"""


def day_of_news(day, on_topic):
    titles = [f"Okapi escapes from the zoo, says keeper {day}x{n}" for n in range(on_topic)]
    titles += [f"Item {day}x{n}" for n in range(12)]
    times = (START + timedelta(days=day, minutes=n) for n in range(len(titles)))
    return [
        (at.isoformat(), title, "", f"https://outlet{n % 2}.example/{day}-{n}")
        for n, (at, title) in enumerate(zip(times, titles, strict=True))
    ]


def assert_as_if_saved_now(news):
    stored = news.cypher(DAYS)
    definitions.save_topic(news.graph, "news", OKAPI)
    assert stored == news.cypher(DAYS)


@pytest.mark.parametrize("seed", range(2))
def test_updates_leave_the_days_that_a_new_topic_gets(news, seed):
    random = Random(seed)
    days = [day_of_news(day, {6: 14, 15: 12, 16: 30}.get(day, 0)) for day in range(19)]
    late = [days[day].pop() for day in random.sample(range(15), 2)]
    news.articles([row for day in days[:15] for row in day])
    definitions.save_topic(news.graph, "news", OKAPI)

    for rows in (*days[15:], late):
        news.articles(rows)
        assert_as_if_saved_now(news)
    hot = [figures for figures, drivers in news.cypher(DAYS) if drivers]
    assert len(hot) >= 2

    corrections.detach_article(news.graph, random.choice(days[6][:5])[3])
    assert_as_if_saved_now(news)
    remove(news.graph, "news", START.date() + timedelta(days=4))
    assert_as_if_saved_now(news)


def test_an_update_does_not_count_old_days_again(news):
    news.articles([row for day in range(12) for row in day_of_news(day, 0)])
    definitions.save_topic(news.graph, "news", OKAPI)
    second = "MATCH (d:TopicDay) WITH d ORDER BY d.day SKIP 1 LIMIT 1"
    news.change(f"{second} SET d.count = 1")

    news.articles(day_of_news(12, 0))

    assert news.cypher(f"{second} RETURN d.count") == [(1,)]
