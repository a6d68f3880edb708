from threading import current_thread

import pytest

from storyline.jobs.pipeline import runner
from storyline.jobs.pipeline.context import open_context
from storyline.jobs.pipeline.stage import WatermarkStage
from storyline.jobs.upkeep.check import check


def test_each_stage_is_listed_after_those_that_it_needs():
    listed = set()
    for stage, needs in runner.STAGES.items():
        assert listed.issuperset(needs)
        listed.add(stage)


def test_a_new_stage_is_resumed_and_checked_with_no_more_than_a_line(
    news, monkeypatch, as_large_job
):
    stored_on, failing = [], [True]

    class Stamps(WatermarkStage):
        watermark = "stamps"

        def compute(self, work):
            for row in self.read("MATCH (c:Chain) RETURN c.id AS id ORDER BY id"):
                yield row["id"]

        def store(self, run, result):
            run("MATCH (c:Chain {id: $id}) SET c.stamped = true", id=result)
            stored_on.append(current_thread())
            if len(stored_on) == 2 and failing.pop():
                raise OSError("the power went off")

    stamped = "MATCH (c:Chain {stamped: true}) RETURN count(c)"
    news.pages({0: ["a", "b", "c"]})
    as_large_job()
    monkeypatch.setitem(runner.STAGES, Stamps, (runner.Linking,))

    with pytest.raises(OSError, match="power"), open_context(news.graph) as context:
        runner.run_pending_stages(context)
    assert news.cypher(stamped) == [(1,)]
    assert check(news.graph).work_is_owed

    with open_context(news.graph) as context:
        runner.run_pending_stages(context)
    assert news.cypher(stamped) == [(3,)]
    assert not check(news.graph).work_is_owed
    assert current_thread() not in stored_on
