"""The GraphQL schema, with its limits and its errors."""

import asyncio
import logging
from collections.abc import Iterator

import strawberry
from graphql import GraphQLError
from strawberry.extensions import (
    MaxAliasesLimiter,
    MaxTokensLimiter,
    QueryDepthLimiter,
    SchemaExtension,
)
from strawberry.tools import merge_types
from strawberry.types import ExecutionContext

from storyline.api.alerts import AlertMutation, AlertQuery
from storyline.api.articles import ArticleQuery
from storyline.api.chains import ChainQuery
from storyline.api.collections import CollectionQuery
from storyline.api.comparison import ComparisonQuery
from storyline.api.context import Context
from storyline.api.corrections import CorrectionMutation, CorrectionQuery
from storyline.api.definitions import DefinitionMutation, DefinitionQuery
from storyline.api.editions import EditionQuery
from storyline.api.hotness import HotnessQuery
from storyline.api.investigation import EntityMutation, EntityQuery
from storyline.api.lineage import LineageQuery
from storyline.api.nodes import NodeQuery
from storyline.api.outlets import OutletQuery
from storyline.api.sources import SourceMutation, SourceQuery
from storyline.api.themes import ThemeQuery
from storyline.errors import DatabaseError, StorylineError
from storyline.graph.connection import Graph, Row

MAX_DEPTH = 15
MAX_ALIASES = 200
MAX_TOKENS = 10_000

_log = logging.getLogger(__name__)


class _PlainErrors(SchemaExtension):
    """Gives each error a code, and keeps the server's own troubles out of the response."""

    def on_operation(self) -> Iterator[None]:
        yield
        result = self.execution_context.result
        for error in getattr(result, "errors", None) or ():
            cause = error.original_error
            if isinstance(cause, StorylineError):
                code = cause.code
            else:
                code = "INTERNAL" if _unexpected(error) else "BAD_QUERY"
            if code == "INTERNAL":
                error.message = "Something went wrong; the server's log has the cause."
            elif isinstance(cause, DatabaseError) and not self.execution_context.context.may_write:
                error.message = "The database is not answering; the server's log has the cause."
            error.extensions = {"code": code}


def _unexpected(error: GraphQLError) -> bool:
    """Whether a resolver failed, as opposed to the query being wrong or refused."""
    return bool(error.path) and not isinstance(error.original_error, StorylineError)


class _Schema(strawberry.Schema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        for error in errors:
            if _unexpected(error):
                _log.error("%s", error.message, exc_info=error.original_error)
            elif isinstance(error.original_error, DatabaseError):
                _log.warning("%s", error.message)


schema = _Schema(
    query=merge_types(
        "Query",
        (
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
        ),
    ),
    mutation=merge_types(
        "Mutation",
        (CorrectionMutation, EntityMutation, DefinitionMutation, AlertMutation, SourceMutation),
    ),
    extensions=[
        _PlainErrors,
        lambda: MaxTokensLimiter(MAX_TOKENS),
        lambda: QueryDepthLimiter(MAX_DEPTH),
        lambda: MaxAliasesLimiter(MAX_ALIASES),
    ],
)


async def answer(context: Context, query: str, variables: Row | None = None) -> Row:
    """Run a query or mutation in this process, and return the response as JSON would have it."""
    result = await schema.execute(query, variables, context_value=context)
    errors = {"errors": [error.formatted for error in result.errors]} if result.errors else {}
    return {"data": result.data, **errors}


def execute(graph: Graph, query: str, variables: Row | None = None) -> Row:
    """`answer` for the graph's owner, who needs no token."""
    return asyncio.run(answer(Context(graph, may_write=True), query, variables))
