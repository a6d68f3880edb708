"""`storyline wording`: the words that set each outlet's headlines on a subject apart."""

from typing import Annotated

import typer

from storyline.api import attention_queries
from storyline.cli.options import AsJson, Categories, OneCollection, Since, Until
from storyline.cli.session import asking
from storyline.cli.subjects import Outlets, Panel, Subjects, TitlesOnly, counting_of, subjects
from storyline.cli.terminal import counted, print_json, print_table, say


def wording(
    context: typer.Context,
    subject: Subjects,
    outlets: Outlets = None,
    collection: OneCollection = None,
    since: Since = None,
    until: Until = None,
    limit: Annotated[int, typer.Option("--limit", "-n", help="The words for each outlet.")] = 5,
    as_json: AsJson = False,
    titles_only: TitlesOnly = None,
    panel: Panel = None,
    category: Categories = None,
) -> None:
    """Show the words that set each outlet's headlines on a subject apart."""
    variables = attention_queries.span(since, until) | {
        "collection": collection,
        "outlets": attention_queries.names(outlets),
        "words": limit,
        "counting": counting_of(context),
    }
    with asking() as ask:
        found = {
            label: ask(attention_queries.WORDING, subject=selector, **variables)["wording"]
            for label, selector in subjects(subject).items()
        }
    if as_json:
        print_json([{"subject": label} | side for label, sides in found.items() for side in sides])
        return
    for label, sides in found.items():
        telling = [side for side in sides if side["words"]]
        if not telling:
            say(f"No word sets an outlet apart on {label}.")
        for side in telling:
            say(
                f"\n{side['outlet']}: {counted(side['articleCount'], 'article')} on {label}", "bold"
            )
            print_table(
                (
                    "word",
                    f"of {side['total']:,}",
                    f"of {side['otherTotal']:,} others",
                    "z",
                    "as in",
                ),
                (
                    (w["text"], w["count"], w["otherCount"], w["score"], w["examples"][0]["title"])
                    for w in side["words"]
                ),
                wrap="as in",
            )
        if telling:
            say("\nA word with a z under 3 may well be chance.", "dim")
