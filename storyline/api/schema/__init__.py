"""The GraphQL schema, and functions that execute it in this process."""

import asyncio
from functools import cache

import strawberry
from graphql import GraphQLError
from strawberry.exceptions import MissingQueryError
from strawberry.extensions import MaxTokensLimiter, ParserCache
from strawberry.schema.config import StrawberryConfig
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError
from strawberry.schema.name_converter import NameConverter
from strawberry.types import ExecutionContext, ExecutionResult
from strawberry.types.graphql import OperationType
from strawberry.utils.str_converters import to_camel_case

from storyline.api.execution.context import Context
from storyline.api.execution.errors import sanitize
from storyline.api.execution.executor import Executor
from storyline.api.execution.limits import MAX_TOKENS
from storyline.api.execution.validation import ValidationByShape
from storyline.api.schema.attention.alerts import AlertMutation, AlertQuery
from storyline.api.schema.attention.blind_spots import BlindSpotQuery
from storyline.api.schema.attention.coverage import CoverageQuery
from storyline.api.schema.attention.definitions import DefinitionMutation, DefinitionQuery
from storyline.api.schema.attention.hotness import HotnessQuery
from storyline.api.schema.attention.outlet_groups import OutletGroupMutation, OutletGroupQuery
from storyline.api.schema.attention.wording import WordingQuery
from storyline.api.schema.collections import CollectionQuery
from storyline.api.schema.entities.operations import EntityMutation, EntityQuery
from storyline.api.schema.nodes import NodeQuery
from storyline.api.schema.outlets import OutletLookupQuery
from storyline.api.schema.sources import SourceMutation, SourceQuery
from storyline.api.schema.stories.articles import ArticleQuery
from storyline.api.schema.stories.chains import ChainQuery
from storyline.api.schema.stories.corrections import CorrectionMutation, CorrectionQuery
from storyline.api.schema.stories.developments import DevelopmentQuery
from storyline.api.schema.stories.editions import EditionQuery
from storyline.api.schema.stories.lineage import LineageQuery
from storyline.api.schema.stories.outlet_records import OutletQuery
from storyline.api.schema.stories.sagas import SagaQuery
from storyline.api.schema.stories.themes import ThemeQuery
from storyline.api.schema.subscriptions import CursorQuery, Subscription
from storyline.errors import QueryError
from storyline.graph.connection import Graph, Row


class _Schema(strawberry.Schema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        for error in errors:
            sanitize(error, bool(execution_context and execution_context.context.may_write))


class _Names(NameConverter):
    """Strawberry asks for each argument's name again at every call of a resolver."""

    apply_naming_config = staticmethod(cache(to_camel_case))


def _root(name: str, description: str, *parts: type) -> type:
    return strawberry.type(type(name, parts, {}), description=description)


schema = _Schema(
    query=_root(
        "Query",
        "Each answer is of one state of the graph, even while news arrives.",
        SagaQuery,
        DevelopmentQuery,
        ChainQuery,
        LineageQuery,
        EditionQuery,
        ArticleQuery,
        ThemeQuery,
        HotnessQuery,
        CoverageQuery,
        WordingQuery,
        BlindSpotQuery,
        OutletGroupQuery,
        DefinitionQuery,
        AlertQuery,
        SourceQuery,
        EntityQuery,
        OutletQuery,
        OutletLookupQuery,
        CollectionQuery,
        CorrectionQuery,
        NodeQuery,
        CursorQuery,
    ),
    mutation=_root(
        "Mutation",
        "These need the server's token. Each returns when all analysis is current.",
        CorrectionMutation,
        EntityMutation,
        DefinitionMutation,
        OutletGroupMutation,
        AlertMutation,
        SourceMutation,
    ),
    subscription=Subscription,
    config=StrawberryConfig(name_converter=_Names()),
    execution_context_class=Executor,
    extensions=[lambda: MaxTokensLimiter(MAX_TOKENS), ParserCache, ValidationByShape],
)


def formatted(result: ExecutionResult) -> Row:
    errors = {"errors": [error.formatted for error in result.errors]} if result.errors else {}
    return {"data": result.data, **errors}


async def answer(context: Context, query: str, variables: Row | None = None) -> Row:
    """Run a query or mutation in this process, and return the response as JSON would have it."""
    allowed = OperationType.QUERY, OperationType.MUTATION
    try:
        result = await schema.execute(query, variables, context, allowed_operation_types=allowed)
    except MissingQueryError, CannotGetOperationTypeError, InvalidOperationTypeError:
        raise QueryError(
            "Give one query or mutation; subscriptions need `storyline serve`."
        ) from None
    return formatted(result)


def execute(graph: Graph, query: str, variables: Row | None = None) -> Row:
    """`answer` for the graph's owner, who needs no token."""
    return asyncio.run(answer(Context(graph, may_write=True), query, variables))
