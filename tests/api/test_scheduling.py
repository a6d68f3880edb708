"""Served queries take turns, and a slow one holds up no other."""

import asyncio
import time
from threading import Event

from storyline.api.execution import scheduling
from storyline.api.execution.scheduling import in_turn


def test_quick_queries_run_two_at_a_time(monkeypatch):
    monkeypatch.setattr(scheduling, "_QUICK", 60)
    running, most, waited = set(), [], []

    async def query(crowded):
        running.add(task := asyncio.current_task())
        time.sleep(0.01)
        most.append(len(running))
        running.remove(task)
        waited.append(crowded)

    async def crowd():
        await asyncio.gather(*(in_turn(query) for _ in range(10)))

    asyncio.run(crowd())

    assert max(most) <= 2
    assert sorted(waited) == [False] * 2 + [True] * 8


def test_a_query_gets_past_slow_ones():
    answered = Event()

    async def slow(crowded):
        return answered.wait(60)

    async def quick(crowded):
        answered.set()
        return True

    async def crowd():
        return await asyncio.gather(*map(in_turn, [slow] * 5 + [quick]))

    assert asyncio.run(crowd()) == [True] * 6
