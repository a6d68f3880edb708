"""Charts as single HTML files that work offline, drawn as the explorer draws them."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from importlib.resources import files
from itertools import groupby
from operator import itemgetter

from storyline.explorer import formatting
from storyline.explorer.charts.lines import lines
from storyline.explorer.charts.series import Point, Series, series
from storyline.explorer.pages.hot import day_kind, day_title
from storyline.explorer.rendering import templates
from storyline.graph.connection import Row
from storyline.model import WINDOW

_HEIGHT = 240
_LABELS = {
    "hotDays": "Hot days",
    "precision": "Precision",
    "recall": "Recall",
    "window": "window",
    "vanRatio": "van-ratio",
}


def hotness_chart(rows: Sequence[Row]) -> str:
    """Each subject's share against its limit, with hot and derived days marked."""
    subjects = {name: list(days) for name, days in groupby(rows, itemgetter("subject"))}
    drawn = {name: _series(days) for name, days in subjects.items()}
    return _page("hotness", subjects=subjects, drawn=drawn)


def _series(days: Sequence[Row]) -> Series | None:
    def start(day: Row) -> datetime:
        return datetime.fromisoformat(f"{day['day']}T00:00Z")

    def point(day: Row) -> Point:
        title = day_title(day) + (f": {day['driver']}" if day["driver"] else "")
        return Point(
            start(day), day["share"], title, day_kind(day), None, day["limit"], day["peak"]
        )

    points = [point(day) for day in days if not day["missing"]]
    missing = [start(day) for day in days if day["missing"]]
    return series(points, timedelta(days=1), formatting.percent, _HEIGHT, missing)


def sweep_chart(rows: Sequence[Row]) -> str:
    """Each metric's results by window and by van-ratio, the other held near its default."""
    measures = ["hotDays"] + ["precision", "recall"] * any(r["recall"] is not None for r in rows)
    metrics = list(dict.fromkeys(row["metric"] for row in rows))
    sections: dict[str, Row] = {_LABELS[measure]: {} for measure in measures}
    for varied, fixed, default in ("window", "vanRatio", 3), ("vanRatio", "window", WINDOW):
        held = min(rows, key=lambda row: abs(row[fixed] - default))[fixed]
        chosen = [row for row in rows if row[fixed] == held]
        caption = f"{_LABELS[varied]}, at {_LABELS[fixed]} {held:g}"
        for measure in measures:
            values = {
                metric: {row[varied]: row[measure] for row in chosen if row["metric"] == metric}
                for metric in metrics
            }
            # Whole days need a scale of at least four, for whole numbers on its four steps.
            top = max(4, *(row[measure] for row in rows)) if measure == "hotDays" else 1
            sections[_LABELS[measure]][caption] = lines(values, top, _HEIGHT)
    return _page("sweep", sections=sections, metrics=metrics)


def _page(name: str, **values: object) -> str:
    static = files("storyline.explorer") / "static"
    sheets = [(static / f"{s}.css").read_text("utf-8") for s in ("frame", "content", "charts")]
    return templates.get_template(f"exports/{name}.html").render(values, sheets=sheets)
