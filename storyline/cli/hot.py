"""`hot`, `compare` and `sweep`."""

from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any

import typer

from storyline.api import attention_queries
from storyline.cli.export import save
from storyline.cli.options import AsJson, OneCollection, Since, Until, chosen_collection
from storyline.cli.session import ask_once, asking, opened
from storyline.cli.subjects import (
    MetricOption,
    SomeSubjects,
    Subjects,
    WindowOption,
    subjects,
    with_counting,
)
from storyline.cli.terminal import counted, print_json, print_table, say
from storyline.cli.text_charts import bar, sparkline
from storyline.errors import InputError
from storyline.model import WINDOW

_DAYS_DRAWN = 31  # a longer series is summed up, unless a period is asked for


@with_counting
def hot(
    subject: SomeSubjects = None,
    collection: OneCollection = None,
    metric: MetricOption = None,
    window: WindowOption = None,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
    *,
    counting: dict[str, Any],
) -> None:
    """Show when a subject ran hot or, with none, what is hot now."""
    if not subject:
        _hot_now(collection, as_json)
        return
    found = {}
    with asking() as ask:
        name = chosen_collection(ask, collection)["name"]
        for label, own in subjects(subject).items():
            limits = attention_queries.limits(ask, own, name, metric, window)
            days = ask(
                attention_queries.HOTNESS, subject=own, collection=name, counting=counting, **limits
            )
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


@with_counting
def compare(
    subject: Subjects,
    collection: OneCollection = None,
    by_day: Annotated[
        bool, typer.Option("--by-day", help="A row for each outlet and day.")
    ] = False,
    since: Since = None,
    until: Until = None,
    as_json: AsJson = False,
    *,
    counting: dict[str, Any],
) -> None:
    """Compare how much of their news outlets gave to one or more subjects."""
    values = {"collection": collection, "byDay": by_day, "counting": counting}
    with asking() as ask:
        found = {
            label: ask(
                attention_queries.COVERAGE,
                subject=own,
                **values,
                **attention_queries.span(since, until),
            )
            for label, own in subjects(subject).items()
        }
    if as_json:
        print_json(
            [{"subject": label} | row for label, own in found.items() for row in own["coverage"]]
        )
        return
    for label, own in found.items():
        # By the interval's lower end, so that one article out of two does not top the list.
        rows = (
            own["coverage"] if by_day else sorted(own["coverage"], key=lambda r: -(r["low"] or 0))
        )
        say(label, "bold")
        print_table(
            ("outlet", "day" * by_day, "articles", "of", "%", "95% interval", "feed gaps"),
            (
                (
                    row["outlet"] or "(none)",
                    row["day"],
                    row["count"],
                    row["total"],
                    100 * row["share"] if row["total"] else None,
                    f"{100 * row['low']:.1f} to {100 * row['high']:.1f}" if row["total"] else None,
                    counted(row["gaps"], "day") if row["gaps"] else None,
                )
                for row in rows
            ),
        )


@with_counting
def sweep(
    subject: Subjects,
    truth: Annotated[
        str | None, typer.Option(metavar="FILE", help="The truly hot days, one on each line.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Every result, as a table or .html plots.")
    ] = None,
    collection: OneCollection = None,
    *,
    counting: dict[str, Any],
) -> None:
    """Try every hotness metric at several windows and van-ratios."""
    from storyline import exports
    from storyline.ingest.lists import read_days

    own, *others = subjects(subject).values()
    if others:
        raise InputError("A sweep has one subject.")
    query = """query ($subject: Subject!, $collection: String, $days: [Date!],
                      $counting: Counting) {
        sweep(subject: $subject, collection: $collection, hotDays: $days, counting: $counting) {
            metric window vanRatio hotDays precision recall
        }
    }"""
    days = sorted(day.isoformat() for day in read_days(truth)) if truth else None
    values = {"subject": own, "collection": collection, "days": days, "counting": counting}
    rows = ask_once(query, **values)
    if output:
        with opened() as graph:
            table = exports.Table(
                list(rows[0]), rows, "sweep", {"graphql": query, "variables": values}
            )
            save(graph, table, output, collection)
        return
    for varied, fixed, default in (("window", "vanRatio", 3), ("vanRatio", "window", WINDOW)):
        chosen = sorted((row for row in rows if row[fixed] == default), key=itemgetter(varied))
        print_table(
            (varied.replace("vanR", "van-r"), *dict.fromkeys(row["metric"] for row in rows)),
            ((value, *map(_result, own)) for value, own in groupby(chosen, itemgetter(varied))),
        )
        say()
    say("Hot days" + ", with precision and recall." * bool(truth), "dim")


def _result(row: dict[str, Any]) -> object:
    if row["recall"] is None:
        return row["hotDays"]
    return f"{row['hotDays']} ({row['precision'] or 0:.2f}, {row['recall']:.2f})"
