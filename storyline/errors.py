"""The errors that users see. Each message is one sentence with the cause and the way out."""

from typing import Any

from storyline.redaction import redact


class StorylineError(Exception):
    """Something that the user can put right; shown without a traceback."""

    code = "ERROR"  # as GraphQL clients see it

    def __init__(self, message: str) -> None:
        super().__init__(redact(message))  # any message may quote an address


class InputError(StorylineError):
    """A file, address or argument that cannot be used."""

    code = "BAD_INPUT"


class NotFoundError(StorylineError):
    """A chain, collection or article that is not in the graph."""

    code = "NOT_FOUND"


class ForbiddenError(StorylineError):
    """A request that needs the token."""

    code = "FORBIDDEN"


class QueryError(StorylineError):
    """A request that is not valid GraphQL for our schema."""

    code = "BAD_QUERY"


class LimitError(StorylineError):
    """A request for more than one answer may hold."""

    code = "LIMIT"


class TooSlowError(StorylineError):
    """A query that ran out of time."""

    code = "TIMEOUT"

    def __init__(self, seconds: float | None) -> None:
        super().__init__(f"The query took over {seconds or 0:g} seconds; ask for less at a time.")


class ExpiredError(StorylineError):
    """A subscription's cursor that is older than the change log."""

    code = "EXPIRED"


class RefusedError(StorylineError):
    """The first error of a GraphQL response, with that error's code."""

    def __init__(self, response: dict[str, Any]) -> None:
        super().__init__(response["errors"][0]["message"])
        self.code = response["errors"][0]["extensions"]["code"]


class DatabaseError(StorylineError):
    """Neo4j cannot be installed, started, reached or used."""

    code = "DATABASE"
