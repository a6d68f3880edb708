"""Count the turning points of `stream-2023` that are found and titled. It needs no database."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from heapq import nlargest
from pathlib import Path

from benchmarks.harness import parser, print_table
from storyline.analytics.developments.assembly import SagaEvents, Setting, developments_of, leads_in
from storyline.analytics.developments.clocks import Clocks
from storyline.analytics.developments.roles import pieces_of_each
from storyline.analytics.sagas.classifier import shipped_classifier
from storyline.analytics.sagas.grouping import group
from storyline.ingest import ReadOptions, read
from storyline.model import Article, Tracking
from storyline.model.developments import Development
from training.sagas.sets import from_editions
from training.tracker_data import with_kinds
from training.tracker_replay import replay

STREAM = "stream-2023"
MONTHS = {"January to April, tuned on": range(1, 5), "May to September": range(5, 10)}
LARGEST = 600  # developments of each month that count
EARLY, ON_TIME = timedelta(hours=12), timedelta(hours=6)


def develop(articles: Sequence[Article], saga_of: Mapping[str, int]) -> list[Development]:
    sagas = defaultdict(list)
    for article in sorted(articles, key=lambda a: (a.at, a.id)):
        if article.id in saga_of:
            sagas[saga_of[article.id]].append(article)
    events = [
        SagaEvents(str(saga), [], {a.id: a for a in its}, pieces_of_each([(its, [])])[0])
        for saga, its in sagas.items()
    ]
    setting = Setting(True, 2, Clocks(leads_in(events)), {})
    return [found for each in events for found in developments_of(each, setting).values()]


def judge(
    data: Path, articles: Sequence[Article], developments: Sequence[Development]
) -> Iterator[tuple[str, int, bool, bool]]:
    """Each turning point's name and month, and whether it is found and titled.

    It is found when one development holds half of its reports of the first hours, and is dated
    near the first. It is titled when that development's headline is also the title of a report.
    """
    by_url = {article.url: article for article in articles}
    points = defaultdict(list)
    with (data / "sagas" / "developments.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            report = by_url.get(row["url"])
            points[row["development"]].append((datetime.fromisoformat(row["published"]), report))
    for name, reports in points.items():
        began = min(at for at, _ in reports)
        early = [report and report.id for at, report in reports if at - began <= EARLY]
        months = (d for d in developments if d.at.month == began.month)
        largest = nlargest(LARGEST, months, key=lambda d: len(d.pieces))
        held = Counter(i for i, d in enumerate(largest) for p in d.pieces if p.article in early)
        found = [
            largest[i]
            for i, count in held.items()
            if 2 * count >= len(early) and abs(largest[i].at - began) <= ON_TIME
        ]
        titles = {report.title for _, report in reports if report}
        yield name, began.month, bool(found), any(d.headline in titles for d in found)


def report(verdicts: Sequence[tuple[str, int, bool, bool]]) -> None:
    parts = {name: [v for v in verdicts if v[1] in months] for name, months in MONTHS.items()}
    print_table(
        ("months", "turning points", "found", "titled"),
        ((n, len(vs), sum(v[2] for v in vs), sum(v[3] for v in vs)) for n, vs in parts.items()),
    )
    print("Not found:", "; ".join(name for name, _, found, _ in verdicts if not found))


if __name__ == "__main__":
    data = parser(__doc__).parse_args().data
    files = sorted((data / STREAM).glob("*.gz"))
    news = with_kinds(a for file in files for a in read(str(file), ReadOptions()).articles)
    tracked = from_editions(data, STREAM, news, replay(news, Tracking()))[0]
    sagas = tracked.found(group(tracked.chains, tracked.lone, shipped_classifier()))
    report(list(judge(data, news, develop(news, sagas))))
