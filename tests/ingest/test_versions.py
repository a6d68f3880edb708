from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.ingest.articles import make_article
from storyline.ingest.dates import Moment
from storyline.ingest.identity import merge
from storyline.ingest.urls import parse_link
from storyline.model import Timing

SITE = "https://post.example/"


def reading(path, title, hour=0, timing=Timing.EXACT, summary=""):
    at = datetime(2024, 3, 1, tzinfo=UTC) + timedelta(hours=hour)
    return make_article(title, parse_link(SITE + path), Moment(at, timing), summary)


def articles_in(*readings):
    return len(set(merge((), readings).values()))


@pytest.mark.parametrize(
    "path",
    [
        *(
            f"news-and-events/detail?{name}={{}}"
            for name in ("cid", "sr_no", "pk_id", "at_id", "linkId", "ref")
        ),
        "changelog#post-{}",
        "changelog#{}",
    ],
)
def test_another_number_and_another_title_are_another_article(path):
    first = reading(path.format(101), "Road closure on Main Street")

    assert articles_in(first, reading(path.format(102), "Road closure on High Street")) == 2
    assert articles_in(first, reading(path.format(102), first.title, hour=100)) == 2
    assert articles_in(first, reading(path.format(102), first.title)) == 1
    assert articles_in(first, reading(path.format(101), "All clear")) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("a1?utm_campaign=101", "a1?utm_campaign=102"),
        ("a1?at_campaign=64&fbclid=1", "a1?at_campaign=65&fbclid=2"),
        ("a1?ref=rss", "a1?ref=twitter"),
        ("a1#comments", "a1#top"),
        ("a1#xtor=RSS-1", "a1#xtor=RSS-2"),
        ("a1", "a1?linkId=102#section-2"),
        ("man-held-over-the-harbour-fire?cid=101", "man-held-over-the-harbour-fire?cid=102"),
    ],
)
def test_tracking_and_a_new_headline_do_not_make_another_article(one, other):
    assert articles_in(reading(one, "Man held"), reading(other, "Suspect walks free", 5)) == 1


def test_two_articles_that_the_wsj_published_in_one_second_stay_apart():
    def at_wsj(title):
        url = f"https://www.wsj.com/articles/{title.lower().replace(' ', '-')}-11590658200"
        return make_article(title, parse_link(url), Moment(datetime.now(UTC), Timing.EXACT))

    assert articles_in(at_wsj("Harbour bridge shuts"), at_wsj("Budget vote delayed")) == 2
    assert articles_in(at_wsj("Harbour bridge shuts"), at_wsj("Harbour bridge reopens")) == 1


readings = st.lists(
    st.builds(
        reading,
        st.sampled_from(["a?utm_source=x", "a", "a#post-1", "a#post-2"]),
        st.sampled_from(["Fog", "Rain", "Hail"]),
        st.integers(0, 20),
        st.sampled_from(Timing),
        st.sampled_from(["", "Wet.", "Very wet."]),
    ),
    min_size=1,
    max_size=8,
    unique_by=lambda article: article.at,
)


@settings(derandomize=True, deadline=None)
@given(readings, st.randoms())
def test_an_articles_wording_and_time_do_not_depend_on_the_order_of_reading(read, chance):
    read = [article for article in read if "#" not in article.url]
    stored = []
    for article in chance.sample(read, len(read)):
        stored = list(merge(stored, [article]).values())

    assert set(stored) == set(merge((), read).values())


@settings(derandomize=True, deadline=None, max_examples=300)
@given(readings, st.randoms())
def test_reading_anything_again_changes_nothing(read, chance):
    stored = {}
    for article in read:
        stored |= {merged.id: merged for merged in merge(stored.values(), [article]).values()}

    again = merge(stored.values(), chance.sample(read, len(read)))

    assert set(again.values()) <= set(stored.values())
