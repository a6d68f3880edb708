"""The queries behind `hot`, `compare` and their exports."""

from datetime import date
from typing import Any

_NAMED_TERMS = 4

HOTNESS = """query ($subject: Subject, $collection: String, $metric: HotnessMetric, $window: Int,
                   $counting: Counting) {
    hotness(subject: $subject, collection: $collection, metric: $metric, window: $window,
            counting: $counting) {
        day count total share limit hot derived unfinished metric window
        drivers { articleCount chain { id headline } }
        episode { firstDay lastDay peakDay peakShare sameStory origin { firstDay } }
    }
}"""
COVERAGE = """query ($subject: Subject!, $collection: String, $byDay: Boolean!, $since: Date,
                    $until: Date, $counting: Counting) {
    coverage(subject: $subject, collection: $collection, byDay: $byDay, since: $since,
             until: $until, counting: $counting) { outlet day count total share low high gaps }
}"""


def label(kind: str, value: Any) -> str:
    """What tables and charts call a subject."""
    if kind != "terms":
        return f"{kind}:{value}"
    rest = len(value) - _NAMED_TERMS
    return ", ".join(value[:_NAMED_TERMS]) + f" and {rest} more" * (rest > 0)


def span(since: date | None, until: date | None) -> dict[str, str | None]:
    return {
        name: f"{day.year:04}-{day:%m-%d}" if day else None
        for name, day in {"since": since, "until": until}.items()
    }


def between(
    days: list[dict[str, Any]], since: date | None, until: date | None
) -> list[dict[str, Any]]:
    first, last = span(since, until).values()
    return [day for day in days if (first or "") <= day["day"] <= (last or "9")]
