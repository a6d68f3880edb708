"""Whether the labelled turning points of `stream-2023` fall on peaks of the sagas that were found.

A turning point belongs to the saga with most of its reports, and is dated by the first. It is hit
if that day or the next is marked. A saga's days are those on which it has an article.
"""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from benchmarks.harness import fresh_install, install_at, parser, print_table
from storyline.api.client import asker
from storyline.graph.connection import Graph
from storyline.model import Metric

_SAGA = "query ($url: ID!) { article(id: $url) { saga { id } } }"
_DAYS = """query ($saga: ID, $metric: HotnessMetric) {
    hotness(subject: {saga: $saga}, metric: $metric) { day count hot peak }
}"""
LAST_TUNING_MONTH = 4  # the peak rule's constants were chosen on the months up to this one


def turning_points(graph: Graph, data: Path) -> Iterator[tuple[date, str | None]]:
    """The day and the saga of each turning point that has reports in the graph."""
    reports = defaultdict(list)
    with (data / "sagas/developments.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            reports[row["development"]].append(row)
    for rows in reports.values():
        found = [asker(graph)(_SAGA, url=row["url"])["article"] for row in rows]
        sagas = Counter(article["saga"]["id"] for article in found if article and article["saga"])
        if any(found):
            day = date.fromisoformat(min(row["published"] for row in rows)[:10])
            yield day, max(sagas, key=sagas.__getitem__, default=None)


def scores(graph: Graph, data: Path) -> Iterator[tuple[str, ...]]:
    points = list(turning_points(graph, data))
    for metric in Metric:
        series = {
            saga: asker(graph)(_DAYS, saga=saga, metric=metric.name)["hotness"]
            for saga in {saga for _, saga in points if saga}
        }
        days = sum(day["count"] > 0 for each in series.values() for day in each)
        for mark in "peak", "hot":
            marked = {(saga, d["day"]) for saga, each in series.items() for d in each if d[mark]}
            hits = [
                (day, any((saga, str(day + timedelta(n))) in marked for n in (0, 1)))
                for day, saga in points
            ]
            later = [hit for day, hit in hits if day.month > LAST_TUNING_MONTH]
            yield (
                metric.name,
                mark,
                f"{sum(hit for _, hit in hits)} of {len(hits)}",
                f"{sum(later)} of {len(later)}",
                f"{len(marked) / days:.1%} of {days:,}",
            )


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--home", type=Path, help="a data folder to keep and use again")
    chosen = arguments.parse_args()
    with install_at(chosen.home) if chosen.home else fresh_install() as install:
        install.load_stream(chosen.data)
        columns = "metric", "mark", "turning points hit", "from May on", "sagas' days marked"
        print_table(columns, scores(install.graph, chosen.data))
