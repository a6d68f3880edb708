"""GraphQL inputs that say what to measure (a topic, entity, search…) and which articles count."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

import strawberry

from storyline import model
from storyline.analytics.hotness import topics
from storyline.api.schema.arguments import Category
from storyline.api.schema.fields import argument, described
from storyline.errors import InputError, NotFoundError
from storyline.graph import collections, definitions
from storyline.graph.connection import Run
from storyline.graph.queries import collections as overviews
from storyline.jobs.edit.definitions import checked
from storyline.services.calendar import Calendar
from storyline.services.outlet_sides import outlets_of, sides
from storyline.services.subjects import rule_for

LONGEST_WINDOW = 90

described(
    model.Metric,
    "How a day's limit is set. The three UCLs are as published, and call about one "
    "ordinary day in seven hot.",
    name="HotnessMetric",
    CALIBRATED="Allows for the day's own noise, so that false alarms are rare.",
    UCL="A control limit above the history's share.",
    UCL_W="The same, with recent days weighing more.",
    UCL_M="The same, above the median daily share.",
)

Within = Annotated[str | None, argument("The collection; by default the one changed last.")]
Terms = Annotated[list[str] | None, argument("An ad hoc topic's terms.")]


def _optional(description: str) -> Any:
    return strawberry.field(default=None, description=description)


@strawberry.input(description="What to measure. Give one of these.")
class Subject:
    terms: list[str] | None = _optional("An ad hoc topic.")
    topic: str | None = _optional("A stored topic's name; its settings are the defaults.")
    dossier: str | None = _optional("A dossier's name.")
    entity: str | None = _optional("An entity's name, alias or id.")
    search: str | None = _optional("A search; a match has all its bare words.")
    saga: strawberry.ID | None = _optional("A saga's id, or the id of one of its chains.")
    development: strawberry.ID | None = _optional("A development's id.")
    chain: strawberry.ID | None = _optional("A chain's id.")
    theme: strawberry.ID | None = _optional("A theme's id.")


@strawberry.input(description="Which articles count. What is left out keeps its default.")
class Counting:
    any_match: bool | None = _optional(
        "True counts an article with any match of a term. False uses the hotness paper's rule, "
        "which is the default for hotness, for a stored topic, and if a weight is given."
    )
    title_weight: float | None = _optional("α, for each match of a term in a title: 0.3.")
    summary_weight: float | None = _optional("β, for each match in a summary: 0.1.")
    van_ratio: float | None = _optional("Sets α to this many times β.")
    threshold: float | None = _optional(
        "On the topic if (α × title + β × summary) / 0.3 is over: 0.5."
    )
    fewest_per_outlet: int | None = _optional(
        "For hotness, an outlet's fewest articles that day: 3."
    )
    titles_only: bool | None = _optional("Match terms, searches and entities in titles alone.")
    panel: list[str] | None = _optional("The only outlets, or groups of them, that count.")
    categories: list[Category] | None = _optional("The only categories in count and total.")


Measured = Annotated[Subject, argument("What to measure.")]
Counted = Annotated[Counting | None, argument("Which articles count.")]
Compared = Annotated[
    list[str] | None,
    argument("Outlets or groups to compare; a kind of group, such as `country`, gives each one."),
]


def rules(
    run: Run, calendar: Calendar, counting: Counting | None, base: model.Rules
) -> model.Rules:
    given = {
        name: value for name, value in vars(counting or Counting()).items() if value is not None
    }
    any_match = given.pop("any_match", None)
    if given.keys() & {"title_weight", "summary_weight", "van_ratio", "threshold"}:
        if any_match:
            raise InputError("Any match needs no weights or threshold; give one or the other.")
        any_match = False
    if any_match:
        base = topics.any_match(base)
    elif any_match is False and base == topics.any_match(base):
        paper = model.Rules()
        base = replace(base, title_weight=paper.title_weight, summary_weight=paper.summary_weight)
    ratio = given.pop("van_ratio", None)
    if "panel" in given:
        given["panel"] = tuple(sorted(outlets_of(sides(run, calendar, given["panel"]))))
    if "categories" in given:
        given["categories"] = tuple(given["categories"])
    found = replace(base, **given)
    if ratio is not None:
        if "title_weight" in given:
            raise InputError("The van-ratio sets the title's weight; give one or the other.")
        found = replace(found, title_weight=ratio * found.summary_weight)
    if min(found.title_weight, found.summary_weight) < 0 or not 0 <= found.threshold < 1:
        raise InputError("Weights cannot be negative, and the threshold runs from 0 to under 1.")
    return found


def checked_window(window: int) -> int:
    if not 1 <= window <= LONGEST_WINDOW:
        raise InputError(f"The window runs from 1 to {LONGEST_WINDOW} days.")
    return window


def collection_named(run: Run, name: str | None) -> model.Collection:
    if name is None and not (name := next((c["name"] for c in overviews.overview(run)), None)):
        raise NotFoundError("There is no news yet; try `storyline demo` or `storyline ingest`.")
    return collections.named(run, name)


@dataclass(frozen=True)
class Question:
    """A query's subject and settings, resolved against what is stored."""

    calendar: Calendar
    subject: model.Dossier
    rules: model.Rules
    metric: model.Metric
    window: int

    @property
    def rule(self) -> str | None:
        return rule_for(self.subject, self.rules)


def question(
    run: Run,
    collection: str | None,
    subject: Subject | None,
    counting: Counting | None,
    terms: list[str] | None = None,
    base: model.Rules = topics.any_match(),
) -> Question:
    given = {key: value for key, value in vars(subject or Subject()).items() if value is not None}
    named = [*given.items(), *([] if terms is None else [("terms", terms)])]
    if len(named) != 1:
        raise InputError(f"Name one subject, by one of: {', '.join(vars(Subject()))}.")
    kind: str
    value: Any
    [(kind, value)] = named
    source = collection_named(run, collection)
    topic = model.Topic("", (), base)  # which has the default metric and window
    if kind == "dossier":
        found = definitions.named(run, model.Dossier, source.name, value)
    elif kind == "topic":
        topic = definitions.named(run, model.Topic, source.name, value)
        found = model.Dossier(model.Selection(terms=topic.terms))
    else:
        part = {"entity": "entities", "search": "searches", "terms": "terms"}.get(kind, f"{kind}s")
        selection = model.Selection(
            **{part: (tuple(value) or ("",)) if kind == "terms" else (value,)}
        )
        found = model.Dossier(checked(run, source.name, selection))
    calendar = Calendar.load(run, source)
    chosen = rules(run, calendar, counting, topic.rules)
    return Question(calendar, found, chosen, topic.metric, topic.window)
