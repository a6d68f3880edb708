import random
from itertools import groupby

import pytest

from storyline.errors import InputError
from storyline.jobs import batching
from storyline.jobs.collect.ingest import ingest
from storyline.jobs.collection_options import CollectionOptions
from storyline.jobs.pipeline.relink import relink
from storyline.jobs.pipeline.stages import tracking
from storyline.jobs.upkeep.rebuild import rebuild
from tests.newsroom import sample_rows

ROWS = sample_rows()
WEEK = [row for row in ROWS if row[0] < "2024-05-13"]
EDITIONS = "MATCH (e:Edition) RETURN toString(e.at) AS at ORDER BY at"


def by_prefix(rows, length):
    return [list(group) for _, group in groupby(rows, key=lambda row: row[0][:length])]


def shuffled(rows, pieces):
    rows = random.Random(1).sample(rows, len(rows))
    return [rows[i::pieces] for i in range(pieces)]


@pytest.mark.parametrize(
    "pieces",
    [
        by_prefix(WEEK, len("2024-05-06")),
        [WEEK[:-25], *by_prefix(WEEK[-25:], len("2024-05-06T00"))],
        by_prefix(WEEK, len("2024-05-06"))[::-1],
        shuffled(WEEK, 4),
    ],
    ids=["by day", "by hour", "backwards", "shuffled"],
)
def test_news_in_pieces_gives_the_same_graph_as_in_one_go(news, pieces):
    news.articles(WEEK)
    expected = news.state()

    news.wipe()
    for piece in pieces:
        news.articles(piece)

    assert news.state() == expected


def test_reading_articles_twice_changes_nothing(news):
    news.articles(WEEK)
    everything = "MATCH (n) RETURN elementId(n) AS id, properties(n), COUNT { (n)--() } ORDER BY id"
    before = news.cypher(everything)

    news.articles(WEEK)

    assert news.cypher(everything) == before


def test_the_same_news_on_a_fresh_install_gets_the_same_ids(news):
    news.articles(WEEK)
    expected = news.chains()

    news.wipe()
    news.articles(WEEK[::-1])

    assert news.chains() == expected


def test_late_news_replays_only_until_an_edition_is_unchanged(news):
    news.articles(ROWS)

    report = news.articles(
        [("2024-04-01T09:00Z", "Zoo welcomes an okapi", "", "https://z.example/1")]
    )

    assert report.tallies[0].editions_written == 1


def test_an_earlier_version_of_an_article_moves_it_and_its_edition(news):
    news.articles([("2024-05-20T09:00Z", "Okapi is named", "", "https://z.example/1")])

    news.articles([("2024-05-06T09:00Z", "Okapi is born", "", "https://z.example/1?utm_source=x")])

    assert news.cypher(EDITIONS) == [("2024-05-06T00:00:00Z",)]
    assert news.shapes() == ["0:Okapi is named"]


def test_days_are_the_collections_own(news):
    late_evening = [("2024-05-06 23:30", "Okapi is born", "", "https://z.example/1")]
    news.articles(late_evening, choices=CollectionOptions(timezone="America/New_York"))

    news.articles([("2024-05-07 23:30", "Bridge reopens", "", "https://z.example/2")])

    assert news.cypher(EDITIONS) == [("2024-05-06T04:00:00Z",), ("2024-05-07T04:00:00Z",)]


def test_a_column_is_marked_once_it_has_recurred_whenever_its_instalments_came(news):
    column = [
        (f"2024-05-{day:02}T08:00Z", f"Tide tables for {day} May", "", f"https://z.example/{day}")
        for day in (6, 8, 10, 12)
    ]
    news.articles(column[:3])
    assert news.cypher("MATCH (a:Article) RETURN DISTINCT a.kind") == [("report",)]

    news.articles(column[3:])

    assert news.cypher("MATCH (a:Article) RETURN DISTINCT a.kind") == [("recurring",)]
    assert news.chains() == {}


def test_an_interrupted_replay_is_finished_by_the_next_job(news, monkeypatch):
    news.articles(WEEK)
    expected = news.state()
    news.wipe()
    news.articles(WEEK[15:])

    def fail_second_time(*arguments, calls=[]):  # noqa: B006
        calls.append(1)
        if len(calls) == 2:
            raise OSError("the power went off")
        relink(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(batching, "_BATCH", 1)
        patch.setattr(tracking, "relink", fail_second_time)
        with pytest.raises(OSError, match="power"):
            news.articles(WEEK[:15])
    news.articles(WEEK[-1:])

    assert news.state() == expected


def test_a_rebuild_with_new_settings_equals_a_fresh_start_with_them(news):
    choices = CollectionOptions(timezone="Asia/Kolkata", cadence=12, window=48, granularity=0.7)
    news.articles(WEEK, choices=choices)
    expected = news.state()
    news.wipe()
    news.articles(WEEK)

    with pytest.raises(InputError, match=r"storyline rebuild .* --cadence 12"):
        news.articles(WEEK, choices=choices)
    rebuild(news.graph, "news", choices)

    assert news.state() == expected


def test_front_pages_and_plain_articles_are_not_mixed(news):
    news.pages({0: ["a"]}, "pages")

    report = ingest(news.graph, [news.article_file(WEEK)], "pages")

    assert 'has plain articles, and the collection "pages" holds front pages' in str(
        report.failures[0]
    )
    assert news.cypher("MATCH (a:Article) RETURN count(a)") == [(1,)]


def test_a_label_that_is_dropped_from_a_title_still_marks_opinion(news):
    titles = "Opinion | Sell the zoo", "Analysis | Why the zoo is in debt"
    news.articles([("2024-05-06", t, "", f"https://z.example/{n}") for n, t in enumerate(titles)])

    found = news.ask("{ articles(kinds: [OPINION]) { nodes { title } } }")

    assert found["articles"]["nodes"] == [{"title": "Sell the zoo"}]


def test_repeating_one_of_a_collection_s_settings_is_not_judged_against_the_defaults(news):
    news.articles(WEEK[:5], choices=CollectionOptions(cadence=48, window=144))

    assert news.articles(WEEK, choices=CollectionOptions(cadence=48)).tallies[0].new_articles > 0
