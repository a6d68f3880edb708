"""How a command names subjects, and says which articles count for them."""

import inspect
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import wraps
from typing import Annotated, Any

import typer

from storyline.api.attention_queries import label

KINDS = ("topic", "dossier", "entity", "search", "chain", "theme")
SUBJECT_HELP = (
    "Terms, or @FILE of terms; or topic:NAME, dossier:NAME, entity:NAME, search:WORDS, chain:ID "
    "or theme:ID."
)
Subjects = Annotated[list[str], typer.Argument(help=SUBJECT_HELP)]
SomeSubjects = Annotated[list[str] | None, typer.Argument(help=SUBJECT_HELP)]

_PANEL = "Which articles count"


class Metric(StrEnum):
    CALIBRATED = "calibrated"
    UCL = "ucl"
    UCL_W = "ucl_w"
    UCL_M = "ucl_m"


MetricOption = Annotated[
    Metric | None, typer.Option(case_sensitive=False, help="How limits are set.")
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
            from storyline.ingest.lists import read_terms

            terms += read_terms(word[1:]) or [""]
        else:
            terms += word.split(",")
    return [("terms", [term.strip() for term in terms])] * bool(terms) + named


def subjects(words: Sequence[str]) -> dict[str, dict[str, Any]]:
    """GraphQL `Subject`s by their labels."""
    return {label(kind, value): {kind: value} for kind, value in parts(words)}


def _option(kind: Any, help: str, *names: str) -> Any:
    return Annotated[kind, typer.Option(*names, help=help, rich_help_panel=_PANEL)]


_COUNTING = {
    "titles_only": _option(bool | None, "Match in titles alone.", "--titles-only"),
    "panel": _option(str | None, "The only outlets that count, with commas between."),
    "title_weight": _option(float | None, "For each match of a term in a title: 0.3."),
    "summary_weight": _option(float | None, "For each match in a summary: 0.1."),
    "van_ratio": _option(float | None, "Sets the title's weight to this many times the summary's."),
    "threshold": _option(float | None, "An article's score must be over this: 0.5."),
    "fewest_per_outlet": _option(int | None, "For hotness, an outlet's fewest articles a day: 3."),
}


def with_counting(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's `counting` parameter into options, and pass it a GraphQL `Counting`."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        given = {name: value for name in _COUNTING if (value := arguments.pop(name)) is not None}
        if "panel" in given:
            given["panel"] = given["panel"].split(",")
        camel = {n[0] + n.title().replace("_", "")[1:]: value for n, value in given.items()}
        command(**arguments, counting=camel)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "counting"]
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option)
        for name, option in _COUNTING.items()
    ]
    run.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    run.__annotations__ = {p.name: p.annotation for p in (*own, *added)}
    return run
