"""The explorer's pages."""

from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute, Route

routes: list[BaseRoute] = [Route("/", lambda request: RedirectResponse("graphql"))]
