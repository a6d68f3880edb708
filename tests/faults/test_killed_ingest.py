"""The ingest is killed, and run again."""

import signal

import pytest

from tests.faults import stepping
from tests.faults.stepping import AFTER_COMMIT
from tests.graphs import contents, differences
from tests.newsroom import hour, url

KILLS = 20


@pytest.mark.parametrize("number", range(KILLS))
def test_a_killed_ingest_is_finished_by_running_it_again(trial, number):
    point = trial.points(KILLS, "ingest")[number]
    print(point)
    trial.start_over()

    killed = stepping.run(trial.command, stepping.Trap(point, lambda process: process.kill()))

    assert killed.code == -signal.SIGKILL, killed.said
    trial.finish()


def test_names_that_were_resolved_before_the_kill_are_not_resolved_again(trial):
    """Asked a second time, the first story would take its Tarlow for the later story's town."""
    news = trial.news
    titles = [
        (0, "Police question Tarlow over the fire"),
        (1, "Floods reach the town of Tarlow"),
        (1, "Roads are closed in Tarlow after the storm"),
        (1, "A new school opens in Tarlow"),
    ]
    rows = [(hour(n).isoformat(), 0, title, url(i), n) for i, (n, title) in enumerate(titles)]
    command = "ingest", news.table(("timestamp", "position", "title", "link", "cluster"), rows)
    news.wipe()
    stepping.run(command)
    expected = contents(news.graph, counters=False)
    news.wipe()

    def kill_once_there_are_mentions(moment, process):
        if moment.kind == AFTER_COMMIT and news.cypher("MATCH ()-[m:MENTIONS]->() RETURN 1"):
            process.kill()

    assert stepping.run(command, kill_once_there_are_mentions).code == -signal.SIGKILL
    assert stepping.run(command).code == 0
    assert differences(expected, contents(news.graph, counters=False)) == []
