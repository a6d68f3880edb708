"""Where and when a served query runs."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from threading import local
from typing import Any
from weakref import WeakKeyDictionary

# Many queries at once only slow each other, and more of them would overlap a commit.
_AT_ONCE = 2
_QUICK = 0.05  # seconds, after which a query that is still running lets the next one start

# A large answer blocks its event loop for seconds, so each query runs on a worker thread's loop.
_WORKERS = ThreadPoolExecutor(32)
_worker = local()
_places: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakKeyDictionary()


async def in_turn[T](query: Callable[[bool], Coroutine[Any, Any, T]]) -> T:
    """Run a query, first come first served. It is told whether it had to wait."""
    loop = asyncio.get_running_loop()
    places = _places.setdefault(loop, asyncio.Semaphore(_AT_ONCE))
    crowded = places.locked()
    async with places:
        answer = loop.run_in_executor(_WORKERS, lambda: _run(query(crowded)))
        await asyncio.wait([answer], timeout=_QUICK)
    return await answer


def _run[T](query: Coroutine[Any, Any, T]) -> T:
    if not hasattr(_worker, "loop"):
        _worker.loop = asyncio.new_event_loop()
    loop: asyncio.AbstractEventLoop = _worker.loop
    try:
        return loop.run_until_complete(query)
    finally:
        if left := asyncio.all_tasks(loop):  # by a query that failed or ran out of time
            for task in left:
                task.cancel()
            loop.run_until_complete(asyncio.gather(*left, return_exceptions=True))
