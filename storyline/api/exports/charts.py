"""Charts as single HTML files that work offline."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from plotly import graph_objects as go
from plotly.subplots import make_subplots

from storyline.graph.connection import Row
from storyline.model import WINDOW

_INK, _PALE, _HOT, _DERIVED = "#27496d", "#9aa5b1", "#d1495b", "#edae49"
_LINES = (_INK, _HOT, _DERIVED, "#00798c")


def hotness_chart(rows: Sequence[Row]) -> str:
    """Each subject's share against its limit, with hot and derived days marked."""
    subjects = {name: list(own) for name, own in groupby(rows, key=lambda row: row["subject"])}
    figure = make_subplots(len(subjects) or 1, 1, subplot_titles=list(map(escape, subjects)))
    for number, days in enumerate(subjects.values(), 1):
        hot = [day for day in days if day["hot"]]
        series = (
            ("limit", days, "limit", {"line": {"color": _PALE, "width": 1, "dash": "dot"}}),
            ("share", days, "share", {"line": {"color": _INK, "width": 2}}),
            ("hot", [d for d in hot if not d["derived"]], "share", _dots(_HOT, "circle")),
            ("derived", [d for d in hot if d["derived"]], "share", _dots(_DERIVED, "diamond")),
        )
        for name, own, key, style in series:
            trace = go.Scatter(
                {"mode": "lines", **style},
                x=[day["day"] for day in own],
                y=[day[key] for day in own],
                text=[escape(day["driver"] or "") * ("marker" in style) for day in own],
                name=name,
                legendgroup=name,
                showlegend=number == 1,
            )
            figure.add_trace(trace, number, 1)
    figure.update_yaxes(tickformat=".1~%", title="share of the news", rangemode="tozero")
    return _page(figure, len(subjects))


def sweep_chart(rows: Sequence[Row]) -> str:
    """Each metric's results by window and by van-ratio, the other held near its default."""
    measures = ["hotDays"] + ["precision", "recall"] * any(r["recall"] is not None for r in rows)
    held = {
        key: min((row[key] for row in rows), key=lambda value: abs(value - default))
        for key, default in {"vanRatio": 3, "window": WINDOW}.items()
    }
    words = {"hotDays": "hot days", "vanRatio": "van-ratio"}
    figure = make_subplots(len(measures), 2, shared_yaxes=True)
    for line, measure in enumerate(measures, 1):
        figure.update_yaxes(title=words.get(measure, measure), rangemode="tozero", row=line, col=1)
        for column, (fixed, varied) in enumerate(
            [("vanRatio", "window"), ("window", "vanRatio")], 1
        ):
            title = f"{words.get(varied, varied)}, at {words.get(fixed, fixed)} {held[fixed]:g}"
            figure.update_xaxes(title=title, row=line, col=column)
            for colour, (metric, own) in zip(
                _LINES, groupby(rows, lambda r: r["metric"]), strict=False
            ):
                points = [(row[varied], row[measure]) for row in own if row[fixed] == held[fixed]]
                trace = go.Scatter(
                    x=[x for x, _ in points],
                    y=[y for _, y in points],
                    name=metric,
                    legendgroup=metric,
                    showlegend=line == column == 1,
                    line={"color": colour},
                )
                figure.add_trace(trace, line, column)
    return _page(figure, len(measures))


def _dots(colour: str, symbol: str) -> Row:
    return {"mode": "markers", "marker": {"color": colour, "size": 9, "symbol": symbol}}


def _page(figure: go.Figure, rows: int) -> str:
    figure.update_layout(template="simple_white", height=120 + 300 * rows, margin={"t": 50})
    return str(figure.to_html(config={"displaylogo": False}))
