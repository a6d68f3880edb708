"""Hotness on simulated topics, and on known events in all of `stream-2023`, with its speed."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import simulated
from benchmarks.harness import Install, fresh_install, install_at, parser, print_table
from storyline.analytics.text.words import term, words
from storyline.api.schema import execute
from storyline.ingest import ReadOptions, read
from storyline.model import Metric

SEED = 2024  # not the one on which the metric's constants were chosen
EVENTS = {
    "earthquake": ("02-06", "02-07", "02-08", "09-09"),
    "Silicon Valley Bank": ("03-11", "03-12", "03-13", "03-14"),
    "coronation": ("05-06",),
    "Prigozhin": ("06-24", "06-25", "06-26", "08-24"),
}
EVERYDAY = ("recipe", "people")


def simulations() -> Iterator[tuple[str, ...]]:
    for label, conditions in simulated.STEADY.items():
        rates = (
            [simulated.false_alarms(m, s, 10_000, SEED, **conditions) for s in (0.002, 0.02, 0.1)]
            for m in Metric
        )
        yield f"days hot: {label}", *(" / ".join(f"{100 * r:.1f}" for r in row) for row in rates)
    for curve in simulated.CURVES:
        found = (simulated.peaks_found(metric, curve, 300, SEED) for metric in Metric)
        yield f"peaks found: {curve}", *(f"{100 * share:.0f}" for share in found)


def days(install: Install, terms: list[str], fields: str, metric: str = "CALIBRATED") -> Any:
    query = f"query ($t: [String!]) {{ hotness(terms: $t, metric: {metric}) {{ {fields} }} }}"
    return execute(install.graph, query, {"t": terms})["data"]["hotness"]


def events(install: Install) -> Iterator[tuple[str, ...]]:
    for topic, dates in EVENTS.items():
        for day in days(install, [topic], "day hot headline"):
            if day["day"][5:] in dates:
                yield topic, day["day"], str(day["hot"]), day["headline"] or ""
    for topic in EVERYDAY:
        calibrated, published = (days(install, [topic], "hot", m) for m in ("CALIBRATED", "UCL_M"))
        counts = [sum(day["hot"] for day in found) for found in (calibrated, published)]
        yield topic, f"all {len(calibrated)}", f"{counts[0]} days", f"UCL_M: {counts[1]} days"


def speeds(install: Install, data: Path) -> Iterator[tuple[str, ...]]:
    month = read(str(data / "stream-2023/2023-06.jsonl.gz"), ReadOptions()).articles
    counts = Counter(word.lower() for a in month for word in words(a.title) if term(word))
    common = [word for word, _ in counts.most_common(5000)]
    chance = random.Random(0)
    lists = {
        "3 of the 5,000 commonest words": lambda: chance.sample(common, 3),
        "3 of the 100 commonest": lambda: chance.sample(common[:100], 3),
        "500 of the 5,000 commonest": lambda: chance.sample(common, 500),
        "the 500 commonest": lambda: common[:500],
    }
    for label, draw in lists.items():
        times = []
        for _ in range(9):
            start = time.perf_counter()
            found = days(install, draw(), "day count share limit hot derived")
            times.append(time.perf_counter() - start)
        yield label, f"{sum(day['count'] for day in found):,}", f"{1000 * median(times):,.0f} ms"


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--home", type=Path, help="a data folder to keep and use again")
    chosen = arguments.parse_args()
    print_table(("%, at shares of 0.2 / 2 / 10%", *(m.name for m in Metric)), simulations())
    with install_at(chosen.home) if chosen.home else fresh_install() as install:
        install.load_stream(chosen.data)
        print_table(("topic", "day", "hot", "driver"), events(install))
        print_table(("terms", "articles on topic", "median of 9"), speeds(install, chosen.data))
