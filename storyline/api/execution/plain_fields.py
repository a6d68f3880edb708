"""Answer the fields that have no resolver straight from attributes. They are most of an answer."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from graphql import (
    Executor,
    GraphQLObjectType,
    get_nullable_type,
    is_leaf_type,
    is_non_null_type,
    is_object_type,
)


class PlainField(NamedTuple):
    attribute: str
    type: Any  # a scalar, enum or object type
    required: bool
    serialise: Callable[[Any], Any] | None  # None for an object


class Projection(NamedTuple):
    """What a selection of plain fields makes of an object."""

    answer: Callable[[Any], dict[str, Any]]  # raises AttributeError if a required value is missing
    values: int  # in each answer, at most


@cache
def plain_fields(type: GraphQLObjectType) -> dict[str, PlainField]:
    """The type's fields that have no resolver and are not lists, by name."""
    found = {"__typename": PlainField("__class__", None, True, lambda _: type.name)}
    for name, field in type.fields.items():
        definition = field.extensions.get("strawberry-definition")
        inner: Any = get_nullable_type(field.type)
        if definition and not definition.base_resolver:
            serialise = inner.coerce_output_value if is_leaf_type(inner) else None
            if serialise or is_object_type(inner):
                required = is_non_null_type(field.type)
                found[name] = PlainField(definition.python_name, inner, required, serialise)
    return found


def projection(executor: Executor[Any], type: Any, details: Any) -> Projection | None:
    """None unless all that is selected of this type, at any depth, is plain fields."""
    if not is_object_type(type):
        return None
    steps, values = [], 0
    for key, selected in executor.collect_subfields(type, details).grouped_field_set.items():
        if not (field := plain_fields(type).get(selected[0].node.name.value)):
            return None
        convert = field.serialise
        if not convert:
            if not (inner := projection(executor, field.type, selected)):
                return None
            convert, values = inner.answer, values + inner.values
        steps.append((key, field.attribute, field.required, convert))

    def answer(source: Any) -> dict[str, Any]:
        found = {}
        for key, attribute, required, convert in steps:
            if (value := getattr(source, attribute)) is None and required:
                raise AttributeError(attribute)
            found[key] = None if value is None else convert(value)
        return found

    return Projection(answer, values + len(steps))
