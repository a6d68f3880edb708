"""Choose the developments that tell a story best."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from math import exp
from typing import Any

from storyline.analytics.developments.titles import in_future_tense, names_a_format
from storyline.analytics.text.words import terms

_CROWDING = 0.4  # of its weight, that a development loses to a chosen one at the same time
_POOR_HEADLINE = 0.7  # of its weight, that one keeps whose headline is a forecast or a video's
_DAY, _WEEK = timedelta(days=1), timedelta(days=7)


def key_developments[Row: Mapping[str, Any]](rows: Iterable[Row], count: int) -> list[Row]:
    """The `count` that matter most, in time order. Each row has `at`, `headline` and `weight`.

    The heaviest is chosen first. Each choice discounts the rest by how near they are to it in time
    and in wording (maximal marginal relevance), so that one day or one rising toll cannot fill
    the list.
    """
    rows = sorted(rows, key=lambda row: (row["at"], row["headline"]))
    wordings = [set(terms(row["headline"])) for row in rows]
    weights = list(map(_importance, rows))
    novelty = dict.fromkeys(range(len(rows)), 1.0)
    chosen: list[int] = []
    while novelty and len(chosen) < count < len(rows):
        best = max(novelty, key=lambda index: novelty[index] * weights[index])
        chosen.append(best)
        del novelty[best]
        for index, left in novelty.items():
            apart = abs(rows[index]["at"] - rows[best]["at"])
            a, b = wordings[index], wordings[best]
            repetition = len(a & b) / max(min(len(a), len(b)), 1) * exp(-apart / _WEEK)
            novelty[index] = min(left, (1 - repetition**2) * (1 - _CROWDING * exp(-apart / _DAY)))
    return rows if count >= len(rows) else [rows[index] for index in sorted(chosen)]


def _importance(row: Mapping[str, Any]) -> float:
    poor = in_future_tense(row["headline"]) or names_a_format(row["headline"])
    return float(row["weight"] * (_POOR_HEADLINE if poor else 1))
