"""A small job is one transaction, and leaves what a large job's many transactions would."""

from random import Random

import pytest

from storyline.graph import hotness
from storyline.jobs.edit import definitions
from storyline.jobs.upkeep.check import check
from storyline.model import Topic
from tests.graphs import contents, differences
from tests.newsroom import sample_rows

ROWS = sample_rows()


def test_an_update_is_one_commit(news):
    news.articles(ROWS[:60])
    before = news.graph.clock.tick()

    news.articles(ROWS[60:80])

    assert news.graph.clock.tick() == before + 1


def test_an_update_that_fails_in_its_last_stage_leaves_nothing(news, monkeypatch):
    def fail(*_):
        raise OSError("the power went off")

    news.articles(ROWS[:60])
    before = contents(news.graph)
    monkeypatch.setattr(hotness, "save_heat", fail)

    with pytest.raises(OSError, match="power"):
        news.articles(ROWS[60:80])

    assert differences(before, contents(news.graph)) == []
    assert not news.graph.has_writer()


@pytest.mark.parametrize("seed", range(2))
def test_one_transaction_leaves_the_graph_that_many_do(news, as_large_job, seed):
    random = Random(seed)
    # Roughly in order, so that most news is fresh and some is late. A few titles change.
    rows = sorted(ROWS, key=lambda row: ROWS.index(row) + random.gauss(0, 25))
    rows += [(at, f"{title}, they say", *rest) for at, title, *rest in random.sample(rows, 8)]
    size = len(rows) // 5

    def in_pieces():
        news.wipe()
        for start in range(0, len(rows), size):
            news.articles(rows[start : start + size])
            definitions.save_topic(news.graph, "news", Topic("Measles", ("measles",)))
        return contents(news.graph)

    grouped = in_pieces()
    assert check(news.graph).damage == []
    as_large_job()

    assert differences(grouped, in_pieces()) == []
