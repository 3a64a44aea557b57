"""Links to games and addresses of servers, as people paste them."""

import re
from typing import NamedTuple

from ttt_tui.errors import BadInput
from ttt_tui.online.limits import DEFAULT_PORT

SERVER = r"(?:\[[0-9a-f:.]+\]|[a-z0-9](?:[a-z0-9._-]*[a-z0-9])?)(?::\d{1,5})?"
PREFIX = r"(?:/[\w.~-]+)*?"
GAME_ID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
INVITE = "[0-9a-f]{24}"
LINK = re.compile(
    rf"(https?://{SERVER}{PREFIX})/games/({GAME_ID})/?(#|%23)?({INVITE})?", re.I | re.A
)
ADDRESS = re.compile(rf"(https?://)?({SERVER})({PREFIX})/?", re.I | re.A)
MAX_LENGTH = 1000


class Link(NamedTuple):
    server: str
    game_id: str
    invite: str = ""

    def __str__(self) -> str:
        return f"{self.server}/games/{self.game_id}" + f"#{self.invite}" * bool(self.invite)


def parse_link(text: str) -> Link:
    """Find the link in whatever came with it: quotes, `ttt join`, line breaks."""
    # A link copied from a narrow window is in pieces. Its parts have known lengths, so whatever
    # follows it cannot be taken for more of it.
    found = LINK.search("".join(text[:MAX_LENGTH].split()))
    if not found or (found[3] and not found[4]):
        raise BadInput("bad_link")
    return Link(parse_address(found[1]), found[2].lower(), found[4].lower() if found[3] else "")


def parse_address(text: str) -> str:
    """A server's base URL. A bare name means `ttt serve` on its default port."""
    if not (found := ADDRESS.fullmatch(text[:MAX_LENGTH].strip().strip("\"'<>"))):
        raise BadInput("bad_address", address=text)
    scheme, host, prefix = found.groups()
    port = "" if scheme or re.search(r":\d+$", host) else f":{DEFAULT_PORT}"
    return f"{(scheme or 'http://').lower()}{host}{port}{prefix}"
