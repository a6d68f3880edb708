"""Neo4j is killed under an ingest. A restart is slow, so one input meets every kill in turn."""

import re
from collections import Counter

from tests.faults import stepping
from tests.faults.outage import await_neo4j, kill_neo4j

KILLS = 20


def test_an_ingest_whose_neo4j_keeps_being_killed_is_finished_by_running_it_again(trial):
    trial.start_over()
    seen = Counter()

    for point in trial.points(KILLS, "neo4j"):
        print(point)
        trap = stepping.Trap(point, kill_neo4j, seen)
        outcome = stepping.run(trial.command, trap)
        if not trap.sprung:  # an earlier run had gone past it, so it gets a run from the start
            assert outcome.code == 0, outcome.said
            trial.assert_finished(trial.news.graph)
            trial.start_over()
            trap = stepping.Trap(point, kill_neo4j, seen := Counter())
            outcome = stepping.run(trial.command, trap)

        assert trap.sprung
        await_neo4j()
        if outcome.code == 0:
            trial.assert_finished(trial.news.graph)
        else:
            assert outcome.code == 1
            assert re.fullmatch(r"storyline: Neo4j .* run the command again\.\n", outcome.said)

    trial.finish()
