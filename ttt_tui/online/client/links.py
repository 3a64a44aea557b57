"""Reads links to games and addresses of servers, as people paste them."""

import re
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from ttt_tui.errors import BadInput
from ttt_tui.online.limits import DEFAULT_PORT

SERVER = r"(?:\[[0-9a-f:.]+\]|[a-z0-9](?:[a-z0-9._-]*[a-z0-9])?)(?::\d+)?"
PREFIX = r"(?:/[\w.~-]+)*?"
BASE = rf"(?P<server>https?://{SERVER}{PREFIX})"
GAME_ID = r"(?P<id>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
INVITE = "(?P<invite>[0-9a-f]{24})"
LINK = re.compile(rf"{BASE}/games/{GAME_ID}/?(?P<hash>#|%23)?(?(hash){INVITE}?)", re.I | re.A)
SHORT_LINK = re.compile(rf"{BASE}/?(?:#|%23){INVITE}", re.I | re.A)
ADDRESS = re.compile(rf"(https?://)?({SERVER})({PREFIX})/?", re.I | re.A)
ROOT_ADDRESS = re.compile(rf"https://{SERVER}(?![\w.:-]*/\w)", re.I | re.A)
"""An address with no path, unlike the links to manuals that a tunnel prints around its own."""
LOCAL_ENDINGS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")
MAX_LENGTH = 1000


class Link(NamedTuple):
    """A link to a game. A short one has no `game_id`: the server finds the game by its invite."""

    server: str
    game_id: str
    invite: str = ""

    def __str__(self) -> str:
        path = f"games/{self.game_id}" if self.game_id else ""
        return f"{self.server}/{path}" + (f"#{self.invite}" if self.invite else "")

    def __repr__(self) -> str:
        return f"Link({self.server!r}, {self.game_id!r})"  # The invite stays out of logs.

    @property
    def short(self) -> "Link":
        return self._replace(game_id="") if self.invite else self


def parse_link(text: str) -> Link:
    """Find the link in whatever came with it: quotes, `ttt join`, line breaks."""
    # A link copied from a narrow window is in pieces. Its parts have known lengths, so whatever
    # follows it cannot be taken for more of it.
    joined = "".join(text[:MAX_LENGTH].split())
    found = LINK.search(joined) or SHORT_LINK.search(joined)
    parts = found.groupdict("") if found else {}
    if not parts or (parts.get("hash") and not parts["invite"]):
        raise BadInput("bad_link")
    server = parse_address(parts["server"])
    return Link(server, parts.get("id", "").lower(), parts["invite"].lower())


def parse_address(text: str) -> str:
    """Return a server's base URL. A bare name gets HTTPS, unless it is local."""
    scheme, url = _split(text)
    if scheme or not _is_local(url.hostname or ""):
        return f"{scheme or 'https://'}{url.netloc.lower()}{url.path}"
    return f"http://{url.netloc.lower()}{'' if url.port else f':{DEFAULT_PORT}'}{url.path}"


def parse_tunnel(text: str) -> str:
    """Find a tunnel's address in what the tunnel printed. An empty text is no tunnel."""
    if not text.strip():
        return ""
    printed = ROOT_ADDRESS.findall(text)
    with suppress(BadInput):
        address = parse_address(printed[-1] if printed else text.partition("/games/")[0])
        if address.startswith("https://"):  # Plain HTTP would show the tokens to the internet.
            return address
    raise BadInput("bad_tunnel")


def host_name(text: str) -> str:
    """Return the name in an address, as a `Host` header gives it, without the port."""
    return _bracketed(_split(text)[1].hostname or "")


def server_url(host: str, port: int) -> str:
    return f"http://{_bracketed(host)}:{port}"


def _split(text: str) -> tuple[str, SplitResult]:
    """Split an address into its scheme, if one is given, and the rest."""
    typed = text[:MAX_LENGTH].strip().strip("\"'<>")
    bare_ipv6 = typed.count(":") > 1 and not {"[", "/"} & set(typed)
    with suppress(ValueError):
        if found := ADDRESS.fullmatch(_bracketed(typed) if bare_ipv6 else typed):
            url = urlsplit(f"//{found[2]}{found[3]}")
            if url.port != 0:  # Reading it raises for a port past 65535.
                return (found[1] or "").lower(), url
    raise BadInput("bad_address", address=text.partition("#")[0])


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _is_local(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(LOCAL_ENDINGS)
