"""Check that a month in pieces gives the chains that it gives in one go, and time a piece."""

import gzip
import json
import time
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from statistics import median

from benchmarks.harness import fresh_install, parser, print_table
from storyline.jobs.collect.ingest import ingest

DAY, HOUR = len("2023-02-01"), len("2023-02-01T00")


def compare(month: Path, hourly_days: int) -> Iterator[tuple[object, ...]]:
    with gzip.open(month, "rt", encoding="utf-8") as file:
        lines = sorted((json.loads(line)["published"], line) for line in file)
    hourly = sorted({at[:DAY] for at, _ in lines})[-hourly_days:] if hourly_days else []
    with fresh_install() as install:
        install.run("ingest", month)
        expected = install.chains("news")

    seconds: dict[int, list[float]] = {DAY: [], HOUR: []}
    with fresh_install() as install:
        path = install.home / "piece.jsonl"
        for key, piece in groupby(lines, lambda x: x[0][: HOUR if x[0][:DAY] in hourly else DAY]):
            path.write_text("".join(line for _, line in piece), "utf-8")
            start = time.perf_counter()
            ingest(install.graph, [str(path)])
            seconds[len(key)].append(time.perf_counter() - start)
        yield "chains in one go", f"{len(expected):,}"
        yield "chains that differ in pieces", len(expected ^ install.chains("news"))
    for unit, times in zip(("day", "hour"), seconds.values(), strict=True):
        if times:
            yield f"one more {unit}, median of {len(times)}", f"{median(times):.2f} s"


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--month", default="2023-02")
    arguments.add_argument("--hourly-days", type=int, default=2, help="the rest go day by day")
    chosen = arguments.parse_args()
    month = chosen.data / "stream-2023" / f"{chosen.month}.jsonl.gz"
    print_table(("check", "result"), compare(month, chosen.hourly_days))
