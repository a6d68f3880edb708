"""A small job's writes share transactions, and leave what a large job's many would."""

from random import Random

import pytest

from storyline.errors import DatabaseError
from storyline.graph import snapshots
from storyline.jobs.edit import definitions
from storyline.jobs.upkeep.check import check
from storyline.model import Topic
from tests.graphs import contents, differences
from tests.newsroom import sample_rows

ROWS = sample_rows()


def test_an_update_commits_before_it_searches_for_entities_and_at_its_end(news):
    news.articles(ROWS[:60])
    before = news.graph.clock.tick()

    news.articles(ROWS[60:80])

    assert news.graph.clock.tick() == before + 2


def test_a_write_that_fails_halfway_is_not_committed_with_those_before_it(news, monkeypatch):
    def fail(*_):
        raise OSError("the power went off")

    news.articles(ROWS[:60])
    before = contents(news.graph)
    monkeypatch.setattr(snapshots, "create", fail)

    with pytest.raises(OSError, match="power"):
        news.articles(ROWS[60:80])

    assert differences(before, contents(news.graph)) == []
    assert not news.graph.has_writer()


def test_all_who_share_a_failed_transaction_are_told_the_cause(news):
    with pytest.raises(DatabaseError, match="by zero"), news.graph.transaction() as run:
        with pytest.raises(DatabaseError):
            run("UNWIND [0] AS n RETURN 1 / n")
        run("RETURN 1")


@pytest.mark.parametrize("seed", range(2))
def test_shared_transactions_leave_the_graph_that_many_do(news, as_large_job, seed):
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
