"""Puts the routes behind their guards, and the whole under uvicorn."""

import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address

import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware

from ttt_tui import __version__
from ttt_tui.errors import TttError
from ttt_tui.online.server.guards import Gate, answer_error
from ttt_tui.online.server.rooms import Rooms
from ttt_tui.online.server.routes import SECURITY_SCHEMES, lobby, one_game

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
PING_SECONDS = 10


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise TttError("cannot_listen", host=host, port=port, cause=cause) from error
    # Connections inherit this. Without it, each small answer would wait for the last one's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def make_server(rooms: Rooms, listener: socket.socket, names: Sequence[str] = ()) -> uvicorn.Server:
    """`names` are further host names by which a server on loopback is reached, through a proxy."""
    limits, address = rooms.limits, listener.getsockname()[0]
    # No page in a browser has the name of one's own machine, so another name is another site's.
    hosts = [*LOOPBACK_NAMES, address, *names] if ip_address(address).is_loopback else ["*"]
    app = _application(rooms)
    app.add_middleware(Gate, limits=limits)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)
    _allow_open_files(limits.connections + 100)
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,
        limit_concurrency=limits.connections + 1,  # uvicorn counts the newcomer too.
        ws_max_size=limits.body_bytes,
        ws_per_message_deflate=False,  # Its buffers would be most of a connection's memory.
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        timeout_graceful_shutdown=1,
    )
    return _Server(config, rooms)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, rooms: Rooms) -> None:
        super().__init__(config)
        self._rooms = rooms

    async def on_tick(self, counter: int) -> bool:
        self._rooms.expire()
        if stopping := await super().on_tick(counter):
            self._rooms.thinkers.interrupt()  # Those who wait for them get an answer, not a cut.
        return stopping


def _application(rooms: Rooms) -> FastAPI:
    schema_url = None if rooms.only_series else "/openapi.json"
    app = FastAPI(
        title="ttt",
        version=__version__,
        openapi_url=schema_url,
        redoc_url=None,
        max_body_size=rooms.limits.body_bytes,
    )
    app.state.rooms = rooms
    for kind in (TttError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, answer_error)
    app.include_router(one_game)
    if not rooms.only_series:
        app.include_router(lobby)
        app.openapi()["components"]["securitySchemes"] = SECURITY_SCHEMES
    return app


def _allow_open_files(count: int) -> None:
    """Many systems start a process with room for only 1,024 sockets."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = count if hard == resource.RLIM_INFINITY else min(count, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
