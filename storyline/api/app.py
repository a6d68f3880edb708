"""The web app: GraphQL over HTTP, and who may use it."""

from asyncio import create_task, sleep, to_thread
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address
from secrets import compare_digest
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send
from strawberry.asgi import GraphQL

from storyline.api import downloads, explorer
from storyline.api.context import Context
from storyline.api.schema import schema
from storyline.errors import DatabaseError, InputError
from storyline.graph.connection import Graph
from storyline.graph.schema import version
from storyline.jobs.delivery import deliver

MAX_BODY = 1_000_000
_DELIVERY_SECONDS = 30


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _has_token(request: HTTPConnection, token: str | None) -> bool:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if not token or scheme.lower() != "bearer":
        return False
    return compare_digest(given.encode(), token.encode())


class _TokenRequired:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        error = {
            "message": "Send the server's token as `Authorization: Bearer TOKEN`.",
            "extensions": {"code": "FORBIDDEN"},
        }
        refusal = JSONResponse({"errors": [error]}, 401, {"WWW-Authenticate": "Bearer"})
        allowed = _has_token(HTTPConnection(scope), self._token)
        await (self._app if allowed else refusal)(scope, receive, send)


class _Endpoint(GraphQL[Context, None]):
    def __init__(self, graph: Graph, token: str | None) -> None:
        super().__init__(schema)
        self._graph = graph
        self._token = token

    async def get_context(self, request: HTTPConnection, response: Any) -> Context:
        return Context(self._graph, may_write=_has_token(request, self._token))


async def _keep_delivering(graph: Graph) -> None:
    while graph.settings.webhook:
        with suppress(DatabaseError):  # /healthz reports that
            await to_thread(deliver, graph)
        await sleep(_DELIVERY_SECONDS)


def create_app(graph: Graph, host: str = "127.0.0.1", token: str | None = None) -> Starlette:
    """The app for a server that listens on `host`. Beyond loopback, reading needs the token too."""
    local = is_loopback(host)
    if not (local or token):
        raise InputError(f"Serving on {host} lets other machines in; set STORYLINE_TOKEN first.")

    async def health(request: Request) -> Response:
        try:
            await to_thread(version, graph)
        except DatabaseError:
            return JSONResponse({"status": "database unavailable"}, 503)
        return JSONResponse({"status": "ok"})

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        delivering = create_task(_keep_delivering(graph))
        yield
        delivering.cancel()

    guard = [] if local else [Middleware(_TokenRequired, token)]
    # Checking Host keeps a web page from reaching a local server through a name of its own.
    hosts = ["localhost", "127.0.0.1", "[::1]", host] if local else ["*"]
    app = Starlette(
        routes=[
            Route("/graphql", _Endpoint(graph, token), methods=["GET", "POST"], middleware=guard),
            Route("/healthz", health),
            Mount("", routes=[*downloads.routes, *explorer.routes], middleware=guard),
        ],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=hosts)],
        max_body_size=MAX_BODY,
        lifespan=lifespan,
    )
    app.state.graph = graph
    return app
