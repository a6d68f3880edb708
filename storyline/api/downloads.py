"""Files served over HTTP."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from storyline.api.alerts import atom_feed
from storyline.api.context import reading


def _alerts(request: Request) -> Response:
    return Response(atom_feed(reading(request).graph.read), media_type="application/atom+xml")


routes: list[BaseRoute] = [Route("/alerts.atom", _alerts)]
