"""`storyline hot`: a subject's hot days, or what is hot now."""

from typing import Annotated, Any

import typer

from storyline.api import attention_queries
from storyline.cli.options import AsJson, Categories, OneCollection, Since, Until
from storyline.cli.session import ask_once, asking, chosen_collection
from storyline.cli.subjects import (
    AnyMatch,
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
from storyline.cli.text_charts import MISSING, bar, sparkline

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
    fading: Annotated[
        bool, typer.Option("--fading", help="With no subject, also list what is past its peak.")
    ] = False,
    titles_only: TitlesOnly = None,
    panel: Panel = None,
    category: Categories = None,
    any_match: AnyMatch = None,
    title_weight: TitleWeight = None,
    summary_weight: SummaryWeight = None,
    van_ratio: VanRatio = None,
    threshold: Threshold = None,
    fewest_per_outlet: FewestPerOutlet = None,
) -> None:
    """Show when a subject ran hot or, with none, what is hot now."""
    counting = counting_of(context)
    if not subject:
        _hot_now(collection, counting.get("categories"), fading, as_json)
        return
    found, notes = {}, {}
    variables = {"counting": counting, "metric": metric and metric.name, "window": window}
    with asking() as ask:
        name = chosen_collection(ask, collection)["name"]
        for label, selector in subjects(subject).items():
            days = ask(attention_queries.HOTNESS, subject=selector, collection=name, **variables)
            series = attention_queries.with_missing(days["hotness"])
            found[label] = attention_queries.between(series, since, until)
            rule = next((f"Terms count by {day['rule']}." for day in series if day["rule"]), None)
            notes[label] = rule, attention_queries.history_note(days["hotness"])
    if as_json:
        print_json([{"subject": label} | day for label, days in found.items() for day in days])
        return
    for label, days in found.items():
        present = [day for day in days if not day["missing"]]
        hot_days = counted(sum(day["hot"] for day in present), "day")
        say(f"{label} in {name}: hot on {hot_days} of {len(present):,}", "bold")
        if present:
            _print_series(days, whole=bool(since or until))
            _print_peaks(present)
        for note in filter(None, notes[label]):
            say(note, "dim")


def _print_series(days: list[dict[str, Any]], whole: bool) -> None:
    if len(days) > _DAYS_DRAWN and not whole:
        say(f"{days[0]['day']} {sparkline([day['share'] for day in days], 56)} {days[-1]['day']}")
        missing = sum(day["missing"] for day in days)
        lacking = f" {MISSING} marks {counted(missing, 'day')} with no news." * bool(missing)
        say(f"--since and --until draw each day.{lacking}", "dim")
        return
    most = max(max(day["share"] or 0, day["limit"] or 0) for day in days)
    print_table(
        ("day", "articles", "%", "share │ limit", "", "main story"),
        (
            (
                day["day"],
                day["count"],
                day["share"] and 100 * day["share"],
                None if day["missing"] else bar(day["share"], day["limit"], most, 20),
                attention_queries.verdict(day),
                day["headline"],
            )
            for day in days
        ),
        wrap="main story",
    )


def _print_peaks(days: list[dict[str, Any]]) -> None:
    rows = []
    for day in attention_queries.highlights(days):
        story, episode = day["headline"], day["episode"]
        if episode and (origin := episode["origin"]):
            kin = "the same story" if episode["sameStory"] else "another story"
            story += f" (derived from {origin['firstDay']}; {kin})"
        hot = (
            f"{episode['firstDay'][5:]} to {episode['lastDay'][5:]}" if episode else "no limit yet"
        )
        chain = day["drivers"][0]["chain"]["id"] if day["drivers"] else None
        rows.append((day["day"], 100 * day["share"], hot, chain, story))
    if rows:
        say()
        print_table(("peak", "%", "hot", "chain", "driven by"), rows, wrap="driven by")


def _hot_now(
    collection: str | None, categories: list[str] | None, fading: bool, as_json: bool
) -> None:
    found = ask_once(
        """query ($c: String, $categories: [Category!], $fading: Boolean!) {
            hotNow(collection: $c, categories: $categories, fading: $fading, sagas: true) {
                name day count share limit hotness fading category
                entity { id } theme { id } chain { id } saga { id }
            }
        }""",
        c=collection,
        categories=categories,
        fading=fading,
    )
    if as_json:
        print_json(found)
    elif not found:
        say("Nothing is hot in the latest news. It takes a week of history to tell.")
    else:
        kinds = "entity", "theme", "chain", "saga"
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
