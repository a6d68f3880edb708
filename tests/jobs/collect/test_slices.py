"""A large ingest goes in slices of time. Here a slice is a few dozen articles."""

from datetime import timedelta
from random import Random

import pytest

from storyline.ingest import Reading
from storyline.jobs.collect import slices
from storyline.jobs.collect.ingest import ingest
from storyline.jobs.upkeep.check import check
from storyline.model import Article, Edition, Snapshot
from tests.newsroom import START, hour, sample_rows, url

WEEK = 7 * 24  # hours


@pytest.fixture
def small_slices(monkeypatch):
    return lambda size: monkeypatch.setattr(slices, "SLICE", size)


@pytest.mark.parametrize("seed", range(20))
def test_slices_are_in_order_and_hold_every_edition_with_its_articles(seed, small_slices):
    random = Random(seed)
    small_slices(random.randint(1, 40))

    def time():
        return START + timedelta(hours=random.randrange(6 * WEEK))

    def reading(name):
        articles = [Article(f"{name}{n}", None, "Title", "", None, time()) for n in range(20)]
        times = {time() for _ in range(random.randrange(5))}
        editions = (Edition(at, (Snapshot(0, "", random.choice(articles).id),)) for at in times)
        return Reading(name, "table", "news", tuple(articles), tuple(editions))

    readings = list(map(reading, "abc"))
    cut = [[load() for load in each] for each in slices.in_slices(readings, slices.keeper())]

    parts = [part for each in cut for part in each]
    editions = [edition for part in parts for edition in part.editions]
    assert {a for p in parts for a in p.articles} == {a for r in readings for a in r.articles}
    assert sorted(map(repr, editions)) == sorted(repr(e) for r in readings for e in r.editions)
    assert all(e.articles <= {a.id for a in p.articles} for p in parts for e in p.editions)
    times = [sorted(e.at for part in each for e in part.editions) for each in cut]
    assert [at for each in times for at in each] == sorted(edition.at for edition in editions)


def test_files_in_any_order_give_the_graph_that_one_slice_gives(news, small_slices):
    rows = sample_rows()
    files = [news.article_file(rows[start::3][::-1]) for start in range(3)]
    ingest(news.graph, files, "news")
    whole = news.state()
    news.wipe()

    small_slices(40)
    steps = []
    report = ingest(news.graph, files, "news", progress=lambda step, *_: steps.append(step))

    assert steps.count("Storing news") > 1
    assert news.state() == whole
    assert (report.tallies[0].articles, report.tallies[0].new_articles) == (len(rows), len(rows))
    assert not check(news.graph).damage


def test_a_file_in_parts_and_a_week_in_days_give_the_same_graph(news, small_slices, monkeypatch):
    rows = sample_rows()
    file = news.article_file(Random(0).sample(rows + rows[::5], len(rows + rows[::5])))
    ingest(news.graph, [file], "news")
    whole = news.state()
    news.wipe()

    small_slices(10)
    monkeypatch.setattr("storyline.ingest.reading._PART", 25)
    steps = []
    report = ingest(news.graph, [file], "news", progress=lambda step, *_: steps.append(step))

    assert steps.count("Storing news") > 3
    assert news.state() == whole
    assert (len(report.sources), report.tallies[0].articles) == (1, len(rows))


def test_a_story_runs_on_from_one_slice_of_pages_to_the_next(news, small_slices):
    small_slices(2)

    report = news.pages({24 * day: ["a b", f"x{day}"] for day in range(9)})

    assert " ".join(f"{24 * day}:a" for day in range(9)) in news.shapes()
    assert (report.tallies[0].articles, report.tallies[0].editions_written) == (11, 9)


def test_a_source_that_is_refused_for_its_last_page_is_left_out_whole(news, small_slices):
    news.pages({2 * WEEK: ["a"]})
    small_slices(1)

    other_site = news.page_file({0: ["x"], WEEK: ["y"], 2 * WEEK: ["z"]})
    [failure] = ingest(news.graph, [other_site], "pages").failures

    assert "shares no article" in str(failure)
    assert news.shapes() == [f"{2 * WEEK}:a"]


def test_a_weekly_column_is_known_from_its_first_slice_on(news, small_slices):
    small_slices(1)
    rows = [(hour(n * WEEK).isoformat(), "Tide tables", "", f"{url('a')}{n}") for n in range(4)]
    kinds = []

    def note_kinds(step, *_):
        if step == "Storing news":
            kinds.extend(news.cypher("MATCH (a:Article) RETURN a.kind"))

    news.articles(rows, progress=note_kinds)

    assert kinds == [("recurring",)] * (1 + 2 + 3)
