"""The GraphQL schema, and how to ask it in this process."""

import asyncio

import strawberry
from graphql import GraphQLError
from strawberry.exceptions import MissingQueryError
from strawberry.extensions import MaxTokensLimiter, ParserCache, ValidationCache
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError
from strawberry.types import ExecutionContext, ExecutionResult
from strawberry.types.graphql import OperationType

from storyline.api.alerts import AlertMutation, AlertQuery
from storyline.api.articles import ArticleQuery
from storyline.api.chains import ChainQuery
from storyline.api.collections import CollectionQuery
from storyline.api.comparison import ComparisonQuery
from storyline.api.context import Context
from storyline.api.corrections import CorrectionMutation, CorrectionQuery
from storyline.api.definitions import DefinitionMutation, DefinitionQuery
from storyline.api.editions import EditionQuery
from storyline.api.executor import Executor
from storyline.api.hotness import HotnessQuery
from storyline.api.investigation import EntityMutation, EntityQuery
from storyline.api.limits import MAX_TOKENS
from storyline.api.lineage import LineageQuery
from storyline.api.nodes import NodeQuery
from storyline.api.outlets import OutletQuery
from storyline.api.problems import make_plain
from storyline.api.sources import SourceMutation, SourceQuery
from storyline.api.subscriptions import CursorQuery, Subscription
from storyline.api.themes import ThemeQuery
from storyline.errors import QueryError
from storyline.graph.connection import Graph, Row


class _Schema(strawberry.Schema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        for error in errors:
            make_plain(error, bool(execution_context and execution_context.context.may_write))


def _root(name: str, description: str, *parts: type) -> type:
    return strawberry.type(type(name, parts, {}), description=description)


schema = _Schema(
    query=_root(
        "Query",
        "Each answer is of one state of the graph, even while news arrives.",
        ChainQuery,
        LineageQuery,
        EditionQuery,
        ArticleQuery,
        ThemeQuery,
        HotnessQuery,
        ComparisonQuery,
        DefinitionQuery,
        AlertQuery,
        SourceQuery,
        EntityQuery,
        OutletQuery,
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
        AlertMutation,
        SourceMutation,
    ),
    subscription=Subscription,
    execution_context_class=Executor,
    extensions=[lambda: MaxTokensLimiter(MAX_TOKENS), ParserCache, ValidationCache],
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
