"""What is asked of an export, whether on the command line, in a URL or from Python."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, get_type_hints

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError
from pydantic.alias_generators import to_snake

from storyline.analytics.categories.choice import chosen_categories
from storyline.analytics.days import bounds
from storyline.api.attention_queries import label
from storyline.api.schema.attention.subjects import Counting, Subject
from storyline.errors import InputError, NotFoundError
from storyline.exports.tables import TABLES
from storyline.graph.connection import Row
from storyline.graph.queries.listing import Span
from storyline.model.categories import Category

MOST_NODES = 500  # in a story graph or an entity network

_SUBJECTS = get_type_hints(Subject)
_COUNTING = get_type_hints(Counting)
_MEASURED = (*_SUBJECTS, *_COUNTING, "since", "until")
# What each export takes, besides a collection.
_OPTIONS = {
    "articles": (*_SUBJECTS, *_COUNTING),
    "developments": (*_SUBJECTS, *_COUNTING),
    "chains": ("categories",),
    "sagas": ("categories",),
    "mentions": (),
    "entities": (),
    "hotness": (*_MEASURED, "metric", "window"),
    "coverage": (*_MEASURED, "outlets"),
    "wording": (*_MEASURED, "outlets"),
    "blindspots": ("missed_by", "covered_by", "categories", "since", "until"),
    "lineage": ("chain", "condensed", "since", "until", "nodes"),
    "saga": ("saga", "since", "until", "nodes"),
    "stories": ("since", "until", "limit", "nodes"),
    "network": ("entity", "since", "until", "limit", "nodes"),
}

_Day = Annotated[date, Field(ge=date(1000, 1, 1), le=date(9000, 1, 1))]


@dataclass(frozen=True)
class Wanted:
    what: str
    subjects: dict[str, Row]  # by their labels; each has one field of a `Subject`
    counting: Row  # the fields of a `Counting`
    collection: str | None = None
    metric: str | None = None
    window: int | None = None
    outlets: list[str] | None = None
    missed_by: list[str] | None = None
    covered_by: list[str] | None = None
    since: _Day | None = None
    until: _Day | None = None
    condensed: bool = False
    limit: Annotated[int, Field(ge=1, le=MOST_NODES)] = 60
    nodes: bool = False

    @property
    def whole(self) -> bool:
        """Whether it is a table of all that there is."""
        return self.what in TABLES and not self.subjects

    @property
    def drawn(self) -> bool:
        """Whether it is a graph."""
        return "nodes" in _OPTIONS[self.what] and not self.nodes

    def span(self, timezone: str) -> Span:
        """When the first day that was asked for starts, and when the last one is over."""
        return (
            bounds(self.since, timezone)[0] if self.since else None,
            bounds(self.until, timezone)[1] if self.until else None,
        )

    @property
    def subject(self) -> Row:
        return next(iter(self.subjects.values()), {})


_TYPES = get_type_hints(Wanted, include_extras=True) | _SUBJECTS | _COUNTING


def wanted(what: str, options: Iterable[tuple[str, Any]]) -> Wanted:
    """Check an export's options. Each of a `Subject`'s fields names one more subject."""
    if what not in _OPTIONS:
        raise NotFoundError(f'There is no export "{what}"; there is {", ".join(_OPTIONS)}.')
    values: Row = {"what": what, "subjects": {}, "counting": {}}
    for key, value in options:
        name = "categories" if key == "category" else to_snake(key)
        if value is None:
            continue
        if name not in ("collection", *_OPTIONS[what]):
            known = ", ".join(("collection", *_OPTIONS[what]))
            raise InputError(f'The {what} export takes no "{key}"; it takes {known}.')
        value = _typed(name, value)
        if name in _SUBJECTS:
            values["subjects"][label(name, value)] = {name: value}
        else:
            (values["counting"] if name in _COUNTING else values)[name] = value
    return _checked(Wanted(**values))


def _typed(name: str, value: Any) -> Any:
    if name in ("terms", "panel", "outlets", "missed_by", "covered_by") and isinstance(value, str):
        value = [each.strip() for each in value.split(",")]
    if name == "categories" and isinstance(value, str | list | tuple):
        text = value if isinstance(value, str) else ",".join(map(str, value))
        value = [each.lower() for each in chosen_categories(text) or Category]
    adapter = TypeAdapter(_TYPES[name], config=ConfigDict(allow_inf_nan=False))
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        raise InputError(f"{name}: {error.errors()[0]['msg']}.") from None


def _checked(asked: Wanted) -> Wanted:
    measured = asked.what in ("hotness", "coverage", "wording")
    if measured and not asked.subjects:
        raise InputError(f"Name a subject for {asked.what}, such as the terms of a topic.")
    if len(asked.subjects) > 1 and not measured:
        raise InputError(f"The {asked.what} export takes one subject; make one file for each.")
    if asked.what == "lineage" and not asked.subjects:
        raise InputError("Name the lineage's chain by its id; `storyline top` lists some.")
    if asked.what == "saga" and not asked.subjects:
        raise InputError("Name the saga by its id; `storyline top --by saga` lists some.")
    if asked.since and asked.until and asked.since > asked.until:
        raise InputError("The period ends before it starts.")
    return asked
