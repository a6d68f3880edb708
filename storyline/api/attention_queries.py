"""The queries behind `hot`, `compare`, `wording` and `blindspots`, and behind their exports."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from statistics import fmean
from typing import Any

from storyline.analytics.hotness import feed_gaps
from storyline.analytics.hotness.calibrated import FEWEST_ARTICLES

type Row = dict[str, Any]

_NAMED_TERMS = 4

HOTNESS = """query ($subject: Subject, $collection: String, $metric: HotnessMetric, $window: Int,
                   $counting: Counting) {
    hotness(subject: $subject, collection: $collection, metric: $metric, window: $window,
            counting: $counting) {
        day count total share limit hot peak derived unfinished metric window rule headline
        developments { articleCount headline development { id } }
        drivers { articleCount headline chain { id headline } }
        episode { firstDay lastDay peakDay peakShare sameStory origin { firstDay } }
    }
}"""
COVERAGE = """query ($subject: Subject!, $collection: String, $byDay: Boolean!, $since: Date,
                    $until: Date, $counting: Counting, $outlets: [String!]) {
    coverage(subject: $subject, collection: $collection, byDay: $byDay, since: $since,
             until: $until, counting: $counting, outlets: $outlets) {
        outlet day count total share low high gaps rule
    }
    missingDays(collection: $collection)
}"""
WORDING = """query ($subject: Subject!, $collection: String, $outlets: [String!], $words: Int! = 10,
                   $since: Date, $until: Date, $counting: Counting) {
    wording(subject: $subject, collection: $collection, outlets: $outlets, words: $words,
            since: $since, until: $until, counting: $counting) {
        outlet articleCount total otherTotal rule
        words { text count otherCount logOdds score clear examples { title url } }
    }
}"""
BLIND_SPOTS = """query ($collection: String, $missedBy: [String!], $coveredBy: [String!],
                       $categories: [Category!], $since: Date, $until: Date) {
    blindSpots(collection: $collection, missedBy: $missedBy, coveredBy: $coveredBy,
               categories: $categories, since: $since, until: $until) {
        missedBy count expected covered pValue saga { id title category }
    }
}"""

WORDING_COLUMNS = "outlet word count total otherCount otherTotal logOdds score example url rule"
BLIND_SPOT_COLUMNS = "missedBy saga title category count expected covered pValue"


def names(text: str | None) -> list[str] | None:
    """The outlets or groups in a list with commas."""
    return [name.strip() for name in (text or "").split(",") if name.strip()] or None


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


def between(days: list[Row], since: date | None, until: date | None) -> list[Row]:
    first, last = span(since, until).values()
    return [day for day in days if (first or "") <= day["day"] <= (last or "9")]


def with_missing(days: list[Row], key: str = "day") -> list[Row]:
    """A daily series with a row, marked `missing` and otherwise null, for each day it skips."""
    skipped = feed_gaps.missing([date.fromisoformat(day[key]) for day in days])
    return _filled(days, map(str, skipped), key)


def coverage_by_day(answer: Row, since: date | None, until: date | None) -> list[Row]:
    """The rows of `COVERAGE`, and for each outlet a row for each day with no news."""
    missing = between([{"day": day} for day in answer["missingDays"]], since, until)
    outlets = defaultdict(list)
    for row in answer["coverage"]:
        outlets[row["outlet"]].append(row)
    return [
        row | {"outlet": outlet}
        for outlet, rows in outlets.items()
        for row in _filled(rows, (each["day"] for each in missing), "day")
    ]


def _filled(rows: list[Row], missing: Iterable[str], key: str) -> list[Row]:
    blank = [dict.fromkeys(rows[0]) | {key: day, "missing": True} for day in missing]
    return sorted([*(row | {"missing": False} for row in rows), *blank], key=lambda row: row[key])


def verdict(day: Row) -> str:
    """A row of `with_missing` hotness, in words."""
    if day["missing"]:
        return "missing"
    words = {
        "hot": day["hot"] and not day["derived"],
        "derived": day["derived"],
        "peak": day["peak"],
        "too little history": day["limit"] is None,
        "unfinished": day["unfinished"],
    }
    return ", ".join(word for word, true in words.items() if true)


def highlights(days: list[Row]) -> list[Row]:
    """The peaks among these days, and the highest day of an episode whose peaks lie outside."""
    episodes = defaultdict(list)
    for day in days:
        if day["hot"]:
            episodes[day["episode"]["firstDay"]].append(day)
    highest = {
        max(hot, key=lambda day: day["share"])["day"]
        for hot in episodes.values()
        if not any(day["peak"] for day in hot)
    }
    return [day for day in days if day["peak"] or day["day"] in highest]


def history_note(days: list[Row]) -> str | None:
    """What to say of a subject that was already big on the days that set its first limit."""
    first = days[: days[0]["window"]] if days else []
    if not first or fmean(day["count"] for day in first) < FEWEST_ARTICLES:
        return None
    later = [day["share"] for day in days[len(first) :]]
    if later and fmean(day["share"] for day in first) < 1.25 * fmean(later):
        return None
    return (
        "It was already big when this news begins, so there is too little history to say whether "
        "those days were hot. Its limit starts from their level."
    )


def word_rows(wording: list[Row]) -> list[Row]:
    """A row for each outlet and word, with `WORDING_COLUMNS`."""
    return [
        side | word | {"word": word["text"], "example": first["title"], "url": first["url"]}
        for side in wording
        for word in side["words"]
        for first in word["examples"][:1]
    ]


def blind_spot_rows(spots: list[Row]) -> list[Row]:
    """Flat rows, with `BLIND_SPOT_COLUMNS`."""
    return [
        spot
        | {"saga": saga["id"], "title": saga["title"], "category": category and category.lower()}
        for spot in spots
        for saga, category in [(spot["saga"], spot["saga"]["category"])]
    ]
