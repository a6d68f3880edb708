"""This checkout against another release, on the same jobs in one run."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from compileall import compile_dir
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import storyline
from benchmarks.harness import CommandLine, parser, print_table
from benchmarks.speed import hours

CLIENTS = 16
WARM_UP, IDLE, WRITING = 40, 15, 60  # seconds
NAMES = "{ entities(orderBy: ARTICLES, first: 500) { nodes { name } } }"
SEARCH = """{ chains(search: %s, first: 10) {
    nodes { id headline entities(first: 5) { entity { name } } } } }"""

type Timing = tuple[str, float]


def _ask(http: HTTPConnection, query: str) -> dict:
    # httpx would take a tenth of the two cores that the server shares with its clients.
    body = json.dumps({"query": query})
    http.request("POST", "/graphql", body, {"Content-Type": "application/json"})
    response = json.load(http.getresponse())
    if "errors" in response:
        raise SystemExit(response["errors"])
    return response["data"]


def _searches(address: str) -> Iterator[str]:
    """For the most mentioned names in turn. Added spaces keep any query from coming twice."""
    with closing(HTTPConnection(address)) as http:
        names = [node["name"] for node in _ask(http, NAMES)["entities"]["nodes"]]

    def search(number: int) -> str:
        rounds, place = divmod(number, len(names))
        return SEARCH % json.dumps(names[place] + " " * rounds)

    return map(search, count())


def _crowd(address: str, queries: Iterator[str], seconds: float) -> tuple[float, float]:
    """The seconds for each answer, with all clients together, and the 99th percentile of waits."""
    start = time.perf_counter()

    def client(_: int) -> list[float]:
        waits = []
        with closing(HTTPConnection(address)) as http:
            while (asked := time.perf_counter()) < start + seconds:
                _ask(http, next(queries))
                waits.append(time.perf_counter() - asked)
        return waits

    with ThreadPoolExecutor(CLIENTS) as clients:
        waits = [wait for each in clients.map(client, range(CLIENTS)) for wait in each]
    return (time.perf_counter() - start) / len(waits), quantiles(waits, n=100)[-1]


@contextmanager
def _started(python: str) -> Iterator[CommandLine]:
    with TemporaryDirectory() as home:
        release = CommandLine(Path(home), python)
        try:
            release.run("collections")
            yield release
        finally:
            release.run("db", "stop")


def _serving(release: CommandLine, february: Path) -> Iterator[Timing]:
    with release.serving() as http:
        address = http.base_url.netloc.decode()
        queries = _searches(address)
        _crowd(address, queries, WARM_UP)
        yield f"each search, with {CLIENTS} clients", _crowd(address, queries, IDLE)[0]
        with release.running("ingest", february, stdout=subprocess.DEVNULL):
            _crowd(address, queries, IDLE)  # while it reads its file
            each, slowest = _crowd(address, queries, WRITING)
            yield "the same during an ingest", each
            yield "the 99th percentile of those waits", slowest
            yield "`follow` during that ingest", release.run("follow", "search:flood").seconds


def _measure(python: str, data: Path, wide: bool) -> Iterator[Timing]:
    january, february, *_ = sorted((data / "stream-2023").glob("*.jsonl.gz"))
    with _started(python) as release:
        so_far, to_come = hours.hold_back(january, release.home)
        yield "`ingest` of January", release.run("ingest", so_far).seconds
        yield from hours.measure(release, to_come).items()
        for command in "top", "search flood", "entity Ukraine", "hot flood":
            yield f"`{command}`", median(release.run(*command.split()).seconds for _ in range(5))
        yield "`backup`", release.run("backup", "-o", release.home / "backup.gz").seconds
        yield from _serving(release, february)
    if wide:
        with _started(python) as release:
            yield "`ingest` of `stream-wide`", release.run("ingest", data / "stream-wide").seconds


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("python", help="a Python in which the other release is installed")
    arguments.add_argument("--wide", action="store_true", help="ingest `stream-wide` too")
    chosen = arguments.parse_args()
    compile_dir(Path(storyline.__file__).parent, quiet=1)  # as installing it does
    pythons = chosen.python, sys.executable
    other, ours = (dict(_measure(each, chosen.data, chosen.wide)) for each in pythons)
    print_table(
        ("seconds", "the other", "this checkout", "times as fast"),
        ((j, f"{other[j]:.3g}", f"{ours[j]:.3g}", f"{other[j] / ours[j]:.1f}") for j in ours),
    )


if __name__ == "__main__":
    main()
