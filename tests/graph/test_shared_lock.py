from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier, Lock

import pytest

from storyline.graph.server.processes import wait_until
from storyline.graph.shared_lock import Shared


def test_those_who_waited_go_in_together_and_the_last_one_out_lets_go():
    gate, inside = Lock(), Barrier(8, timeout=30)
    shared = Shared(lambda: gate)

    def visit():
        with shared.hold():
            inside.wait()
            return gate.locked()

    with ThreadPoolExecutor(8) as pool:
        with shared.hold():  # they are latecomers to this
            visits = [pool.submit(visit) for _ in range(8)]
            assert wait_until(lambda: shared._waiting.members == 8, 30)
            assert inside.n_waiting == 0

        assert all(visit.result() for visit in visits) and not gate.locked()


def test_a_failure_to_take_it_does_not_let_the_next_in_without_it():
    taken = []

    @contextmanager
    def take():
        taken.append(True)
        if len(taken) == 1:
            raise OSError
        yield

    shared = Shared(take)

    with pytest.raises(OSError), shared.hold():
        pass
    with shared.hold():
        assert len(taken) == 2
