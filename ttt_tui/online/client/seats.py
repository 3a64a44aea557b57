"""Seats at online games, and seats.toml, where only their owner can read their tokens."""

import time
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated

from filelock import FileLock
from pydantic import Field, TypeAdapter, ValidationError

from ttt_tui.errors import BadInput, TttError
from ttt_tui.files import data_path, read_toml, update_toml
from ttt_tui.match import Mark
from ttt_tui.online import SEATS_FILE
from ttt_tui.online.client.links import Link

LOCK_SECONDS = 5
LATEST = 2**33
"""The latest time, in seconds, that every system can show as a date."""


@dataclass(frozen=True)
class Seat:
    """A place at an online game and at its rematches. A watcher's has no mark and no token."""

    server: str
    game_id: str
    """The id of the first game. The server says where each rematch is."""
    mark: Mark | None = None
    token: str = field(default="", repr=False)
    invite: str = field(default="", repr=False)
    """The invite that this seat has made for the link or, while unconfirmed, is joining with."""
    hosted_port: int = 0
    """The port to listen on again, if this app is the server."""
    used_at: Annotated[float, Field(ge=0, lt=LATEST)] = field(default=0, compare=False)
    game: str = ""
    rival: str = ""
    """The other player's name, once there is one. This and `game` tell seats apart in a list."""
    tunnel: str = ""
    """The address at which a tunnel leads to the hosted port, if the player has given one."""
    used_invite: str = field(default="", repr=False)
    """The invite that led to this seat. The server forgets it once there is a newer one."""

    @property
    def is_unconfirmed(self) -> bool:
        return self.mark == "O" and bool(self.invite) and not self.game

    @property
    def key(self) -> str:
        return f"{self.game_id}-{self.mark}".lower()


Destination = Link | Seat | str | None
"""A link to follow, a seat to return to, a server to host on, or nothing, to host in this app."""


def load_seats() -> list[Seat]:
    """Return the saved seats, the most recently used first."""
    path = data_path(SEATS_FILE)
    try:
        seats = TypeAdapter(dict[str, Seat]).validate_python(read_toml(path))
    except ValidationError as error:
        first = error.errors()[0]  # The error's own text would quote a token.
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        raise BadInput("file_invalid", file=path, cause=cause) from None
    return sorted(seats.values(), key=lambda seat: -seat.used_at)


def keep_seat(seat: Seat) -> None:
    """Store a seat, as used just now."""
    _update(seat.key, asdict(replace(seat, used_at=time.time())))


def forget_seat(seat: Seat) -> None:
    """Delete a seat's token, which cannot be had again."""
    _update(seat.key, None)


def _update(key: str, value: object) -> None:
    path = data_path(SEATS_FILE)
    try:
        with FileLock(path.with_suffix(".lock"), LOCK_SECONDS):  # Two apps may share a home.
            update_toml(path, {key: value}, private=True)
    except OSError as error:
        raise TttError("file_unwritable", file=path, cause=error.strerror or error) from error
