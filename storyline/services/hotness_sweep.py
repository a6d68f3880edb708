"""Grid search of hotness metrics, windows and van-ratios (title weight over summary weight)."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from itertools import product

from storyline.analytics.hotness import shares
from storyline.analytics.hotness.metrics import judge
from storyline.graph.connection import Row, Run
from storyline.model import Dossier, Metric, Rules
from storyline.services.calendar import Calendar
from storyline.services.subjects import finder, select

WINDOWS = [3, 4, 5, 6, 7, 8, 10, 14]
VAN_RATIOS = [1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0]


def sweep(
    run: Run,
    calendar: Calendar,
    subject: Dossier,
    rules: Rules,
    windows: Sequence[int],
    van_ratios: Sequence[float],
    truth: Collection[date] | None,
) -> list[Row]:
    find, rows = finder(run, calendar.collection.name), []
    days = calendar.days_in(run, rules.categories)
    for ratio in van_ratios:
        hits = select(find, subject, replace(rules, title_weight=ratio * rules.summary_weight))
        daily = shares.tallies(calendar.counts(hits), days, rules.fewest_per_outlet, rules.panel)
        for metric, window in product(Metric, windows):
            hot = {verdict.tally.day for verdict in judge(daily, metric, window) if verdict.hot}
            right = len(hot.intersection(truth or ()))
            rows.append(
                {
                    "metric": metric,
                    "window": window,
                    "vanRatio": ratio,
                    "hotDays": len(hot),
                    "precision": right / len(hot) if truth and hot else None,
                    "recall": right / len(set(truth)) if truth else None,
                }
            )
    return sorted(rows, key=lambda row: (list(Metric).index(row["metric"]), row["window"]))
