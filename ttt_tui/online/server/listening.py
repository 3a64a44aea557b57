"""Sockets: opening them, and not letting silent ones use up the server."""

import asyncio
import errno
import os
import socket
import sys
from contextlib import suppress

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from ttt_tui.errors import TttError
from ttt_tui.online.client.links import server_url

if sys.platform != "win32":
    import resource


def listen(host: str, port: int) -> socket.socket:
    """Open a port, or raise an error that says what to do."""
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        raise _cannot_listen(host, port, error) from error
    # Connections inherit this. Without it, each small answer would wait for the last one's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _cannot_listen(host: str, port: int, error: OSError | UnicodeError) -> TttError:
    number = getattr(error, "errno", None) or 0
    if number == errno.EADDRINUSE:
        return TttError("port_taken", host=host, port=port)
    cause = os.strerror(number) if number > 0 else getattr(error, "strerror", error)
    return TttError("cannot_listen", host=host, port=port, cause=cause)


def url_of(listener: socket.socket) -> str:
    return server_url(*listener.getsockname()[:2])


def allow_open_files(count: int) -> None:
    """Many systems start a process with room for only 1,024 sockets."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = count if hard == resource.RLIM_INFINITY else min(count, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


class ImpatientHttp(H11Protocol):
    """Closes a connection whose request is slow to arrive whole.

    uvicorn's keep-alive timeout starts only after a first answer, and any byte cancels it.
    """

    _alarm: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_request()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._await_request()

    def _await_request(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self.loop.call_later(self.timeout_keep_alive, self._close_if_unheard)

    def _close_if_unheard(self) -> None:
        # One that became a WebSocket is another protocol's, and is no longer listed.
        if self in self.connections and self.conn.their_state in {h11.IDLE, h11.SEND_BODY}:
            self.transport.close()
