"""Articles that are one though their ids differ."""

import pytest

from storyline.ingest import Document, ReadOptions, read_document
from storyline.ingest.identity import merge
from storyline.ingest.matching import with_shared_bases

FOG = "https://tide.example/07/fog"
GOOGLE = "https://news.google.com/rss/articles/CBMiQQ"


def article(title="Fog lifts", date="2024-07-15 14:05", outlet="", url=""):
    table = f"title|date|outlet|url\n{title}|{date}|{outlet}|{url}"
    return read_document(Document("file", table.encode()), ReadOptions()).articles[0]


def after(*batches):
    stored = {}
    for batch in batches:
        stored |= {a.id: a for a in merge(*with_shared_bases(stored.values(), batch)).values()}
    return list(stored.values())


HIDDEN, PUBLISHED = article(date="2024-07-15 07:00", outlet="Tide", url=GOOGLE), article(url=FOG)


@pytest.mark.parametrize(
    "batches",
    [[[HIDDEN], [PUBLISHED]], [[PUBLISHED], [HIDDEN]], [[HIDDEN, PUBLISHED]]],
    ids=["Google first", "publisher first", "together"],
)
def test_google_news_meets_the_publishers_copy(batches):
    [found] = after(*batches)

    assert (found.url, found.outlet, found.at) == (FOG, "tide.example", PUBLISHED.at)
    assert (found.id, found.base_id) == (batches[0][-1].id, PUBLISHED.id)
    assert after(*batches, [HIDDEN], [PUBLISHED], [HIDDEN, PUBLISHED]) == [found]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (article("Omanâs fog", outlet="Tide"), article("Oman’s fog", outlet="Tide")),
        (article("B&Q; fog"), article("B&Q fog")),
        (article(), article(url=FOG)),
        (article(date="2024-07-15"), article(outlet="Tide")),
        (article(url=f"{FOG}?a=1©=1"), article(url=f"{FOG}?a=1&copy=1")),
        (article(url="https://tide.example/06/fog"), article(url=FOG)),
        (article(outlet="Tide Ltd"), article(outlet="Echo", url="https://proquest.com/docview/1")),
    ],
)
def test_a_better_reading_corrects_the_stored_article(old, new):
    [found] = after([old], [new], [new])

    assert found.id == old.id != new.id
    assert (found.title, found.url) == (new.title, new.url)
    assert (found.outlet, found.at) == (new.outlet, new.at)


def test_of_two_outlets_that_were_read_as_one_only_one_takes_its_place():
    both = [article(outlet="Tide"), article(outlet="Echo")]
    assert sorted(a.outlet for a in after([article()], both, both)) == ["echo", "tide"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (HIDDEN, article(url="https://echo.example/fog")),
        (HIDDEN, article("Fog returns", url=FOG)),
        (HIDDEN, article(date="2024-07-16 07:00", url=FOG)),
        (PUBLISHED, article(url=f"{FOG}-2")),
        (article(outlet="Tide"), article(outlet="Echo")),
        (article(date="2024-07-15"), article(date="2024-07-16")),
        (article("霧 2024"), article("雨 2024")),
    ],
)
def test_other_articles_stay_apart(one, other):
    assert len(after([one], [other])) == len(after([other], [one])) == 2
