"""`storyline hot`: a subject's hot days, or what is hot now."""

from itertools import groupby
from typing import Any

import typer

from storyline.api import attention_queries
from storyline.cli.options import AsJson, OneCollection, Since, Until
from storyline.cli.session import ask_once, asking, chosen_collection
from storyline.cli.subjects import (
    FewestPerOutlet,
    MetricOption,
    Panel,
    SomeSubjects,
    SummaryWeight,
    Threshold,
    TitlesOnly,
    TitleWeight,
    VanRatio,
    WindowOption,
    counting_of,
    subjects,
)
from storyline.cli.terminal import counted, print_json, print_table, say
from storyline.cli.text_charts import bar, sparkline

_DAYS_DRAWN = 31  # a longer series is summed up, unless a period is asked for


def hot(
    context: typer.Context,
    subject: SomeSubjects = None,
    collection: OneCollection = None,
    metric: MetricOption = None,
    window: WindowOption = None,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
    titles_only: TitlesOnly = None,
    panel: Panel = None,
    title_weight: TitleWeight = None,
    summary_weight: SummaryWeight = None,
    van_ratio: VanRatio = None,
    threshold: Threshold = None,
    fewest_per_outlet: FewestPerOutlet = None,
) -> None:
    """Show when a subject ran hot or, with none, what is hot now."""
    counting = counting_of(context)
    if not subject:
        _hot_now(collection, as_json)
        return
    found = {}
    variables = {"counting": counting, "metric": metric and metric.name, "window": window}
    with asking() as ask:
        name = chosen_collection(ask, collection)["name"]
        for label, selector in subjects(subject).items():
            days = ask(attention_queries.HOTNESS, subject=selector, collection=name, **variables)
            found[label] = attention_queries.between(days["hotness"], since, until)
    if as_json:
        print_json([{"subject": label} | day for label, days in found.items() for day in days])
        return
    for label, days in found.items():
        hot_days = counted(sum(day["hot"] for day in days), "day")
        say(f"{label} in {name}: hot on {hot_days} of {len(days):,}", "bold")
        if days:
            _print_series(days, whole=bool(since or until))
            _print_episodes(days)


def _print_series(days: list[dict[str, Any]], whole: bool) -> None:
    if len(days) > _DAYS_DRAWN and not whole:
        say(f"{days[0]['day']} {sparkline([day['share'] for day in days], 56)} {days[-1]['day']}")
        say("--since and --until draw each day.", "dim")
        return
    most = max(max(day["share"], day["limit"] or 0) for day in days)

    def verdict(day: dict[str, Any]) -> str:
        words = {
            "hot": day["hot"] and not day["derived"],
            "derived": day["derived"],
            "no verdict": day["limit"] is None,
            "unfinished": day["unfinished"],
        }
        return ", ".join(word for word, true in words.items() if true)

    print_table(
        ("day", "articles", "%", "share │ limit", ""),
        (
            (d["day"], d["count"], 100 * d["share"], bar(d["share"], d["limit"], most), verdict(d))
            for d in days
        ),
    )


def _print_episodes(days: list[dict[str, Any]]) -> None:
    rows = []
    for episode, run in groupby((day for day in days if day["hot"]), lambda day: day["episode"]):
        drivers = max(run, key=lambda day: day["share"])["drivers"]
        story = "{id} {headline}".format(**drivers[0]["chain"]) if drivers else "no chain"
        if origin := episode["origin"]:
            kin = "the same story" if episode["sameStory"] else "another story"
            story += f" (derived from {origin['firstDay']}; {kin})"
        rows.append(
            (episode["firstDay"], episode["lastDay"][5:], 100 * episode["peakShare"], story)
        )
    if rows:
        say()
        print_table(("hot from", "to", "peak %", "driven by"), rows, wrap="driven by")


def _hot_now(collection: str | None, as_json: bool) -> None:
    found = ask_once(
        """query ($c: String) { hotNow(collection: $c) {
            name day count share limit hotness entity { id } theme { id } chain { id }
        } }""",
        c=collection,
    )
    if as_json:
        print_json(found)
    elif not found:
        say("Nothing is hot in the latest news. It takes a week of history to tell.")
    else:
        kinds = "entity", "theme", "chain"
        print_table(
            ("", "id", "articles", "× limit", f"hot on {found[0]['day']}"),
            (
                (k, h[k]["id"], h["count"], h["hotness"], h["name"])
                for h in found
                for k in kinds
                if h[k]
            ),
            wrap=f"hot on {found[0]['day']}",
        )
