"""Opens listening sockets, and gives the event loop that keeps them open on every system."""

import asyncio
import errno
import socket
import sys
from contextlib import suppress
from typing import Any

from ttt_tui.errors import TttError

if sys.platform != "win32":
    import resource

PORT_FAILURES: dict[int | None, str] = {
    errno.EADDRINUSE: "port_taken",
    errno.EACCES: "port_reserved",  # Python gives this for Windows' WSAEACCES too.
}
RETRY_SECONDS = 0.01


def listen(host: str, port: int) -> socket.socket:
    """Open a port, or raise an error that says what to do."""
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=2048)
    except UnicodeError as error:
        raise TttError("cannot_listen", host=host, port=port, cause=error) from error
    except OSError as error:
        # `os.strerror` does not know Windows' errors. The part in brackets repeats the address.
        cause = str(error.strerror).partition(" (while")[0]
        reason = PORT_FAILURES.get(error.errno, "cannot_listen")
        raise TttError(reason, host=host, port=port, cause=cause) from error
    # Connections inherit this. Without it, each small answer would wait for the last one's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_open_files(count: int) -> None:
    """Raise the limit on open files, which on many systems starts at only 1,024."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = count if hard == resource.RLIM_INFINITY else min(count, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def new_event_loop() -> asyncio.AbstractEventLoop:
    """Return an event loop for a server.

    Windows' usual loop closes a listening socket when one client gives up while it connects:
    https://github.com/python/cpython/issues/93821. Its other loop holds only 512 sockets.
    """
    if sys.platform == "win32":

        class RetryingProactor(asyncio.IocpProactor):
            def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
                return asyncio.ensure_future(self._accept_next(listener))

            async def _accept_next(self, listener: socket.socket) -> Any:
                """Pass over any connection that fails, for as long as the listener is open."""
                while True:
                    try:
                        return await super().accept(listener)
                    except OSError:
                        if listener.fileno() < 0:
                            raise
                        await asyncio.sleep(RETRY_SECONDS)  # The cause may last.

        loop = asyncio.ProactorEventLoop(RetryingProactor())
        loop.set_exception_handler(_report_unless_from_socket)
        return loop
    return asyncio.new_event_loop()


def _report_unless_from_socket(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Keep quiet about a broken connection, which Windows' loop reports from tasks of its own."""
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)
