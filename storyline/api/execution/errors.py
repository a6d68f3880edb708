"""Error responses for API clients: each has a code, and internal details go only to the log."""

import logging

from graphql import GraphQLError
from starlette.responses import JSONResponse

from storyline.errors import DatabaseError, StorylineError

_log = logging.getLogger("storyline")
_STATUSES = {
    **dict.fromkeys(("BAD_INPUT", "BAD_QUERY", "LIMIT"), 400),
    **dict.fromkeys(("NOT_FOUND", "NO_NEWS"), 404),
    **dict.fromkeys(("DATABASE", "TIMEOUT"), 503),
}


def sanitize(error: GraphQLError, trusted: bool) -> None:
    """Give an error its code. Only a trusted client is told what is wrong with the database."""
    if error.extensions and "code" in error.extensions:
        return
    cause = error.original_error
    if isinstance(cause, StorylineError):
        code = cause.code
        if isinstance(cause, DatabaseError) and not trusted:
            _log.warning("%s", cause)
            error.message = "The database is not answering; the server's log has the cause."
    elif error.path or not isinstance(cause, GraphQLError | None):
        code = "INTERNAL"
        _log.error("%s", error.message, exc_info=cause)
        error.message = "Something went wrong; the server's log has the cause."
    else:
        code = "BAD_QUERY"
    error.extensions = {"code": code}


def refusal(problem: Exception, status: int) -> JSONResponse:
    error = GraphQLError(str(problem), original_error=problem)
    sanitize(error, trusted=False)
    return JSONResponse({"errors": [error.formatted]}, status)


def status_of(error: Exception) -> int:
    """The HTTP status of a page or download that ends in this error."""
    return _STATUSES.get(getattr(error, "code", ""), 500)
