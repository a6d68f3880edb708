"""Access control: the token for reads and writes, allowed hosts and allowed origins."""

from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from secrets import compare_digest
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from storyline.api.execution.errors import refusal
from storyline.errors import ForbiddenError, InputError
from storyline.settings import Settings, listed


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class Access:
    token: str | None
    open_to_read: bool
    hosts: frozenset[str] | None  # beside loopback's own names; None for any
    origins: frozenset[str]

    @classmethod
    def of(cls, settings: Settings, host: str, public: bool) -> "Access":
        """For a server that listens on `host`. Other host names mean that a proxy is in front."""
        token = settings.token.get_secret_value() if settings.token else None
        names, local = listed(settings.allowed_hosts), _is_loopback(host)
        open_to_read = public or (local and not names)
        if not (open_to_read or token):
            raise InputError(
                f"Serving on {', '.join(sorted(names)) or host} lets other machines in; set "
                "STORYLINE_TOKEN, or pass --public to let anyone read."
            )
        origins = frozenset(origin.rstrip("/") for origin in listed(settings.cors_origins))
        return cls(token, open_to_read, names if names or local else None, origins)

    def may_write(self, authorization: object) -> bool:
        scheme, _, given = str(authorization).partition(" ")
        return scheme.lower() == "bearer" and self._is_token(given.encode(errors="replace"))

    def may_read(self, authorization: object) -> bool:
        """Basic authentication allows only reads, since browsers resend it automatically."""
        scheme, _, given = str(authorization).partition(" ")
        if scheme.lower() == "basic":
            with suppress(ValueError):
                return self.open_to_read or self._is_token(b64decode(given).partition(b":")[2])
        return self.open_to_read or self.may_write(authorization)

    def _is_token(self, given: bytes) -> bool:
        return self.token is not None and compare_digest(given, self.token.encode())

    def knows_host(self, host: str) -> bool:
        """Check the Host header, against DNS rebinding."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return self.hosts is None or name in self.hosts or _is_loopback(name)

    def knows_origin(self, origin: str | None, host: str) -> bool:
        if origin is None or not self.origins.isdisjoint(("*", origin.lower())):
            return True
        return origin.lower().partition("://")[2] == host.lower()


@dataclass(frozen=True)
class Guard:
    """Middleware that rejects the requests that `Access` does not allow."""

    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refused = None if scope["type"] == "lifespan" else self._refusal(HTTPConnection(scope))
        if refused and scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await (refused or self.app)(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> ASGIApp | None:
        headers, host = request.headers, request.headers.get("host", "")
        if not self.access.knows_host(host):
            problem = "This server does not go by that name; add it to STORYLINE_ALLOWED_HOSTS."
            return refusal(ForbiddenError(problem), 400)
        if not self.access.knows_origin(headers.get("origin"), host):
            problem = "Pages of that origin may not ask; add it to STORYLINE_CORS_ORIGINS."
            return refusal(ForbiddenError(problem), 403)
        # A browser cannot set a WebSocket's headers, so there the first message is checked.
        exempt = request.scope["type"] == "websocket" or request.scope["path"] == "/healthz"
        if exempt or self.access.may_read(headers.get("authorization")):
            return None
        problem = "Send the server's token as `Authorization: Bearer TOKEN`, or as the password."
        response = refusal(ForbiddenError(problem), 401)
        # Chromium reads only one challenge from each header.
        for challenge in 'Basic realm="Storyline", charset="UTF-8"', 'Bearer realm="Storyline"':
            response.headers.append("WWW-Authenticate", challenge)
        return response
