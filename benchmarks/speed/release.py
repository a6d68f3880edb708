"""This checkout against an earlier release, on the same jobs in one run.

python -m benchmarks.speed.release DATA OTHER/bin/python
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from json import dumps
from os import environ
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx

from benchmarks.harness import parser, print_table

CLIENTS, WARM_UP, SECONDS = 16, 10, 20
NAMES = "{ entities(orderBy: ARTICLES, first: 500) { nodes { name } } }"
SEARCH = """{ chains(search: %s, first: 10) {
    nodes { id headline entities(first: 5) { entity { name } } } } }"""


class Release:
    """A Python that has Storyline, with a data folder. Only its command line and API are used."""

    def __init__(self, python: str, home: str) -> None:
        self._command = [python, "-m", "storyline"]
        self._options = {"env": environ | {"STORYLINE_HOME": home}, "cwd": home, "text": True}

    def seconds(self, *arguments: object) -> float:
        start = time.perf_counter()
        command = [*self._command, *map(str, arguments)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._options)
        return time.perf_counter() - start

    @contextmanager
    def running(self, *arguments: object) -> Iterator[subprocess.Popen[str]]:
        command = [*self._command, *map(str, arguments)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, **self._options) as process:
            try:
                yield process
            finally:
                process.terminate()


def _crowd(search: Callable[[], None], seconds: float) -> tuple[float, float]:
    """The seconds for each answer, with all clients together, and the 99th percentile of waits."""
    start = time.perf_counter()

    def client(_: int) -> list[float]:
        waits = []
        while (asked := time.perf_counter()) < start + seconds:
            search()
            waits.append(time.perf_counter() - asked)
        return waits

    with ThreadPoolExecutor(CLIENTS) as clients:
        waits = [wait for each in clients.map(client, range(CLIENTS)) for wait in each]
    return (time.perf_counter() - start) / len(waits), quantiles(waits, n=100)[-1]


def _measure(release: Release, january: Path, february: Path) -> Iterator[tuple[str, float]]:
    release.seconds("collections")  # starts its server
    yield "`ingest` of January", release.seconds("ingest", january)
    yield "`top`", median(release.seconds("top") for _ in range(3))
    yield "`backup`", release.seconds("backup", "-o", "backup.gz")
    with release.running("serve", "--port", 0) as server, httpx.Client(timeout=120) as http:
        url, numbers = server.stdout.readline().split()[3], count()
        names = http.post(url, json={"query": NAMES}).json()["data"]["entities"]["nodes"]

        def search() -> None:
            rounds, number = divmod(next(numbers), len(names))
            words = names[number]["name"] + " " * rounds  # so that no query repeats
            response = http.post(url, json={"query": SEARCH % dumps(words)}).json()
            if "errors" in response:
                raise SystemExit(response["errors"])

        _crowd(search, WARM_UP)
        yield f"a search, for {CLIENTS} clients", _crowd(search, SECONDS)[0]
        with release.running("ingest", february):
            each, slowest = _crowd(search, 2 * SECONDS)
            yield "the same during an ingest", each
            yield "its 99th percentile", slowest
            yield "`follow` during that ingest", release.seconds("follow", "search:flood")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("python", help="a Python in which the other release is installed")
    chosen = arguments.parse_args()
    months = sorted((chosen.data.resolve() / "stream-2023").glob("*.jsonl.gz"))[:2]
    results = []
    for python in chosen.python, sys.executable:
        with TemporaryDirectory() as home:
            release = Release(python, home)
            try:
                results.append(dict(_measure(release, *months)))
            finally:
                release.seconds("db", "stop")
    other, ours = results
    print_table(
        ("seconds", "the other", "this checkout", "times as fast"),
        ((j, f"{other[j]:.3g}", f"{ours[j]:.3g}", f"{other[j] / ours[j]:.1f}") for j in ours),
    )


if __name__ == "__main__":
    main()
