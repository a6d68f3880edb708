"""Helpers that declare described GraphQL fields and enums, and build types from query rows."""

from collections.abc import Callable
from dataclasses import fields
from enum import Enum, StrEnum
from functools import cache
from typing import Any, Self

import strawberry
from strawberry.utils.str_converters import to_camel_case

from storyline.graph.connection import Row


def about(description: str) -> Any:
    """A plain field with a description."""
    return strawberry.field(description=description)


def resolver[T](description: str) -> Callable[[T], T]:
    """A field that a method resolves, with a description."""
    decorator: Callable[[T], T] = about(description)
    return decorator


class Choices(StrEnum):
    """A base for GraphQL enums, whose members are written `NAME = value, description`."""

    def __new__(cls, value: str, description: str) -> Self:
        member = str.__new__(cls, value)
        member._value_ = strawberry.enum_value(value, description=description)  # type: ignore[assignment]
        return member


def described(cls: type[Enum], description: str, name: str | None = None, **values: str) -> None:
    """Expose an enum of a lower layer in GraphQL, with a description of it and of each value."""
    # Strawberry's public way is `enum_value` in the class body, and those layers cannot import it.
    enum: Any = strawberry.enum(cls, name=name, description=description)
    for value in enum.__strawberry_definition__.values:
        value.description = values[value.name]


def argument(description: str) -> Any:
    return strawberry.argument(description=description)


def present[T](value: T | None) -> T:
    """A value that the graph must have. If a concurrent commit removed it, the query is retried."""
    if value is None:
        raise LookupError("The graph lacks something that it refers to; run `storyline check`.")
    return value


def build[T](cls: type[T], row: Row) -> T:
    """Fill a type's fields from the properties of the same names."""
    names, keys = _names(cls)  # type: ignore[arg-type]
    built = object.__new__(cls)  # several times quicker than a constructor with many keywords
    vars(built).update(zip(names, map(row.get, keys), strict=False))
    return built


def maybe[T](cls: type[T], row: Row | None) -> T | None:
    return None if row is None else build(cls, row)


def each[T](cls: type[T], rows: list[Row] | None) -> list[T]:
    return [build(cls, row) for row in rows or ()]


@cache
def _names(cls: Any) -> tuple[list[str], list[str]]:
    names = [field.name for field in fields(cls) if field.init]
    return names, list(map(to_camel_case, names))


@strawberry.interface(description="Something that `node` finds again by its id.")
class Node:
    id: strawberry.ID = about("No other object, of any type, has the same.")
