"""Turns away requests before any route runs, and answers every error."""

import logging
import re
from collections.abc import Collection
from http import HTTPStatus
from ipaddress import ip_address

from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse, Response
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from ttt_tui.errors import BadInput, IllegalMove, TttError
from ttt_tui.online.limits import Limits
from ttt_tui.online.page.files import game_page, wants_page
from ttt_tui.online.wire import Problem
from ttt_tui.text import explain

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
STATUSES = {
    **dict.fromkeys(("unknown_tunnel", "unknown_proxy"), 400),
    "no_token": 401,
    **dict.fromkeys(("wrong_token", "wrong_invite", "foreign_origin"), 403),
    **dict.fromkeys(("no_such_game", "unknown_game"), 404),
    **dict.fromkeys(("used_invite", "game_lacking"), 409),
    **dict.fromkeys(("too_many_games", "too_many_requests"), 429),
}
HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "60"},
    503: {"Retry-After": "1"},
}

log = logging.getLogger("uvicorn.error")


def refusal(error: TttError) -> JSONResponse:
    usual = 409 if isinstance(error, IllegalMove) else 422 if isinstance(error, BadInput) else 503
    status = STATUSES.get(error.reason, usual)
    if "file" in error.details:  # The operator needs the path, and the client must not see it.
        log.error(explain(error))
        error = TttError("server_storage")
    problem = Problem(reason=error.reason, detail=explain(error))
    return JSONResponse(problem.model_dump(), status, HEADERS.get(status))


async def answer_error(connection: HTTPConnection, error: Exception) -> Response:
    is_unknown_path = isinstance(error, HTTPException) and error.status_code in {404, 405}
    if is_unknown_path and wants_page(connection):
        return game_page(connection, status=404)  # The page makes what it can of a damaged link.
    if isinstance(error, HTTPException) and error.status_code == 400:
        # FastAPI's answer to a body that is not text, or is nested too deeply to read.
        error = BadInput("malformed_request", field="body", cause=error.detail)
    if isinstance(error, HTTPException):
        problem = Problem(reason=HTTPStatus(error.status_code).name.lower(), detail=error.detail)
        return JSONResponse(problem.model_dump(), error.status_code, error.headers)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        error = BadInput("malformed_request", field=where, cause=first["msg"])
    assert isinstance(error, TttError)
    return refusal(error)


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


class RequestGuard:
    """Middleware that refuses unknown names, other sites' pages, and too many requests."""

    def __init__(self, app: ASGIApp, limits: Limits, names: Collection[str] | None) -> None:
        """On loopback it admits only this machine's names and `names`, unless that is None."""
        self._app, self._limits, self._names = app, limits, names
        self._rate = RateLimitItemPerMinute(limits.requests_per_minute)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._sockets = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_socket = scope["type"] == "websocket"
        if scope["type"] != "lifespan" and (error := self._reason_to_refuse(HTTPConnection(scope))):
            is_read = wants_page(HTTPConnection(scope)) and STATUSES.get(error.reason) == 400
            response = PlainTextResponse(explain(error), 400) if is_read else refusal(error)
            await response(scope, receive, send)
            return
        self._sockets += is_socket
        try:
            await self._app(scope, receive, send)
        finally:
            self._sockets -= is_socket

    def _reason_to_refuse(self, connection: HTTPConnection) -> TttError | None:
        headers, limits = connection.headers, self._limits
        # Any other name comes through an unknown tunnel, or from a site that points its name here.
        address, name = connection.scope["server"][0], re.sub(r":\d+$", "", headers.get("host", ""))
        is_known = self._names is None or name.lower() in {*LOOPBACK_NAMES, address, *self._names}
        if not is_known and ip_address(address).is_loopback:
            is_hosted = connection.app.state.rooms.only_series
            return TttError("unknown_tunnel" if is_hosted else "unknown_proxy")
        own = {None, *(f"{scheme}://{headers.get('host')}" for scheme in ("http", "https"))}
        # An image or script tag sends no Origin, but browsers mark it.
        embedded = headers.get("sec-fetch-site") in {"cross-site", "same-site"}
        if headers.get("origin") not in own or (
            embedded and headers.get("sec-fetch-dest") != "document"
        ):
            return TttError("foreign_origin")
        if not self._limiter.hit(self._rate, address_of(connection)):
            return TttError("too_many_requests", limit=limits.requests_per_minute)
        # uvicorn limits the other connections, but lets every WebSocket through.
        if connection.scope["type"] == "websocket" and self._sockets >= limits.connections:
            return TttError("server_full")
        return None
