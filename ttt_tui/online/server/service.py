"""Builds a server, and runs it until it is told to stop: for `ttt serve` and for a host."""

import asyncio
import socket
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from threading import Event

import h11
import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from filelock import FileLock, Timeout
from starlette.exceptions import HTTPException
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from ttt_tui import __version__
from ttt_tui.errors import BadInput, TttError
from ttt_tui.online.listening import allow_open_files, new_event_loop
from ttt_tui.online.page.files import page_files
from ttt_tui.online.server.events import event_routes
from ttt_tui.online.server.guards import RequestGuard, answer_error
from ttt_tui.online.server.rooms import Rooms
from ttt_tui.online.server.routes import game_routes, lobby_routes
from ttt_tui.storage.database import Database

PING_SECONDS = 10


def make_app(rooms: Rooms, names: Collection[str] | None, public: bool) -> FastAPI:
    """Return the application. A `public` one lists every finished game."""
    make = partial(FastAPI, openapi_url=None) if rooms.only_series else FastAPIOffline
    app = make(
        title="ttt",
        version=__version__,
        redoc_url=None,
        max_body_size=rooms.limits.body_bytes,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.rooms, app.state.public = rooms, public
    for kind in (TttError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, answer_error)
    for router in (game_routes, event_routes, page_files):
        app.include_router(router)
    if not rooms.only_series:
        app.include_router(lobby_routes)
    app.add_middleware(RequestGuard, limits=rooms.limits, names=names)
    return app


class RequestTimeoutProtocol(H11Protocol):
    """Closes a connection whose request is slow to arrive whole.

    uvicorn's keep-alive timeout starts only after a first answer, and any byte cancels it.
    """

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._restart_timer()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._restart_timer()

    def _restart_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(self.timeout_keep_alive, self._close_if_incomplete)

    def _close_if_incomplete(self) -> None:
        # One that became a WebSocket is another protocol's, and is no longer listed.
        if self in self.connections and self.conn.their_state in {h11.IDLE, h11.SEND_BODY}:
            self.transport.close()


class WebSocketProtocol(WebSocketsSansIOProtocol):
    """Lets the server stop just as a player hangs up. uvicorn would close that twice, and raise."""

    def shutdown(self) -> None:
        if not self.transport.is_closing():
            super().shutdown()


class GameServer(uvicorn.Server):
    """A uvicorn server that uses sockets which are already open, and stops when an event is set."""

    def __init__(
        self,
        rooms: Rooms,
        listeners: list[socket.socket],
        stop: Event,
        proxy_names: Collection[str] = (),
        public: bool = False,
    ) -> None:
        """Set the server up. `proxy_names` are further names by which it may be asked for."""
        self._rooms, self._listeners, self._stop = rooms, listeners, stop
        limits, addresses = rooms.limits, [each.getsockname()[0] for each in listeners]
        private = all(ip_address(address).is_loopback for address in addresses)
        config = uvicorn.Config(
            make_app(rooms, proxy_names if private or rooms.only_series else None, public),
            http=RequestTimeoutProtocol,
            ws=WebSocketProtocol,
            lifespan="off",
            log_config=None,
            access_log=False,
            limit_concurrency=limits.connections + 1,  # uvicorn counts the newcomer too.
            timeout_keep_alive=limits.request_seconds,
            timeout_graceful_shutdown=1,
            ws_max_size=limits.body_bytes,
            ws_per_message_deflate=False,  # Its buffers would be most of a connection's memory.
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
        )
        super().__init__(config)

    def run_until_stopped(self) -> None:
        """Serve. When this returns, nothing is being written, and the database can be closed."""
        allow_open_files(self._rooms.limits.connections + 100)
        with closing(self._rooms.pool), asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(self.serve(self._listeners))

    async def on_tick(self, counter: int) -> bool:
        self._rooms.expire()
        if stopping := await super().on_tick(counter) or self._stop.is_set():
            await self._rooms.finish_requests()
        return stopping


@contextmanager
def open_exclusively(path: Path) -> Iterator[Database]:
    """Open a server's database, and lock out a second server, which would undo its moves."""
    if str(path) == ":memory:":
        raise BadInput("database_in_memory")
    with closing(Database(path)) as database:
        with database.writing():  # A file that cannot be used is better found now.
            lock = FileLock(f"{path.resolve()}.lock", blocking=False)
        try:
            held = lock.acquire()
        except Timeout as error:
            raise TttError("database_served", file=path) from error
        with held:
            yield database
