"""Chooses the address that a server offers, and keeps a port open there on every system."""

import asyncio
import errno
import os
import re
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from typing import Any, NamedTuple

import ifaddr

from ttt_tui.errors import TttError

if sys.platform != "win32":
    import resource

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS, EVERY_IPV6_ADDRESS = "0.0.0.0", "::"
UNUSED_ADDRESS = ("192.0.2.1", 9)
"""An address that is reserved for documentation, so that only the default route leads to it."""
VIRTUAL_ADAPTER = re.compile("virbr|vbox|virtualbox|docker|br-|veth|vmnet|vmware|hyper-v", re.I)
PORT_FAILURES: dict[int | None, str] = {
    errno.EADDRINUSE: "port_taken",
    errno.EACCES: "port_reserved",  # Python gives this for Windows' WSAEACCES too.
}
RETRY_SECONDS = 0.01


class Address(NamedTuple):
    """Where a host can be reached."""

    offered: str
    """The address that the link names."""
    listened: str
    needs_consent: bool = False
    """Whether the whole internet could reach it, and the player has not asked for that."""

    @property
    def is_loopback(self) -> bool:
        return self.offered in {"localhost", "::1"} or self.offered.startswith("127.")


def choose_address() -> Address:
    """Return `TTT_HOST_ADDRESS`, or else the address of the default route."""
    chosen = os.environ.get("TTT_HOST_ADDRESS", "").strip().strip("[]")
    if chosen and chosen not in {EVERY_ADDRESS, EVERY_IPV6_ADDRESS}:
        return Address(chosen, chosen)
    found = own_address()
    if chosen:
        return Address(found, EVERY_ADDRESS)
    return Address(found, found, needs_consent=ip_address(found).is_global)


def address_to_offer(listened: str) -> str:
    """Return an address at which others can reach a socket that listens on this one."""
    if listened == EVERY_IPV6_ADDRESS:  # Such a socket does not answer IPv4.
        return next(_of_real_adapters(version=6), "::1")
    return own_address() if listened == EVERY_ADDRESS else listened


def own_address() -> str:
    """Return the address of this machine's default route, or else of its first real adapter."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(UNUSED_ADDRESS)  # For UDP this only looks up the route, and sends nothing.
        return str(probe.getsockname()[0])
    return next(_of_real_adapters(version=4), LOOPBACK)


def _of_real_adapters(version: int) -> Iterator[str]:
    """Yield the adapters' addresses in a version of IP, but for those that a link cannot use."""
    for adapter in ifaddr.get_adapters():
        if not VIRTUAL_ADAPTER.search(adapter.nice_name):
            for each in adapter.ips:
                address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
                is_usable = not (address.is_loopback or address.is_link_local)
                if is_usable and address.version == version:
                    yield str(address)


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
