"""GraphQL over HTTP and over WebSockets, as graphql-over-http and graphql-ws specify them."""

from typing import Any

from pydantic import BaseModel, Json, ValidationError
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from strawberry import UNSET
from strawberry.asgi import GraphQL
from strawberry.exceptions import ConnectionRejectionError, MissingQueryError
from strawberry.http.ides import get_graphql_ide_html
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL
from strawberry.types.graphql import OperationType

from storyline.api.execution.context import Context, reading
from storyline.api.execution.errors import refusal
from storyline.api.http.access import Access
from storyline.api.schema import formatted, schema
from storyline.errors import LimitError, QueryError

_GRAPHQL_RESPONSE = "application/graphql-response+json"
_BEFORE_RUNNING = {QueryError.code, LimitError.code}


class _JsonBody(BaseModel):
    query: str
    operationName: str | None = None
    variables: dict[str, Any] | None = None
    extensions: dict[str, Any] | None = None


class _QueryString(_JsonBody):
    variables: Json[dict[str, Any] | None] = None
    extensions: Json[dict[str, Any] | None] = None


def _context(request: HTTPConnection) -> Context:
    context = reading(request)
    context.may_write = request.app.state.access.may_write(request.headers.get("authorization"))
    return context


async def over_http(request: Request) -> Response:
    accepted = request.headers.get("accept", "")
    if request.method != "POST" and "text/html" in accepted and "query" not in request.query_params:
        return HTMLResponse(get_graphql_ide_html("graphiql"))
    modern = _GRAPHQL_RESPONSE in accepted
    response = await _respond(request, modern)
    kind = _GRAPHQL_RESPONSE if modern else "application/json"
    response.headers.update({"Content-Type": f"{kind}; charset=utf-8", "Vary": "Accept"})
    return response


async def _respond(request: Request, modern: bool) -> Response:
    posted = request.method == "POST"
    # No form can send JSON, so another site's page cannot post without the browser asking first.
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if posted and kind != "application/json":
        return refusal(QueryError("Send JSON, with `Content-Type: application/json`."), 415)
    try:
        asked = (
            _JsonBody.model_validate_json(await request.body())
            if posted
            else _QueryString.model_validate({k: v for k, v in request.query_params.items() if v})
        )
        result = await schema.execute(
            asked.query,
            asked.variables,
            context_value=_context(request),
            operation_name=asked.operationName,
            allowed_operation_types={OperationType.QUERY, *[OperationType.MUTATION] * posted},
        )
    except ValidationError as error:
        problem = error.errors()[0]
        where = f"`{problem['loc'][0]}`" if problem["loc"] else "The request's body"
        return refusal(QueryError(f"{where} cannot be used: {problem['msg']}."), 400)
    except MissingQueryError:
        return refusal(QueryError("The query is empty."), 400)
    except CannotGetOperationTypeError as error:
        return refusal(QueryError(error.as_http_error_reason()), 400)
    except InvalidOperationTypeError as error:
        if error.operation_type is OperationType.SUBSCRIPTION:
            return refusal(QueryError("Subscribe over a WebSocket, at this address."), 400)
        response = refusal(QueryError("Send a mutation by POST."), 405)
        response.headers["Allow"] = "POST"
        return response

    body = formatted(result)
    if result.data is None and body["errors"][0]["extensions"]["code"] in _BEFORE_RUNNING:
        return JSONResponse({"errors": body["errors"]}, 400 if modern else 200)
    return JSONResponse(body)


class OverWebSocket(GraphQL[Context, None]):
    def __init__(self, access: Access) -> None:
        # The guard has checked the origin.
        protocols = [GRAPHQL_TRANSPORT_WS_PROTOCOL]
        super().__init__(schema, subscription_protocols=protocols, allowed_origins=["*"])
        self._access = access

    async def get_context(self, request: HTTPConnection, response: Any) -> Context:
        context = reading(request)
        context.authorization = request.headers.get("authorization")
        return context

    async def on_ws_connect(self, context: Context) -> Any:
        given = {key.lower(): value for key, value in context.connection_params.items()}
        authorization = given.get("authorization", context.authorization)
        if not self._access.may_read(authorization):
            raise ConnectionRejectionError
        context.may_write = self._access.may_write(authorization)
        return UNSET
