"""The web app. It keeps no state of its own, so any number can serve one graph."""

import gc
from contextlib import ExitStack

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute

from storyline import explorer
from storyline.api.execution.limits import MAX_BODY
from storyline.api.http import downloads
from storyline.api.http.access import Access, Guard
from storyline.api.http.endpoint import OverWebSocket, over_http
from storyline.errors import DatabaseError
from storyline.graph.connection import Graph
from storyline.graph.schema import version
from storyline.graph.server import processes
from storyline.jobs.upkeep.upgrade import open_graph
from storyline.settings import Settings

_until_exit = ExitStack()


def _health(request: Request) -> Response:
    try:
        version(request.app.state.graph)
    except DatabaseError:
        return JSONResponse({"status": "database unavailable"}, 503)
    return JSONResponse({"status": "ok"})


def create_app(graph: Graph, access: Access) -> Starlette:
    cors = Middleware(
        CORSMiddleware,
        allow_origins=sorted(access.origins),
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
    )
    app = Starlette(
        routes=[
            Route("/graphql", over_http, methods=["GET", "POST"]),
            WebSocketRoute("/graphql", OverWebSocket(access)),
            Route("/healthz", _health),
            *downloads.routes,
            *explorer.routes,
        ],
        middleware=[cors, Middleware(Guard, access)],
        exception_handlers=explorer.exception_handlers,
        max_body_size=MAX_BODY,
    )
    app.state.graph, app.state.access = graph, access
    return app


def served_app(graph: Graph, access: Access) -> Starlette:
    """The app for a process that does little else."""
    # Its garbage collections must be brief, so they are frequent and pass over its own code.
    gc.freeze()
    gc.set_threshold(20_000)
    return create_app(graph, access)


def worker_app(settings: Settings, access: Access, parent: int) -> Starlette:
    """The app for a child process, with its own connection."""
    processes.exit_with(parent)
    return served_app(_until_exit.enter_context(open_graph(settings, serving=True)), access)
