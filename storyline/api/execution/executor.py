"""The GraphQL executor: it enforces size and time limits, and retries a read that saw a commit."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from inspect import isawaitable
from time import monotonic
from typing import Any

from graphql import ExecutionResult, GraphQLError, OperationType, get_nullable_type
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from storyline.api.execution.context import Context
from storyline.api.execution.limits import MAX_VALUES, check_size
from storyline.api.execution.plain_fields import plain_fields, projection
from storyline.api.execution.scheduling import in_turn
from storyline.errors import LimitError, StorylineError, TooSlowError


class Executor(StrawberryGraphQLCoreExecutionContext):
    """Runs a query, a mutation, or the selection for one event of a subscription."""

    context_value: Context
    _values = 0

    async def execute_operation(self, serially: bool | None = None) -> Any:
        seconds = self.context_value.seconds
        try:
            check_size(self)
            if self.operation.operation is OperationType.MUTATION:
                return await self._attempt(self.context_value.fresh())
            if seconds is None:  # not served, so no one else is waiting
                return await self._execute_consistently(None)
            return await in_turn(partial(self._execute_before, monotonic() + seconds))
        except TimeoutError:
            return _refusal(TooSlowError(seconds))
        except StorylineError as error:
            return _refusal(error)
        except GraphQLError as error:
            return ExecutionResult(None, [error])

    async def _execute_before(self, deadline: float, crowded: bool) -> Any:
        self.context_value = replace(self.context_value, crowded=crowded)
        async with asyncio.timeout(deadline - monotonic()):
            return await self._execute_consistently(deadline)

    async def _execute_consistently(self, deadline: float | None) -> Any:
        """If a writer committed meanwhile, run again and make the writers wait."""
        context = self.context_value.fresh(deadline, watches_clock=True)
        result = await self._attempt(context)
        if not context.saw_commit():
            context.share_loaded()
            return result
        with context.graph.still(context.seconds):
            return await self._attempt(context.fresh(deadline))

    async def _attempt(self, context: Context) -> Any:
        executor: Any = self.build_per_event_executor(self.root_value)
        executor.context_value = context
        result = super(Executor, executor).execute_operation()
        result = await result if isawaitable(result) else result
        context.check_repeats()
        if context.timed_out:
            raise TooSlowError(context.seconds)
        if executor._values > MAX_VALUES:
            raise LimitError(
                f"The answer has over {MAX_VALUES:,} values; ask for smaller pages with `first`."
            )
        return result

    def _within_budget(self, values: int) -> bool:
        """Count values. Past a limit the rest is left empty, and `_attempt` discards the answer."""
        self._values += values
        return self._values <= MAX_VALUES and not self.context_value.timed_out

    def complete_list_value(
        self, type: Any, details: Any, info: Any, path: Any, items: Any, position: Any
    ) -> Any:
        items = list(items)
        plain = projection(self, get_nullable_type(type.of_type), details)
        if not self._within_budget(len(items) * (1 + (plain.values if plain else 0))):
            return []
        if plain:
            with suppress(AttributeError):  # a null, which the general way handles
                return list(map(plain.answer, items))
        return super().complete_list_value(type, details, info, path, items, position)

    def execute_fields(self, type: Any, source: Any, path: Any, fields: Any, position: Any) -> Any:
        fields = fields if self._within_budget(len(fields)) else {}
        return super().execute_fields(type, source, path, fields, position)

    def execute_field(self, type: Any, source: Any, details: Any, path: Any, position: Any) -> Any:
        plain = plain_fields(type).get(details[0].node.name.value)
        if plain and plain.serialise and (value := getattr(source, plain.attribute)) is not None:
            return plain.serialise(value)
        return super().execute_field(type, source, details, path, position)


def _refusal(error: StorylineError) -> ExecutionResult:
    return ExecutionResult(None, [GraphQLError(str(error), original_error=error)])
