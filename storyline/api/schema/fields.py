"""The pieces that every GraphQL type is made of."""

from collections.abc import Callable
from dataclasses import fields
from datetime import UTC, datetime
from enum import Enum
from functools import cache
from typing import Annotated, Any

import strawberry
from strawberry.utils.str_converters import to_camel_case

from storyline import model
from storyline.errors import InputError
from storyline.graph.connection import Row


def about(description: str) -> Any:
    """A plain field with a description."""
    return strawberry.field(description=description)


def resolver[T](description: str) -> Callable[[T], T]:
    """A field that a method works out, with a description."""
    decorator: Callable[[T], T] = about(description)
    return decorator


def described(cls: type[Enum], description: str, name: str | None = None, **values: str) -> None:
    """Make a GraphQL enum, with a description of it and of each of its values."""
    enum: Any = strawberry.enum(cls, name=name, description=description)
    for value in enum.__strawberry_definition__.values:
        value.description = values[value.name]


def argument(description: str) -> Any:
    return strawberry.argument(description=description)


def present[T](value: T | None) -> T:
    """Something that the graph must have. If a commit took it, the query is run again."""
    if value is None:
        raise LookupError("The graph lacks something that it refers to; run `storyline check`.")
    return value


def build[T](cls: type[T], row: Row) -> T:
    """Fill a type's fields from the properties of the same names."""
    return cls(**{name: row.get(key) for name, key in _names(cls)})  # type: ignore[arg-type]


def maybe[T](cls: type[T], row: Row | None) -> T | None:
    return None if row is None else build(cls, row)


def each[T](cls: type[T], rows: list[Row] | None) -> list[T]:
    return [build(cls, row) for row in rows or ()]


@cache
def _names(cls: Any) -> list[tuple[str, str]]:
    return [(field.name, to_camel_case(field.name)) for field in fields(cls) if field.init]


@strawberry.interface(description="Something that `node` finds again by its id.")
class Node:
    id: strawberry.ID = about("No other object, of any type, has the same.")


@strawberry.input(description="A span of time: from ≤ time < to. A time with no zone is in UTC.")
class Period:
    start: datetime | None = strawberry.field(name="from", default=None, description="Inclusive.")
    end: datetime | None = strawberry.field(name="to", default=None, description="Exclusive.")


def utc(at: datetime | None) -> datetime | None:
    try:
        return at and (at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC))
    except OverflowError:
        raise InputError(f"{at} is outside the years 1 to 9999.") from None


def span(period: Period | None) -> tuple[datetime | None, datetime | None]:
    start, end = (utc(period.start), utc(period.end)) if period else (None, None)
    if start and end and start > end:
        raise InputError("The period ends before it starts.")
    return start, end


During = Annotated[Period | None, argument("Only in this period.")]
CollectionName = Annotated[str | None, argument("Only this collection; all if left out.")]
EntityName = Annotated[str | None, argument("Only with this entity: a name, alias or id.")]
Id = Annotated[strawberry.ID, argument("Its id.")]
ChainId = Annotated[strawberry.ID, argument("A chain's id, present or former.")]
ThemeId = Annotated[strawberry.ID | None, argument("Only in this theme.")]
OutletName = Annotated[str | None, argument('Only from this outlet, such as "bbc.co.uk".')]

described(
    model.EntityType,
    "What sort of thing an entity is.",
    PERSON="A person.",
    ORGANIZATION="A company, party, team or other body.",
    PLACE="A country, city or other place.",
    OTHER="An event, product, work or other named thing.",
)

OfType = Annotated[model.EntityType | None, argument("Only of this type.")]
