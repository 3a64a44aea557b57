"""Chooses which of this machine's addresses to offer to a guest."""

import os
import re
import socket
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS, EVERY_IPV6_ADDRESS = "0.0.0.0", "::"
UNUSED_ADDRESS = ("192.0.2.1", 9)
"""An address that is reserved for documentation, so that only the default route leads to it."""
VIRTUAL_ADAPTER = re.compile("virbr|vbox|virtualbox|docker|br-|veth|vmnet|vmware|hyper-v", re.I)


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
