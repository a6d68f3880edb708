"""Size limits for one GraphQL operation. Each is far above what real clients need."""

from functools import cache
from typing import Any, NamedTuple

import graphql
from graphql import Executor, FieldNode, FragmentSpreadNode, SelectionSetNode

from storyline.errors import LimitError

DEFAULT_PAGE = 20
LARGEST_PAGE = 10_000
MAX_BODY = 1_000_000  # bytes, of a request or a WebSocket message
MAX_TOKENS = 10_000
MAX_DEPTH = 20
MAX_ALIASES = 200
MAX_COST = 20_000_000  # items, if every page were full
ASSUMED_LENGTH = 30  # of a list that has no `first`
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
        definition = executor.fragment_definitions[name]
        return selections(
            definition.selection_set, schema.get_type(definition.type_condition.name.value)
        )

    def selections(node: SelectionSetNode | None, parent: Any) -> Size:
        sizes = [selection(child, parent) for child in (node.selections if node else ())]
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
        items = length(node, field, parent)
        cost = inner.cost if items is None else items * (1 + inner.cost)
        return Size(depth, inner.aliases + bool(node.alias), cost)

    def length(node: FieldNode, field: Any, parent: Any) -> int | None:
        """How many objects a field lists. None if it is no list, or its page has been counted."""
        if "first" in field.args or "ids" in field.args:
            given = graphql.get_argument_values(field, node, executor.variable_values)
            first = len(given["ids"]) if given.get("ids") else given.get("first")
            return DEFAULT_PAGE if first is None else min(abs(first), LARGEST_PAGE)
        is_list = graphql.is_list_type(graphql.get_nullable_type(field.type))
        is_page = "pageInfo" in getattr(parent, "fields", ())
        return ASSUMED_LENGTH if is_list and node.selection_set and not is_page else None

    operation = executor.operation
    size = selections(operation.selection_set, schema.get_root_type(operation.operation))
    if size.depth > MAX_DEPTH:
        raise LimitError(f"The query's depth is {size.depth}, and the limit is {MAX_DEPTH}.")
    if size.aliases > MAX_ALIASES:
        raise LimitError(f"The query has {size.aliases:,} aliases, and the limit is {MAX_ALIASES}.")
    if size.cost > MAX_COST:
        raise LimitError(
            f"The query's cost is {size.cost:,} items, and the limit is {MAX_COST:,}; "
            "nest fewer lists, or ask for smaller pages with `first`."
        )
