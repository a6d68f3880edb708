"""How much one operation may ask for. Each limit is far above what real clients need."""

from functools import cache
from typing import Any, NamedTuple

import graphql
from graphql import Executor, FieldNode, FragmentSpreadNode, SelectionSetNode

from storyline.api.paging import DEFAULT_PAGE, LARGEST_PAGE
from storyline.errors import LimitError

MAX_BODY = 1_000_000  # bytes, of a request or a WebSocket message
MAX_TOKENS = 10_000
MAX_DEPTH = 20
MAX_ALIASES = 200
MAX_COST = 20_000_000  # items, if every page were full
MAX_VALUES = 2_000_000  # in an answer, as it is built


class Size(NamedTuple):
    depth: int
    aliases: int
    cost: int


def check_size(executor: Executor[Any]) -> None:
    """Refuse an operation before it runs. Each fragment is measured once, however often used."""
    schema = executor.schema

    @cache
    def fragment(name: str) -> Size:
        own = executor.fragment_definitions[name]
        return selections(own.selection_set, schema.get_type(own.type_condition.name.value))

    def selections(node: SelectionSetNode | None, parent: Any) -> Size:
        sizes = [selection(own, parent) for own in (node.selections if node else ())]
        depths, aliases, costs = zip(Size(0, 0, 0), *sizes, strict=True)
        return Size(max(depths), sum(aliases), sum(costs))

    def selection(node: Any, parent: Any) -> Size:
        if isinstance(node, FragmentSpreadNode):
            return fragment(node.name.value)
        if not isinstance(node, FieldNode):
            named = node.type_condition and schema.get_type(node.type_condition.name.value)
            return selections(node.selection_set, named or parent)
        field: Any = schema.get_field(parent, node.name.value)
        inner = selections(node.selection_set, graphql.get_named_type(field.type))
        # Introspection nests as deep as types do, and graphql-core has its own limit for that.
        depth = 0 if node.name.value.startswith("__") else 1 + inner.depth
        cost = inner.cost
        if "first" in field.args:
            first = graphql.get_argument_values(field, node, executor.variable_values).get("first")
            cost = (DEFAULT_PAGE if first is None else min(abs(first), LARGEST_PAGE)) * (1 + cost)
        return Size(depth, inner.aliases + bool(node.alias), cost)

    operation = executor.operation
    size = selections(operation.selection_set, schema.get_root_type(operation.operation))
    if size.depth > MAX_DEPTH:
        raise LimitError(f"The query's depth is {size.depth}, and the limit is {MAX_DEPTH}.")
    if size.aliases > MAX_ALIASES:
        raise LimitError(f"The query has {size.aliases:,} aliases, and the limit is {MAX_ALIASES}.")
    if size.cost > MAX_COST:
        raise LimitError(
            f"The query's cost is {size.cost:,} items, and the limit is {MAX_COST:,}; "
            "ask for smaller pages with `first`."
        )
