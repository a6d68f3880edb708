"""How a command names subjects, and says which articles count for them."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Any

import typer

from storyline.analytics.categories.choice import chosen_categories
from storyline.api.attention_queries import label, names
lazy from storyline.ingest.lists import read_terms

KINDS = ("topic", "dossier", "entity", "search", "saga", "development", "chain", "theme")
SUBJECT_HELP = (
    "Terms, or @FILE of terms; or topic:NAME, dossier:NAME, entity:NAME, search:WORDS, saga:ID, "
    "development:ID, chain:ID or theme:ID."
)
Subjects = Annotated[list[str], typer.Argument(help=SUBJECT_HELP)]
SomeSubjects = Annotated[list[str] | None, typer.Argument(help=SUBJECT_HELP)]


class Metric(StrEnum):
    CALIBRATED = "calibrated"
    UCL = "ucl"
    UCL_W = "ucl_w"
    UCL_M = "ucl_m"


MetricOption = Annotated[
    Metric | None, typer.Option(case_sensitive=False, help="How limits are set.")
]
Outlets = Annotated[
    str | None,
    typer.Option(help="Outlets or groups to compare, with commas between; or a kind of group."),
]
WindowOption = Annotated[int | None, typer.Option(help="The days of history: 7.")]


def parts(words: Sequence[str], kinds: Sequence[str] = KINDS) -> list[tuple[str, Any]]:
    """Each `kind:value` as a pair, after one pair with all the bare terms, if there are any."""
    terms, named = [], []
    for word in words:
        kind, colon, value = word.partition(":")
        if colon and kind.lower() in kinds:
            named.append((kind.lower(), value))
        elif word.startswith("@"):
            terms += read_terms(word[1:]) or [""]
        else:
            terms += word.split(",")
    return [("terms", [term.strip() for term in terms])] * bool(terms) + named


def subjects(words: Sequence[str]) -> dict[str, dict[str, Any]]:
    """GraphQL `Subject`s by their labels."""
    return {label(kind, value): {kind: value} for kind, value in parts(words)}


def _counting_option(help: str, *flags: str) -> Any:
    return typer.Option(*flags, help=help, rich_help_panel="Which articles count")


TitlesOnly = Annotated[bool | None, _counting_option("Match in titles alone.", "--titles-only")]
Panel = Annotated[str | None, _counting_option("The only outlets or groups, with commas between.")]
AnyMatch = Annotated[
    bool | None,
    _counting_option(
        "Count any match of a term, or use the hotness paper's weights, as hotness and stored "
        "topics do by default.",
        "--any-match/--paper-rule",
    ),
]
TitleWeight = Annotated[float | None, _counting_option("For each match of a term in a title: 0.3.")]
SummaryWeight = Annotated[float | None, _counting_option("For each match in a summary: 0.1.")]
VanRatio = Annotated[
    float | None, _counting_option("Sets the title's weight to this many times the summary's.")
]
Threshold = Annotated[float | None, _counting_option("An article's score must be over this: 0.5.")]
FewestPerOutlet = Annotated[
    int | None, _counting_option("For hotness, an outlet's fewest articles a day: 3.")
]


def counting_of(context: typer.Context) -> dict[str, Any]:
    """A GraphQL `Counting`, from the options above as the running command was given them."""
    options = defaultdict[str, Any](lambda: None, context.params)
    counting = {
        "titlesOnly": options["titles_only"],
        "panel": names(options["panel"]),
        "categories": chosen_categories(options["category"]),
        "anyMatch": options["any_match"],
        "titleWeight": options["title_weight"],
        "summaryWeight": options["summary_weight"],
        "vanRatio": options["van_ratio"],
        "threshold": options["threshold"],
        "fewestPerOutlet": options["fewest_per_outlet"],
    }
    return {field: value for field, value in counting.items() if value not in (None, "")}
